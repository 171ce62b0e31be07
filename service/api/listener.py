"""A feed or long poll, tied to its client's connection."""

from typing import Any

from gevent import get_hub, spawn

from cardledger.service.api.call import Call
from cardledger.service.application.callers import Access

# A client that takes nothing for this long, with the socket's buffers full, is dropped.
SEND_PATIENCE_SECONDS = 10
_READABLE = 1

# Where the web server puts the client's socket in the WSGI environ.
SOCKET = "cardledger.socket"


class Listener:
    """Takes one of the process's places for listeners until it is closed."""

    def __init__(self, call: Call, access: Access) -> None:
        token = access.caller.token
        self._watchers = call.services.watchers
        self.watch = self._watchers.open(access.game_id, token.text if token else None)
        self._closed = False
        self._hang_up: Any = None
        self._socket = call.request.environ.get(SOCKET)
        if self._socket:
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
        if self._socket:
            self._hang_up.close()

    def _client_left(self) -> None:
        self._hang_up.stop()
        # This runs in the event loop, where waking a listener might block.
        spawn(self.watch.end)
