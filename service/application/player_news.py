"""Telling this process's listeners that a player's games have changed, or their tokens ended."""

import threading
from collections.abc import Callable
from typing import NamedTuple

from cardledger.service.store import keys
from cardledger.service.store.commit import CHANGES_CHANNEL
from cardledger.service.store.player_keys import REVOCATIONS_CHANNEL
from cardledger.service.store.store import Store


class _Listener(NamedTuple):
    on_doubt: Callable[[], None]
    on_game: Callable[[str], None] | None


class PlayerNews:
    def __init__(self, store: Store) -> None:
        # By the digest of the player's id.
        self._listeners: dict[str, tuple[_Listener, ...]] = {}
        self._lock = threading.Lock()
        store.notices.on(CHANGES_CHANNEL, self._changed)
        store.notices.on(REVOCATIONS_CHANNEL, self._doubt)
        store.notices.on_connect(self._doubt_all)

    def listen(
        self,
        player_id: str,
        on_doubt: Callable[[], None],
        on_game: Callable[[str], None] | None = None,
    ) -> Callable[[], None]:
        """Gives the function that stops it. Listen before reading, so that nothing is missed.

        `on_doubt` means that tokens were revoked, or that notices may have been lost. `on_game`
        gets the id of a game that the player is in, or was until this change. Neither may block.
        """
        player, listener = keys.digest(player_id), _Listener(on_doubt, on_game)

        def stop() -> None:
            with self._lock:
                rest = tuple(it for it in self._listeners.get(player, ()) if it is not listener)
                if rest:
                    self._listeners[player] = rest
                else:
                    self._listeners.pop(player, None)

        with self._lock:
            self._listeners[player] = (*self._listeners.get(player, ()), listener)
        return stop

    def _changed(self, notice: str) -> None:
        if not self._listeners:
            return
        game_id, *words = notice.split(" ")
        for player in words[1:]:
            for listener in self._listeners.get(player, ()):
                if listener.on_game:
                    listener.on_game(game_id)

    def _doubt(self, player: str) -> None:
        for listener in self._listeners.get(player, ()):
            listener.on_doubt()

    def _doubt_all(self) -> None:
        for player in tuple(self._listeners):
            self._doubt(player)
