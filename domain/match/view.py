"""What one seat may know of a match and its log. A spectator's seat is None."""

from collections.abc import Callable, Sequence
from typing import cast, overload

from cardledger.domain.game import Game
from cardledger.domain.match.moves import UNDO
from cardledger.domain.match.state import Match, Seat
from cardledger.domain.shapes import (
    Entry,
    GamesOwn,
    Json,
    SeatView,
    Summary,
    TurnView,
    UndoMove,
    View,
)
from cardledger.domain.times import format_time
from cardledger.domain.visibility import redact


def summary(match: Match) -> Summary:
    """The public outline of a match, without its table."""
    deadline, is_timed = match.deadline, match.setup.turn_seconds is not None
    return {
        "id": match.id,
        "game": match.setup.game.name,
        "status": match.status,
        "version": match.version,
        "seats": [_seat_view(seat, is_timed) for seat in match.seats],
        "turn": match.turn.seat if match.turn else None,
        "deadline": None if deadline is None else format_time(deadline),
        "created_at": match.created_at,
        "updated_at": match.updated_at,
        "result": match.result,
    }


def view(match: Match, seat: int | None, *, standing_in: bool = False) -> View:
    """`standing_in` is for the bot that plays out a forfeit turn, which its player may not."""
    own = own_part(match, seat, standing_in=standing_in)
    return cast(View, {**summary(match), **public_part(match), **own})


def public_part(match: Match) -> Json:
    """What every view adds to the summary."""
    return {
        "head": match.head,
        "commitment": match.commitment,
        "stacked": any(match.setup.stacked_decks),
        "options": match.setup.options,
        "turn_seconds": match.setup.turn_seconds,
    }


def own_part(match: Match, seat: int | None, *, standing_in: bool = False) -> Json:
    """The fields of a view that differ between seats."""
    moves = legal_moves(match, seat)
    return {
        "you": seat,
        "table": match.setup.game.view(match.table, seat) if match.moved_at else None,
        "legal_moves": [] if moves and not standing_in and match.turn_is_forfeit else moves,
    }


def turn_view(match: Match, seat: int) -> TurnView:
    """The view for a bot that plays the seat on turn."""
    return cast(TurnView, view(match, seat, standing_in=True))


def legal_moves(match: Match, seat: int | None) -> list[GamesOwn | UndoMove]:
    if match.turn is None or seat != match.turn.seat:
        return []
    moves = match.setup.game.legal_moves(match.table, match.turn.seat)
    return [*moves, UNDO.copy()] if match.takebacks else moves


def redact_entry(game: Game, entry: Entry, seat: int | None) -> Entry:
    visibility = game.visibility
    shown: Entry = {
        "seq": entry["seq"],
        "at": entry["at"],
        "seat": entry["seat"],
        "by": entry["by"],
        "move": entry["move"],
        "events": [redact(event, seat, visibility) for event in entry["events"]],
        "hash": entry["hash"],
    }
    if "bot" in entry:
        shown["bot"] = entry["bot"]
    return shown


class SeatLog(Sequence[Entry]):
    """One seat's log, redacted as it is read, so that a bot pays only for what it looks at."""

    def __init__(self, game: Game, entries: Sequence[Entry], seat: int) -> None:
        self._length = len(entries)
        self._read: Callable[[int], Entry] = lambda index: redact_entry(game, entries[index], seat)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Entry: ...

    @overload
    def __getitem__(self, index: slice) -> list[Entry]: ...

    def __getitem__(self, index: int | slice) -> Entry | list[Entry]:
        chosen = range(self._length)[index]
        return self._read(chosen) if isinstance(chosen, int) else list(map(self._read, chosen))


def _seat_view(seat: Seat, is_timed: bool) -> SeatView:
    shown: SeatView = {"kind": seat.kind}
    if seat.level:
        shown["level"] = seat.level
    if seat.resigned:
        shown["resigned"] = True
    if seat.resigned_by_timeouts:
        shown["timed_out"] = True
    if is_timed or seat.timeouts_in_a_row:
        shown["timeouts_in_a_row"] = seat.timeouts_in_a_row
    return shown
