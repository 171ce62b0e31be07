"""Posting to the receiver from many threads, over kept connections and within a time limit."""

import socket
import ssl
import threading
import time
from base64 import b64encode
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.client import HTTPException
from typing import NamedTuple
from urllib.parse import unquote_to_bytes, urlsplit

from urllib3 import HTTPResponse
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError
from urllib3.util import create_urllib3_context, parse_url

_FAILURES = (OSError, HTTPException, HTTPError, ValueError)
_CLOSED_BY_RECEIVER = (ConnectionError, ssl.SSLEOFError, ssl.SSLZeroReturnError)

# A firewall may forget an idle connection and tell neither end, which would cost a time-out.
_IDLE_SECONDS = 30
# An answer's body is read only so that its connection can be kept, which is worth this much.
_BODY_SECONDS, _BODY_BYTES = 0.25, 64 * 1024


class Response(NamedTuple):
    status: int
    retry_after: str | None


class NoResponse(Exception):
    """Its message never shows the address, which may hold a secret."""


class WebhookClient:
    """It holds its own connections, because urllib3's pool can't end a request that drips."""

    def __init__(self, url: str, timeout_seconds: float) -> None:
        self.timeout_seconds = timeout_seconds
        parts = urlsplit(url)
        credentials, _, server = parts.netloc.rpartition("@")
        self._url = parts._replace(netloc=server).geturl()
        self._headers = {"Content-Type": "application/json", "User-Agent": "cardledger"}
        if credentials:
            pair = unquote_to_bytes(credentials if ":" in credentials else f"{credentials}:")
            self._headers["Authorization"] = f"Basic {b64encode(pair).decode()}"
        self._tls = create_urllib3_context() if parts.scheme == "https" else None
        if self._tls:
            self._tls.load_default_certs()
        self._idle: deque[tuple[HTTPConnection, float]] = deque()
        self._cutoffs: set[_Cutoff] = set()

    def post(self, body: bytes, headers: Mapping[str, str]) -> Response:
        """Raises NoResponse. A redirect is not followed."""
        deadline = time.monotonic() + self.timeout_seconds
        try:
            if kept := self._kept_connection():
                # The receiver may close it just as we write, which is no failure of the webhook.
                with suppress(*_CLOSED_BY_RECEIVER):
                    return self._exchange(kept, body, headers, deadline)
            return self._exchange(self._new_connection(), body, headers, deadline)
        except _FAILURES as error:
            late = time.monotonic() >= deadline
            reason = f"no answer in {self.timeout_seconds:g} seconds"
            raise NoResponse(reason if late else type(error).__name__) from None

    def close(self) -> None:
        """Close every connection. A request that is waiting for its answer fails."""
        for cutoff in self._cutoffs.copy():
            cutoff.cut()
        with suppress(IndexError):
            while True:
                self._idle.pop()[0].close()

    def _kept_connection(self) -> HTTPConnection | None:
        with suppress(IndexError):
            while True:
                connection, idle_since = self._idle.pop()
                if time.monotonic() - idle_since < _IDLE_SECONDS and connection.is_connected:
                    return connection
                connection.close()
        return None

    def _new_connection(self) -> HTTPConnection:
        url = parse_url(self._url)
        host = str(url.host).strip("[]")
        if self._tls:
            return HTTPSConnection(host, url.port or 443, ssl_context=self._tls)
        return HTTPConnection(host, url.port or 80)

    def _exchange(
        self, connection: HTTPConnection, body: bytes, headers: Mapping[str, str], deadline: float
    ) -> Response:
        target, headers = parse_url(self._url).request_uri, {**self._headers, **headers}
        reusable = False
        try:
            connection.timeout = _seconds_until(deadline)
            if connection.is_closed:
                connection.connect()
            sock = connection.sock
            with self._cut_off_at(deadline, sock) as cutoff:
                # A receiver may answer and hang up before it has read the whole request.
                with suppress(BrokenPipeError, ConnectionResetError):
                    connection.request(
                        "POST", target, body, headers, preload_content=False, decode_content=False
                    )
                with connection.getresponse() as response:
                    # Headers that were cut short look like headers that have ended.
                    cutoff.check()
                    reusable = not connection.is_closed and _read_to_the_end(response, sock)
            return Response(response.status, response.headers.get("Retry-After"))
        finally:
            if reusable:
                self._idle.append((connection, time.monotonic()))
            else:
                connection.close()

    @contextmanager
    def _cut_off_at(self, deadline: float, sock: socket.socket) -> Iterator["_Cutoff"]:
        """A socket's own time-out starts again with each byte that arrives."""
        cutoff = _Cutoff(sock)
        timer = threading.Timer(_seconds_until(deadline), cutoff.cut)
        timer.start()
        self._cutoffs.add(cutoff)
        try:
            yield cutoff
        except _FAILURES:
            cutoff.check()
            raise
        finally:
            timer.cancel()
            self._cutoffs.discard(cutoff)


class _Cutoff:
    """Ends a request that another thread is making."""

    def __init__(self, sock: socket.socket) -> None:
        self._socket = sock
        self._was_cut = False

    def cut(self) -> None:
        self._was_cut = True
        with suppress(OSError):
            # A TLS socket's own method first drops its encryption, under the other thread.
            socket.socket.shutdown(self._socket, socket.SHUT_RDWR)

    def check(self) -> None:
        if self._was_cut:
            raise TimeoutError


def _seconds_until(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


def _read_to_the_end(response: HTTPResponse, sock: socket.socket) -> bool:
    deadline, room = time.monotonic() + _BODY_SECONDS, _BODY_BYTES
    with suppress(*_FAILURES):
        while room > 0:
            sock.settimeout(_seconds_until(deadline))
            if not (piece := response.read1(room, decode_content=False)):
                # After an interim answer, the final one is still to come.
                return response.status >= 200
            room -= len(piece)
    return False
