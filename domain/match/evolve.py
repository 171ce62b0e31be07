"""The fold: from a log to a match."""

from collections.abc import Iterable

from cardledger.domain.match.setup import Setup
from cardledger.domain.match.state import Match, Seat, Takeback, Turn
from cardledger.domain.shapes import Entry, Event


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
        if game.can_take_back(entry):
            timed_out = any(event["type"] == "timed_out" for event in entry["events"])
            match.takebacks += (Takeback(entry["seq"], match.table.copy(), timed_out),)
        elif move["type"] not in ("undo", "resign"):
            match.takebacks = ()
    for event in entry["events"]:
        if handler := _HANDLERS.get(event["type"]):
            handler(match, event, entry)
        game.evolve(match.table, event)
    match.version = entry["seq"]
    match.head = entry["hash"]
    match.updated_at = entry["at"]


def undone_by(entry: Entry) -> list[int]:
    """The seqs that an entry takes out of the log."""
    return [seq for event in entry["events"] if event["type"] == "undone" for seq in event["seqs"]]


def _created(entry: Entry) -> Match:
    event = entry["events"][0]
    setup = Setup.recorded_in(event)
    return Match(
        id=event["id"],
        setup=setup,
        commitment=event["commitment"],
        created_at=entry["at"],
        seats=[Seat(seat["kind"], seat.get("level")) for seat in setup.seats],
        table=setup.game.new_table(setup.options, len(setup.seats)),
    )


def _seat_joined(match: Match, event: Event, _entry: Entry) -> None:
    match.seats[event["seat"]] = Seat("human", entropy=event["entropy"])


def _bot_seated(match: Match, event: Event, _entry: Entry) -> None:
    match.seats[event["seat"]] = Seat("bot", event["level"])


def _dealt(match: Match, _event: Event, entry: Entry) -> None:
    match.status = "playing"
    match.moved_at = entry["at"]


def _turn_started(match: Match, event: Event, entry: Entry) -> None:
    last = match.turn
    if last and not last.timed_out and match.seats[last.seat].timeouts_in_a_row:
        match.seats[last.seat] = match.seats[last.seat]._replace(timeouts_in_a_row=0)
    match.turn = Turn(event["seat"], entry["seq"], entry["at"])
    match.takebacks = ()


def _timed_out(match: Match, event: Event, _entry: Entry) -> None:
    # An undo may repeat the event, and a turn counts once.
    if match.turn and not match.turn.timed_out:
        seat = match.seats[event["seat"]]
        match.seats[event["seat"]] = seat._replace(timeouts_in_a_row=seat.timeouts_in_a_row + 1)
        match.turn = match.turn._replace(timed_out=True)


def _time_returned(match: Match, event: Event, entry: Entry) -> None:
    if turn := match.turn:
        match.turn = turn._replace(
            returned_ms=turn.returned_ms + event["ms"],
            returns=turn.returns + 1,
            returned_at=entry["at"],
        )


def _resigned(match: Match, event: Event, _entry: Entry) -> None:
    match.seats[event["seat"]] = match.seats[event["seat"]]._replace(resigned=True)


def _undone(match: Match, event: Event, _entry: Entry) -> None:
    # A replay of the truncated log never met these moves, and finds nothing to take back.
    for index, takeback in enumerate(match.takebacks):
        if takeback.seq in event["seqs"]:
            match.table = takeback.table.copy()
            match.takebacks = match.takebacks[:index]
            return


def _game_finished(match: Match, event: Event, _entry: Entry) -> None:
    match.status = "finished"
    match.turn = None
    match.takebacks = ()
    match.result = {name: event[name] for name in ("winners", "scores", "reason")}


_HANDLERS = {
    "seat_joined": _seat_joined,
    "bot_seated": _bot_seated,
    "dealt": _dealt,
    "turn_started": _turn_started,
    "timed_out": _timed_out,
    "time_returned": _time_returned,
    "resigned": _resigned,
    "undone": _undone,
    "game_finished": _game_finished,
}
