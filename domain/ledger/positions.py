"""The positions in which a game's moves were made. Only for entries that `verify` found good."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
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


def ends_a_round(entry: Entry) -> bool:
    """Whether it deals again, so that the table which its move left is in no other view."""
    return entry["move"] is not None and any(it["type"] == "dealt" for it in entry["events"])


def before_deal(match: Match, entry: Entry) -> Match:
    """A round's last table, at which nobody is on turn. `match` is the game before `entry`."""
    events = list(takewhile(lambda event: event["type"] != "dealt", entry["events"]))
    ended = fold([{**entry, "events": events}], match)
    ended.turn = None
    return ended
