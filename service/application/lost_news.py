"""Finding the changes whose notices were lost, for many followers in one round trip."""

from collections.abc import Callable
from contextlib import suppress

from gevent import spawn_later

from cardledger.service.application.updates import Follower
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.pacing import PAGE
from cardledger.service.store.reader import GameReader
from cardledger.service.store.stored import Position

_GATHERING_SECONDS = 0.1


class LostNews:
    def __init__(self, reader: GameReader) -> None:
        self._reader = reader
        self._waiting: dict[Follower, Callable[[], None]] = {}

    def look_for(self, follower: Follower, wake: Callable[[], None]) -> None:
        """Calls `wake` shortly, unless the game is found to be where the follower is."""
        if not self._waiting:
            spawn_later(_GATHERING_SECONDS, self._look)
        self._waiting[follower] = wake

    def _look(self) -> None:
        waiting, self._waiting = self._waiting, {}
        game_ids = list({follower.access.game_id for follower in waiting})
        positions: dict[str, Position | None] = {}
        with suppress(StorageUnavailable):
            for start in range(0, len(game_ids), PAGE):
                page = game_ids[start : start + PAGE]
                positions.update(zip(page, self._reader.positions(page), strict=True))
        for follower, wake in waiting.items():
            if not follower.is_at(positions.get(follower.access.game_id)):
                wake()
