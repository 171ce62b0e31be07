"""A record told in words. Only entries that `verify` found good may be passed here."""

from collections.abc import Iterator, Sequence

from cardledger.domain.ledger import narration
from cardledger.domain.ledger.labels import labels
from cardledger.domain.ledger.positions import positions
from cardledger.domain.ledger.review import reason_for
from cardledger.domain.match.evolve import creation_in, fold, undone_by
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.state import Match
from cardledger.domain.notation import Names
from cardledger.domain.shapes import Entry

_MARGIN = " " * 7


def seat_names(names: Sequence[str | None]) -> list[str]:
    """What to call each seat, numbered as in the record."""
    return labels(names, "Seat {}".format, "(seat {})".format)


def story(entries: Sequence[Entry], names: Names, seed: bytes | None = None) -> Iterator[str]:
    """Every entry, as lines. Given the game's `seed`, bots' moves come with their reasons."""
    undoers, departures = _undoers(entries), _departures(entries)
    for first in entries[:1]:
        yield from _tell(first, None, _names_at(1, names, departures), undoers)
        for position in positions(entries):
            reason = reason_for(position, seed, names) if seed else None
            called = _names_at(position.entry["seq"], names, departures)
            yield from _tell(position.entry, position.match, called, undoers, reason)


def scene(
    entries: Sequence[Entry], seq: int, names: Names, seed: bytes | None = None
) -> Iterator[str]:
    """One entry, and the whole table as it left it."""
    entry = entries[seq - 1]
    before, reason = None, None
    if seq > 1:
        position = next(it for it in positions(entries) if it.entry is entry)
        before, reason = position.match, reason_for(position, seed, names) if seed else None
    match = fold([entry], before)
    called = _names_at(seq, names, _departures(entries))
    yield from _tell(entry, before, called, _undoers(entries), reason)
    yield ""
    if not match.moved_at:
        yield "No cards have been dealt."
        return
    state = f"It is {names[match.turn.seat]}'s turn." if match.turn else "The game is over."
    yield f"The table after entry {seq}. {state}"
    if lay_out := match.game.notation.lay_out:
        yield from lay_out(match.table, names)
    else:
        for seat, name in enumerate(names):
            yield f"{name} sees {narration.as_json(match.game.view(match.table, seat))}"


def _undoers(entries: Sequence[Entry]) -> dict[int, int]:
    return {seq: entry["seq"] for entry in entries for seq in undone_by(entry)}


def _departures(entries: Sequence[Entry]) -> dict[int, int]:
    """For each seat that was left, the last entry in which it was."""
    return {
        event["seat"]: entry["seq"]
        for entry in entries
        for event in entry["events"]
        if event["type"] == "seat_left"
    }


def _names_at(seq: int, names: Names, departures: dict[int, int]) -> Names:
    """A record names only the last to hold each seat."""
    return [
        "Someone" if seq <= departures.get(seat, 0) else name for seat, name in enumerate(names)
    ]


def _tell(
    entry: Entry,
    before: Match | None,
    names: Names,
    undoers: dict[int, int],
    reason: str | None = None,
) -> Iterator[str]:
    undoer = undoers.get(entry["seq"])
    note = f", undone by entry {undoer}" if undoer else ""
    yield f"{entry['seq']:>5}  {entry['at']}, by {entry['by']}{note}"
    margin = f"{_MARGIN}[undone] " if undoer else _MARGIN
    if reason:
        yield f"{margin}(The bot's reason: {reason})"
    if before:
        game, table = before.game, before.table.copy()
    else:
        setup = Setup.recorded_in(creation_in(entry))
        game, table = setup.game, setup.game.new_table(setup.options, len(setup.seats))
    for event in entry["events"]:
        game.evolve(table, event)
        lines = game.notation.tell(event, table, names)
        if lines is None:
            lines = narration.tell(event, entry["seat"], names, entry["by"])
        for line in lines:
            yield margin + line
