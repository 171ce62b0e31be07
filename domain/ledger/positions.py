"""The positions in which a game's moves were made. Only for entries that `verify` found good."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardledger.domain.match.evolve import apply, fold, undone_by
from cardledger.domain.match.state import Match
from cardledger.domain.shapes import Entry


class Position(NamedTuple):
    """A game just before `entry`. `match` and `log` are good until the next is asked for."""

    entry: Entry
    match: Match
    # As it was then: with what was undone only later, and without what had been undone already.
    log: Sequence[Entry]


def positions(entries: Sequence[Entry]) -> Iterator[Position]:
    """One for each entry after the first. `entries` are all of them, undone ones included."""
    match, log = fold(entries[:1]), [entries[0]]
    for entry in entries[1:]:
        yield Position(entry, match, log)
        apply(match, entry)
        if undone := undone_by(entry):
            # Only a turn's own entries can be undone, so a long log need not be searched.
            tail = -(entry["seq"] - min(undone))
            log[tail:] = [kept for kept in log[tail:] if kept["seq"] not in undone]
        log.append(entry)
