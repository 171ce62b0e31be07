"""A game played in memory, with no store: for the arena, benchmarks and tests."""

from collections.abc import Mapping, Sequence

from cardledger.domain.ledger.chain import next_entry
from cardledger.domain.ledger.record import record_of
from cardledger.domain.match import hosting
from cardledger.domain.match.decision import Decision
from cardledger.domain.match.evolve import fold, undone_by
from cardledger.domain.match.moves import decide, require_move
from cardledger.domain.match.setup import Setup
from cardledger.domain.shapes import By, Entry, Json


class Ledger:
    """`history` holds every entry, and `log` those that were not undone. Set `now` to pass time."""

    def __init__(self, setup: Setup, seed: bytes, game_id: str = "local", now: int = 0) -> None:
        self.seed = seed
        self.now = now
        first = next_entry(hosting.create(game_id, setup, seed), None, seed, now)
        self.history = [first]
        self.log = [first]
        self.match = fold(self.log)

    def append(self, decision: Decision) -> Entry:
        entry = next_entry(decision, self.match, self.seed, self.now)
        self.match = fold([entry], self.match)
        self.history.append(entry)
        if undone := undone_by(entry):
            self.log = [kept for kept in self.log if kept["seq"] not in undone]
        self.log.append(entry)
        return entry

    def play(self, seat: int, move: Mapping[str, object], by: By = "player") -> Entry:
        checked = require_move(self.match.game, move)
        return self.append(decide(self.match, self.seed, seat, checked, by))

    def record(self, names: Sequence[str | None] = ()) -> Json:
        return record_of(self.match.id, self.seed, names, self.history)
