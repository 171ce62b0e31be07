"""The games that this process has folded lately."""

from collections import OrderedDict, deque

from cardledger.service.store.stored import StoredGame


class GameCache:
    """Bounded, and safe to drop at any time. What it holds may be stale.

    Few games are read long after their last move. So those that end in it keep only a tenth of
    its places, and neither push out games in play nor weigh on the garbage collector.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._games: OrderedDict[str, StoredGame] = OrderedDict()
        self._ended: deque[str] = deque()

    def get(self, game_id: str) -> StoredGame | None:
        return self._games.get(game_id)

    def put(self, game: StoredGame) -> None:
        games, game_id = self._games, game.match.id
        if game.match.result and (before := games.get(game_id)) and not before.match.result:
            self._note_ending(game_id)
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

    def _note_ending(self, game_id: str) -> None:
        self._ended.append(game_id)
        if len(self._ended) > max(self._size // 10, 1):
            self.drop(self._ended.popleft())
