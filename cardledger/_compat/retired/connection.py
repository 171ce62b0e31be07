"""0.1.0's own HTTP/1.1 loop, for one client's connection."""

import socket
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from email.utils import formatdate
from functools import lru_cache
from typing import Any

import orjson

from cardledger._compat.retired.request_reader import BadRequest, Received, RequestReader
from cardledger.domain.refusal import Refusal
from cardledger.service.api.listener import SOCKET
from cardledger.service.api.problems import MEDIA_TYPE, problem

# Longer than the minute for which load balancers tend to keep an idle connection.
IDLE_SECONDS = 75
REQUEST_SECONDS = 30
_LINGER_SECONDS = 1
_READ_BYTES = 4096

_NOT_HTTP = orjson.dumps(
    problem(Refusal("bad_request", "The request is not valid HTTP, or its head is over 32 KiB."))
)


class Connection:
    def __init__(
        self,
        app: Callable[..., Iterable[bytes]],
        client: socket.socket,
        environ: dict[str, Any],
        idlers: dict["Connection", None],
    ) -> None:
        """It is among `idlers`, which keep their order, whenever it is between requests."""
        self._app = app
        self._socket = client
        self._reader = RequestReader({**environ, SOCKET: client})
        self._idlers = idlers
        self._closing = False
        self._status = ""
        self._headers: list[tuple[str, str]] = []

    def serve(self) -> None:
        """Returns when either side is done with the connection."""
        with suppress(OSError):
            try:
                while (request := self._next_request()) and self._answer(request):
                    if self._reader.ready:
                        # A client that pipelines never makes us wait, so give the others a turn.
                        time.sleep(0)
            except BadRequest:
                self._status = "400 Bad Request"
                self._headers = [("Content-Type", MEDIA_TYPE)]
                self._send(self._head("Connection: close\r\n") + _NOT_HTTP)
            self._linger()

    def close_soon(self) -> None:
        """Finish the request that is under way, and take no other."""
        self._closing = True
        if self in self._idlers:
            del self._idlers[self]
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RD)

    def _next_request(self) -> Received | None:
        reader, give_up_at = self._reader, None
        self._socket.settimeout(IDLE_SECONDS)
        while not reader.ready:
            if reader.in_request:
                give_up_at = give_up_at or time.monotonic() + REQUEST_SECONDS
                self._socket.settimeout(max(give_up_at - time.monotonic(), 0.001))
                if reader.expects_continue:
                    reader.expects_continue = False
                    self._send(b"HTTP/1.1 100 Continue\r\n\r\n")
            else:
                self._idlers[self] = None
            try:
                data = self._socket.recv(_READ_BYTES)
            finally:
                self._idlers.pop(self, None)
            if not data:
                return None
            reader.feed(data)
        if give_up_at:
            self._socket.settimeout(IDLE_SECONDS)
        return reader.ready.popleft()

    def _answer(self, request: Received) -> bool:
        """Says whether the connection stays open."""
        environ = request.environ
        body = self._app(environ, self._start_response)
        try:
            modern = environ["SERVER_PROTOCOL"] == "HTTP/1.1"
            keep_alive = modern and request.keep_alive and not self._closing
            chunked = keep_alive and not self._has_length(environ["REQUEST_METHOD"])
            framing = "Transfer-Encoding: chunked\r\n" if chunked else ""
            # The head goes with the first part of the body, in one packet.
            unsent = self._head(framing if keep_alive else "Connection: close\r\n")
            for part in filter(None, body):
                self._send(unsent + (b"%x\r\n%b\r\n" % (len(part), part) if chunked else part))
                # An idle feed waits in this loop, and should hold nothing meanwhile.
                unsent = part = b""
            if unsent or chunked:
                self._send(unsent + b"0\r\n\r\n" if chunked else unsent)
        finally:
            if close := getattr(body, "close", None):
                close()
        return keep_alive and not self._closing

    def _start_response(self, status: str, headers: list[tuple[str, str]], *_: object) -> None:
        self._status, self._headers = status, headers

    def _has_length(self, method: str) -> bool:
        for name, _ in self._headers:
            if name == "Content-Length":
                return True
        return method == "HEAD" or self._status.startswith(("204", "304"))

    def _head(self, more: str) -> bytes:
        headers = "".join([f"{name}: {value}\r\n" for name, value in self._headers])
        date = _date(int(time.time()))
        return f"HTTP/1.1 {self._status}\r\nDate: {date}\r\n{headers}{more}\r\n".encode("latin-1")

    def _send(self, data: bytes) -> None:
        # `send` is much the cheaper, and nearly always takes everything.
        sent = self._socket.send(data)
        if sent < len(data):
            self._socket.sendall(data[sent:])

    def _linger(self) -> None:
        """Closing with unread input would reset the connection, and lose the reply."""
        self._socket.shutdown(socket.SHUT_WR)
        self._socket.settimeout(_LINGER_SECONDS)
        give_up_at = time.monotonic() + _LINGER_SECONDS
        while time.monotonic() < give_up_at and self._socket.recv(_READ_BYTES):
            pass


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)
