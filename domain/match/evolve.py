"""The fold: from a log to a match."""

from collections.abc import Iterable
from typing import Literal

from cardledger.domain.events import GameCreated, Result, TurnStarted
from cardledger.domain.game import MATCH_EVENTS
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.state import Match, Seat, Takeback, Turn
from cardledger.domain.shapes import Entry, Event

_SHARED_EVENTS = frozenset((*MATCH_EVENTS, "reshuffled"))


def fold(entries: Iterable[Entry], onto: Match | None = None) -> Match:
    """The match after `entries`, which start the log or follow `onto`. `onto` is left as it was.

    The result is the same whether undone entries are among them or have been cut out.
    """
    match = onto.copy() if onto else None
    for entry in entries:
        match = match or _created(entry)
        apply(match, entry)
    if match is None:
        raise ValueError("A log has at least one entry.")
    return match


def apply(match: Match, entry: Entry) -> None:
    """Evolve `match` in place."""
    game, move = match.setup.game, entry["move"]
    if move is not None:
        match.moved_at = entry["at"]
        if game.can_take_back(entry) and not _has(entry, "reshuffled"):
            timed_out = _has(entry, "timed_out")
            match.takebacks += (Takeback(entry["seq"], match.table.copy(), timed_out),)
        elif move["type"] not in ("undo", "resign"):
            match.takebacks = ()
    elif match.version:
        match.asides += 1
    if match.turn and entry["seat"] != match.turn.seat:
        match.turn = match.turn._replace(others=match.turn.others + 1)
    for event in entry["events"]:
        if event["type"] in _SHARED_EVENTS:
            _evolve(match, event, entry)
        game.evolve(match.table, event)
    match.trailing_returns = match.trailing_returns + 1 if returns_time(entry) else 0
    match.version = entry["seq"]
    match.head = entry["hash"]
    match.updated_at = entry["at"]


def undone_by(entry: Entry) -> list[int]:
    """The seqs that an entry takes out of the log."""
    return [seq for event in entry["events"] if event["type"] == "undone" for seq in event["seqs"]]


def returns_time(entry: Entry) -> bool:
    return entry["move"] is None and _has(entry, "time_returned")


def creation_in(entry: Entry) -> GameCreated:
    event = entry["events"][0]
    if event["type"] != "game_created":
        raise ValueError("A log starts by creating its game.")
    return event


def _has(entry: Entry, kind: Literal["reshuffled", "timed_out", "time_returned"]) -> bool:
    return any(event["type"] == kind for event in entry["events"])


def _created(entry: Entry) -> Match:
    event = creation_in(entry)
    setup = Setup.recorded_in(event)
    return Match(
        id=event["id"],
        setup=setup,
        commitment=event["commitment"],
        created_at=entry["at"],
        seats=[Seat(seat["kind"], seat.get("level")) for seat in setup.seats],
        table=setup.game.new_table(setup.options, len(setup.seats)),
    )


def _evolve(match: Match, event: Event, entry: Entry) -> None:
    """What an event means to every game. The game's own `evolve` sees it next."""
    seats = match.seats
    match event["type"]:
        case "turn_started":
            _start_turn(match, event, entry)
        case "dealt":
            match.status = "playing"
            match.moved_at = entry["at"]
        case "reshuffled":
            match.reshuffles += 1
        case "seat_joined":
            seats[event["seat"]] = seats[event["seat"]]._replace(
                kind="human", entropy=event["entropy"]
            )
        case "seat_left":
            seats[event["seat"]] = Seat("open", times_left=seats[event["seat"]].times_left + 1)
        case "bot_seated":
            seats[event["seat"]] = seats[event["seat"]]._replace(kind="bot", level=event["level"])
        case "resigned":
            seats[event["seat"]] = seats[event["seat"]]._replace(
                resigned=True, resigned_by_timeouts=entry["by"] == "timeout"
            )
        case "timed_out":
            _time_out(match, event["seat"])
        case "time_returned":
            _return_time(match, event["ms"], entry["at"])
        case "undone":
            _undo(match, event["seqs"])
        case "game_finished":
            match.status, match.turn, match.takebacks = "finished", None, ()
            match.result = Result(
                winners=event["winners"], scores=event["scores"], reason=event["reason"]
            )


def _start_turn(match: Match, event: TurnStarted, entry: Entry) -> None:
    last = match.turn
    if last and not last.timed_out and match.seats[last.seat].timeouts_in_a_row:
        match.seats[last.seat] = match.seats[last.seat]._replace(timeouts_in_a_row=0)
    match.turn = Turn(
        event["seat"],
        entry["seq"],
        entry["at"],
        timed_out=last is not None and last.follows_timeout and "resumed" in event,
        follows_timeout=last is not None and last.timed_out,
    )
    match.takebacks = ()


def _time_out(match: Match, number: int) -> None:
    # An undo may repeat the event, and a turn counts once.
    if match.turn and not match.turn.timed_out:
        seat = match.seats[number]
        match.seats[number] = seat._replace(timeouts_in_a_row=seat.timeouts_in_a_row + 1)
        match.turn = match.turn._replace(timed_out=True)


def _return_time(match: Match, ms: int, at: str) -> None:
    if turn := match.turn:
        match.turn = turn._replace(
            returned_ms=turn.returned_ms + ms, returns=turn.returns + 1, returned_at=at
        )


def _undo(match: Match, seqs: list[int]) -> None:
    # A replay of the truncated log never met these moves, and finds nothing to take back.
    for index, takeback in enumerate(match.takebacks):
        if takeback.seq in seqs:
            match.table = takeback.table.copy()
            match.takebacks = match.takebacks[:index]
            return
