"""From a connection's bytes to WSGI environs. llhttp, through httptools, does the parsing."""

from collections import deque
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import unquote_to_bytes

from httptools import HttpParserError, HttpParserUpgrade, HttpRequestParser, parse_url

from cardledger.service.api.reading import LARGEST_BODY_BYTES

LARGEST_HEAD_BYTES = 32 * 1024


class BadRequest(Exception):
    """Not HTTP, or a head that is too large. Nothing more can be read from the connection."""


class Received(NamedTuple):
    environ: dict[str, Any]
    keep_alive: bool


class RequestReader:
    """A request is `ready` once it is whole, or as soon as its body is known to be too large."""

    def __init__(self, base_environ: dict[str, Any]) -> None:
        self.ready: deque[Received] = deque()
        self.in_request = False
        self.expects_continue = False
        self._base = base_environ
        self._parser = HttpRequestParser(self)
        self._overflowed = False
        self._bytes_of_request = 0
        self._url = self._body = b""
        self._headers: list[tuple[bytes, bytes]] = []
        self._environ: dict[str, Any] | None = None

    def feed(self, data: bytes) -> None:
        try:
            self._parser.feed_data(data)
        except HttpParserUpgrade as upgrade:
            self._decline_upgrade(data[upgrade.args[0] :])
        except HttpParserError as error:
            # What follows a connection's last request is of no account.
            if not self.ready or self.ready[-1].keep_alive:
                raise BadRequest from error
        # Chunk sizes and trailers count too, as httptools would gather them without limit.
        self._bytes_of_request = self._bytes_of_request + len(data) if self.in_request else 0
        allowed = LARGEST_HEAD_BYTES + (0 if self._environ is None else 8 * LARGEST_BODY_BYTES)
        if self._bytes_of_request > allowed and not self.ready:
            raise BadRequest

    def on_message_begin(self) -> None:
        self.in_request = True
        self._bytes_of_request = 0
        self._url = self._body = b""
        self._headers = []
        self._environ = None

    def on_url(self, part: bytes) -> None:
        self._url += part

    def on_header(self, name: bytes, value: bytes) -> None:
        self._headers.append((name, value))

    def on_headers_complete(self) -> None:
        url, size = parse_url(self._url), len(self._url)
        path = url.path or b"/"
        self._environ = environ = {
            **self._base,
            "REQUEST_METHOD": self._parser.get_method().decode(),
            "SERVER_PROTOCOL": f"HTTP/{self._parser.get_http_version()}",
            "PATH_INFO": (unquote_to_bytes(path) if b"%" in path else path).decode("latin-1"),
            "QUERY_STRING": (url.query or b"").decode("latin-1"),
        }
        for name, value in self._headers:
            size += len(name) + len(value)
            if key := _environ_key(name):
                text = value.decode("latin-1").strip(" \t")
                environ[key] = f"{environ[key]},{text}" if key in environ else text
        if size > LARGEST_HEAD_BYTES:
            raise BadRequest
        if int(environ.get("CONTENT_LENGTH", 0)) > LARGEST_BODY_BYTES:
            self._hand_over(environ, too_large=True)
        else:
            self.expects_continue = environ.get("HTTP_EXPECT", "").lower() == "100-continue"

    def on_body(self, part: bytes) -> None:
        if self._environ is not None and not self._overflowed:
            self._body += part
            if len(self._body) > LARGEST_BODY_BYTES:
                self._hand_over(self._environ, too_large=True)

    def on_message_complete(self) -> None:
        if self._environ is not None and not self._parser.should_upgrade():
            self._hand_over(self._environ, too_large=False)

    def _hand_over(self, environ: dict[str, Any], *, too_large: bool) -> None:
        if self._overflowed:
            return
        if environ.pop("HTTP_TRANSFER_ENCODING", None):
            environ["CONTENT_LENGTH"] = str(len(self._body))
        environ["wsgi.input"] = BytesIO(self._body)
        self.ready.append(Received(environ, self._parser.should_keep_alive() and not too_large))
        self._overflowed = too_large
        self.in_request = self.expects_continue = False

    def _decline_upgrade(self, rest: bytes) -> None:
        """llhttp stops at an offer such as Java's `Upgrade: h2c`, so read it again without one."""
        method, version = self._parser.get_method(), self._parser.get_http_version().encode()
        if method == b"CONNECT":
            raise BadRequest
        headers = [b"%b: %b" % pair for pair in self._headers if pair[0].lower() != b"upgrade"]
        head = b"\r\n".join([b"%b %b HTTP/%b" % (method, self._url, version), *headers])
        self._parser = HttpRequestParser(self)
        self.feed(head + b"\r\n\r\n" + rest)


@lru_cache(maxsize=128)
def _environ_key(name: bytes) -> str | None:
    # With an underscore, it could pass for a header that a proxy has checked.
    if b"_" in name:
        return None
    key = name.decode("latin-1").upper().replace("-", "_")
    return key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
