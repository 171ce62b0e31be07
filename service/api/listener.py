"""A feed or long poll, tied to its client's connection."""

from typing import Any

from gevent import get_hub, spawn
from gevent.socket import socket

from cardledger.service.api.call import Call
from cardledger.service.application.callers import Access

# A client that takes nothing for this long, with the socket's buffers full, is dropped.
SEND_PATIENCE_SECONDS = 10
_READABLE = 1

# Where gunicorn puts the client's socket in the WSGI environ.
SOCKET = "gunicorn.socket"


class Listener:
    """Takes one of the process's places for listeners until it is closed."""

    def __init__(self, call: Call, access: Access) -> None:
        caller, news = access.caller, call.services.player_news
        self._watchers = call.services.watchers
        # A long poll on a ticket has no game.
        game = call.asked.stored
        # A reserved seat counts, since its player may take it while this is open.
        seat = caller.place_in(game) if game else None
        self.watch = self._watchers.open(access.game_id, caller.credential, seat)
        self._stop_news = news.listen(caller.player_id, self.watch.wake) if caller.player else None
        self._closed = False
        self._hang_up: Any = None
        self._socket = own_socket(call.request.environ)
        if self._socket:
            self._usual_timeout = self._socket.gettimeout()
            self._socket.settimeout(SEND_PATIENCE_SECONDS)
            # A listening client sends nothing, so a readable socket has been closed. The server
            # would notice only at its next write, and a phone that reconnects would meet its limit.
            self._hang_up = get_hub().loop.io(self._socket.fileno(), _READABLE)
            self._hang_up.start(self._client_left)

    def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        self._watchers.close(self.watch)
        if self._stop_news:
            self._stop_news()
        if self._socket:
            self._hang_up.close()
            self._socket.settimeout(self._usual_timeout)

    def _client_left(self) -> None:
        self._hang_up.stop()
        # This runs in the event loop, where waking a listener might block.
        spawn(self.watch.end)


def own_socket(environ: dict[str, Any]) -> socket | None:
    """Under other servers, a client that has left is noticed at the next heartbeat."""
    client = environ.get(SOCKET)
    # HTTP/2 shares its socket with other requests.
    is_shared = environ.get("HTTP_VERSION") == "2"
    return client if isinstance(client, socket) and not is_shared else None
