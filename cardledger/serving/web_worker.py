"""gunicorn's gevent worker, with limits on what one client can hold, and a prompt drain."""

import socket
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any

import gevent
import gevent.socket
import orjson
from gevent import monkey
from gunicorn.http.errors import LimitRequestHeaders, ParseException
from gunicorn.workers.ggevent import GeventWorker

from cardledger.domain.refusal import Refusal
from cardledger.service.api.line import wait_in_line
from cardledger.service.api.listener import SOCKET
from cardledger.service.api.problems import MEDIA_TYPE, problem
from cardledger.service.api.reading import BODY, BODY_READER, LARGEST_BODY_BYTES

# For a body to arrive, and for each part of a reply to be taken.
REQUEST_SECONDS = 30
LARGEST_HEAD_BYTES = 32 * 1024

_CROWDED = 0.9
_UNACKNOWLEDGED_MS = 30_000
_DRAIN_TICK = 0.25
_FIRST_REQUEST_SECONDS = 1
_LINGER_SECONDS = 1

_NOT_HTTP = b"HTTP/1.1 400 Bad Request\r\nConnection: close\r\nContent-Type: %b\r\n\r\n%b" % (
    MEDIA_TYPE.encode(),
    orjson.dumps(
        problem(
            Refusal("bad_request", "The request is not valid HTTP, or its head is over 32 KiB.")
        )
    ),
)


class _BrokenBody(Exception):
    """Its chunks are not valid HTTP."""


class _Client(gevent.socket.socket):
    """Limits a request's whole head, which gunicorn doesn't, and can gather a reply's parts."""

    # How much more may be read before a request is whole. None while one is being answered.
    head_bytes_left: int | None = LARGEST_HEAD_BYTES
    # While it is a list, what is sent waits there.
    unsent: list[bytes] | None = None
    # A drain waits until then for its first request, which a client would not send again.
    spared_until = 0.0

    def sendall(self, data: Any, flags: int = 0) -> None:
        if self.unsent is not None:
            self.unsent.append(data)
            return
        # Writing is a step too, and a client that pipelines must not have every turn.
        wait_in_line("writing")
        # One `send` nearly always takes it all, and costs far less than gevent's `sendall`.
        if (sent := self.send(data, flags)) < len(data):
            super().sendall(memoryview(data)[sent:], flags)

    def flush(self) -> None:
        parts, self.unsent = self.unsent, None
        if parts:
            self.sendall(b"".join(parts))

    def recv(self, *args: Any) -> bytes:
        if self.head_bytes_left is None:
            return super().recv(*args)
        if self.head_bytes_left <= 0:
            raise LimitRequestHeaders("the head is too large")
        data = super().recv(*args)
        self.head_bytes_left -= len(data)
        return data

    def stop_reading(self) -> None:
        """What has arrived can still be read. gevent's `shutdown` would fail a waiting reader."""
        plain = monkey.get_original("socket", "socket")(fileno=self.fileno())
        try:
            plain.shutdown(socket.SHUT_RD)
        finally:
            plain.detach()


class Worker(GeventWorker):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The connections that are waiting for a request, longest first, and those that have one.
        self._idle: dict[_Client, None] = {}
        self._busy: dict[_Client, Any] = {}

    def load_wsgi(self) -> None:
        super().load_wsgi()
        self._application: Callable[..., Iterable[bytes]] = self.wsgi  # type: ignore[has-type]
        self.wsgi = self._with_whole_body

    def handle(self, listener: socket.socket, client: socket.socket, addr: Any) -> None:
        self._serve(listener, _Client(client.family, client.type, fileno=client.detach()), addr)

    def _serve(self, listener: socket.socket, client: _Client, addr: Any) -> None:
        # With every place taken, a new client would be left waiting.
        if len(self._idle) + len(self._busy) >= _CROWDED * self.worker_connections and self._idle:
            self._dismiss(next(iter(self._idle)))
        self._idle[client] = None
        client.spared_until = time.monotonic() + _FIRST_REQUEST_SECONDS
        with suppress(OSError):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # Or a feed to a phone that has vanished would stay open for a quarter of an hour.
            if sys.platform == "linux":
                client.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNACKNOWLEDGED_MS)
        try:
            super().handle(listener, client, addr)
        finally:
            self._idle.pop(client, None)

    def handle_request(self, listener_name: Any, req: Any, sock: _Client, addr: Any) -> None:
        self._idle.pop(sock, None)
        self._busy[sock], sock.head_bytes_left, sock.spared_until = req, None, 0.0
        sock.settimeout(REQUEST_SECONDS)
        try:
            try:
                super().handle_request(listener_name, req, sock, addr)
            finally:
                sock.flush()
        except StopIteration:
            # It is how gunicorn ends a connection.
            _linger(sock)
            raise
        except OSError:
            # A client that is slow or gone is no error of ours.
            raise StopIteration from None
        finally:
            del self._busy[sock]
        sock.settimeout(None)
        self._idle[sock], sock.head_bytes_left = None, LARGEST_HEAD_BYTES

    def handle_error(self, req: Any, client: _Client, addr: Any, exc: BaseException) -> None:
        """gunicorn would answer in HTML, and log a request line that may hold a token."""
        if not isinstance(exc, ParseException | _BrokenBody):
            super().handle_error(req, client, addr, exc)
            return
        with suppress(OSError):
            client.settimeout(_LINGER_SECONDS)
            client.sendall(_NOT_HTTP)
        _linger(client)

    def handle_exit(self, sig: int, frame: Any) -> None:
        super().handle_exit(sig, frame)
        gevent.spawn(self._drain)

    def _with_whole_body(self, environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        """Or gunicorn would read to the end of a body that the app refused, however long."""
        declared, body = int(environ.get("CONTENT_LENGTH") or 0), b""
        if 0 < declared <= LARGEST_BODY_BYTES or "HTTP_TRANSFER_ENCODING" in environ:
            body = _read(environ["wsgi.input"], LARGEST_BODY_BYTES + 1)
            environ["wsgi.input"], environ[BODY] = BytesIO(body), body
        elif declared:
            environ[BODY_READER] = partial(_read, environ["wsgi.input"])
        if max(declared, len(body)) > LARGEST_BODY_BYTES:
            self._busy[environ[SOCKET]].force_close()

        def start_reply(status: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            # gunicorn would send the head and the body as two packets. A feed has no length.
            if any(name == "Content-Length" for name, _ in headers):
                environ[SOCKET].unsent = []
            return start_response(status, headers, *error)

        wait_in_line("routing")
        reply = self._application(environ, start_reply)
        wait_in_line("replying")
        return reply

    def _drain(self) -> None:
        # Connections are still accepted until gunicorn's loop next wakes.
        while True:
            self.app.end_listeners()
            for request in self._busy.values():
                request.force_close()
            for client in list(self._idle):
                if client.spared_until < time.monotonic():
                    self._dismiss(client)
            gevent.sleep(_DRAIN_TICK)

    def _dismiss(self, client: _Client) -> None:
        """A request that has already arrived is still answered."""
        del self._idle[client]
        with suppress(OSError):
            client.stop_reading()


def _read(body: Any, most: int) -> bytes:
    with gevent.Timeout(REQUEST_SECONDS, TimeoutError):
        try:
            data: bytes = body.read(most)
        except (TimeoutError, ConnectionError):
            raise
        except OSError as error:
            raise _BrokenBody from error
    return data


def _linger(client: _Client) -> None:
    """Closing with unread input would reset the connection, and lose the reply."""
    client.head_bytes_left = None
    with suppress(OSError):
        client.shutdown(socket.SHUT_WR)
        client.settimeout(_LINGER_SECONDS)
        give_up_at = time.monotonic() + _LINGER_SECONDS
        while time.monotonic() < give_up_at and client.recv(65536):
            gevent.sleep(0)
