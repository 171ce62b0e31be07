"""The games that this process has folded lately."""

from collections import OrderedDict

from cardledger.service.store.stored import StoredGame


class GameCache:
    """Bounded, and safe to drop at any time. What it holds may be stale."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._games: OrderedDict[str, StoredGame] = OrderedDict()

    def get(self, game_id: str) -> StoredGame | None:
        return self._games.get(game_id)

    def put(self, game: StoredGame) -> None:
        games, game_id = self._games, game.match.id
        games[game_id] = game
        try:
            games.move_to_end(game_id)
            if len(games) > self._size:
                games.popitem(last=False)
        except KeyError:
            # Another thread has dropped it, which made the room.
            pass

    def drop(self, game_id: str) -> None:
        self._games.pop(game_id, None)
