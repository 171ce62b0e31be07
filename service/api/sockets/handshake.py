"""Turning a request into a WebSocket, under gunicorn's gevent worker."""

import errno
from typing import NoReturn
from urllib.parse import urlsplit

from flask import Response
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHandshake
from websockets.http11 import Request
from websockets.server import ServerProtocol

from cardledger.domain.refusal import Refusal
from cardledger.service.api.addresses import host_name
from cardledger.service.api.call import Call
from cardledger.service.api.listener import own_socket
from cardledger.service.api.routing import no_content
from cardledger.service.api.sockets.connection import frames_log
from cardledger.service.api.sockets.session import Session

_HEADERS = ("Connection", "Upgrade", "Sec-WebSocket-Key", "Sec-WebSocket-Version")


def upgrade(call: Call) -> Response:
    """The 101. The socket is served as the server closes that reply, outside Flask's contexts."""
    accept = _accept_key(call)
    _require_allowed_origin(call)
    if not (client := own_socket(call.request.environ)):
        raise Refusal(
            "socket_unsupported", "The socket needs `cardledger serve`, or `gunicorn -k gevent`."
        )
    services, address = call.services, call.address
    services.watchers.require_room()

    def serve() -> NoReturn:
        Session(client, services, address).run()
        # Or gunicorn would read what is left on the connection as its next request.
        raise ConnectionResetError(errno.ECONNRESET, "The WebSocket has closed.")

    response = no_content(101)
    response.headers.update(
        {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Accept": accept}
    )
    response.call_on_close(serve)
    return response


def _accept_key(call: Call) -> str:
    request = call.request
    try:
        if (request.method, request.environ.get("SERVER_PROTOCOL")) != ("GET", "HTTP/1.1"):
            raise InvalidHandshake("it is not an HTTP/1.1 GET")
        given = Headers({name: call.header(name) for name in _HEADERS if call.header(name)})
        return ServerProtocol(logger=frames_log).process_request(Request(request.path, given))[0]
    except (InvalidHandshake, ValueError) as error:
        raise Refusal(
            "upgrade_required",
            f"This is not a WebSocket handshake ({error}). "
            "A proxy must use HTTP/1.1, and pass on `Upgrade` and `Connection`.",
        ) from error


def _require_allowed_origin(call: Call) -> None:
    """Browsers don't hold a WebSocket to CORS, so the server must. Most apps send no origin."""
    origin, allowed = call.header("Origin"), call.services.config.cors_origins
    if not origin or origin in allowed or "*" in allowed:
        return
    if not any(_is_on(origin, call.header(name)) for name in ("Host", "X-Forwarded-Host")):
        raise Refusal("forbidden", "This origin is not in CARDLEDGER_CORS_ORIGINS.")


def _is_on(origin: str, host: str) -> bool:
    """A proxy often passes on the host without its port."""
    try:
        page = urlsplit(origin.lower())
    except ValueError:
        return False
    is_bare = host_name(host) == host.lower().strip("[]")
    return bool(host) and (page.hostname == host_name(host) if is_bare else page.netloc == host)
