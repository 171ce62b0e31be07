"""The games that this process has folded lately."""

import threading
from collections import OrderedDict

from cardledger.service.store.stored import StoredGame


class GameCache:
    """Bounded, and safe to drop at any time. What it holds may be stale."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._games: OrderedDict[str, StoredGame] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, game_id: str) -> StoredGame | None:
        return self._games.get(game_id)

    def put(self, game: StoredGame) -> None:
        with self._lock:
            self._games[game.match.id] = game
            self._games.move_to_end(game.match.id)
            if len(self._games) > self._size:
                self._games.popitem(last=False)

    def drop(self, game_id: str) -> None:
        with self._lock:
            self._games.pop(game_id, None)
