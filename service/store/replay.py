"""A match as it stood at an earlier entry, folded from the nearest checkpoint."""

import threading
from collections import OrderedDict
from typing import NamedTuple

from cardledger.domain.ledger.chain import hashed_part, link
from cardledger.domain.match.evolve import fold, undone_by
from cardledger.domain.match.state import Match
from cardledger.domain.shapes import Entry
from cardledger.service.store.history import History
from cardledger.service.store.stored import StoredGame, replaying

MOST_CHECKPOINTS = 2048
_MOST_IN_ONE_GAME = 256
_CLOSEST_SPACING = 16


class Checkpoint(NamedTuple):
    match: Match
    # How many entries had been taken back by then.
    undone: int


class Checkpoints:
    """Bounded, and safe to drop at any time. One may be of a history that has since been lost."""

    def __init__(self, size: int = MOST_CHECKPOINTS) -> None:
        self._size = size
        self._kept: OrderedDict[tuple[str, int], Checkpoint] = OrderedDict()
        self._lock = threading.Lock()

    def before(self, game_id: str, seq: int, spacing: int) -> Checkpoint | None:
        for earlier in reversed(range(spacing, seq, spacing)):
            if checkpoint := self._kept.get((game_id, earlier)):
                self.put(checkpoint)
                return checkpoint
        return None

    def put(self, checkpoint: Checkpoint) -> None:
        place = checkpoint.match.id, checkpoint.match.version
        with self._lock:
            self._kept[place] = checkpoint
            self._kept.move_to_end(place)
            if len(self._kept) > self._size:
                self._kept.popitem(last=False)

    def drop(self, game_id: str) -> None:
        with self._lock:
            for place in [place for place in self._kept if place[0] == game_id]:
                del self._kept[place]


class Replayer:
    """An entry's hash covers all that came before it. So a checkpoint is right for as long as the
    next entry follows from its head, whatever was undone, deleted or lost meanwhile.
    """

    def __init__(self, history: History, checkpoints: Checkpoints) -> None:
        self._history = history
        self._checkpoints = checkpoints

    def match_at(self, game: StoredGame, seq: int) -> Match:
        start = self._checkpoints.before(game.match.id, seq, _spacing(game))
        match = self._fold(game, start, seq)
        if start and not match:
            self._checkpoints.drop(game.match.id)
            match = self._fold(game, None, seq)
        if not match:
            raise self._history.error_for(game, "its hash chain is broken")
        return match

    def _fold(self, game: StoredGame, start: Checkpoint | None, last: int) -> Match | None:
        """None if an entry does not follow from the one before it."""
        match, undone = start or (None, 0)
        first, head = (match.version + 1, match.head) if match else (1, "")
        seed, spacing = game.seed, _spacing(game)
        unfolded: list[Entry] = []
        for page in self._history.pages(game, first, last, undone):
            for entry in page:
                if link(seed, head, hashed_part(entry)) != entry["hash"]:
                    return None
                head, undone = entry["hash"], undone + len(undone_by(entry))
                unfolded.append(entry)
                is_checkpoint = entry["seq"] % spacing == 0
                if is_checkpoint or entry is page[-1]:
                    with replaying():
                        match, unfolded = fold(unfolded, match), []
                    if is_checkpoint:
                        self._checkpoints.put(Checkpoint(match, undone))
        return match


def _spacing(game: StoredGame) -> int:
    """It doubles as a game grows, so that one game can't push out the checkpoints of all others."""
    spacing = _CLOSEST_SPACING
    while game.match.version > spacing * _MOST_IN_ONE_GAME:
        spacing *= 2
    return spacing
