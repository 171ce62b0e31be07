"""Deciding a recorded entry again, from nothing but what was asked for in it.

The deciders trust their input, so every value is checked here before it reaches them.
"""

from typing import Any

from cardledger.domain.events import SeatSetup
from cardledger.domain.game import MATCH_EVENTS
from cardledger.domain.games import GAMES, UnknownRules
from cardledger.domain.ledger.faults import Forgery, Unreadable, quoted
from cardledger.domain.match import hosting, moves
from cardledger.domain.match.decision import Decision
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.state import Match
from cardledger.domain.plugins import NAME
from cardledger.domain.shapes import Entry, Json, Move
from cardledger.domain.times import parse_time


def first_event(entry: Entry) -> Json:
    """As it was recorded, so its fields are still to be checked."""
    events: Any = entry["events"]
    if not (isinstance(events, list) and events and type(events[0]) is dict):
        raise Forgery("It has no events.")
    return events[0]


def redecide_creation(created: Json, seed: bytes) -> Decision:
    name, version = _field(created, "game"), _field(created, "rules_version")
    if name not in GAMES:
        raise Unreadable(
            f"The game {quoted(name)} is unknown. A plug-in or a newer cardledger may have it."
        )
    if version > (known := GAMES[name].rules_version):
        raise Unreadable(
            f"Its rules_version is {version}, and this cardledger knows up to {known}. Upgrade it."
        )
    seats = _field(created, "seats")
    if version < 1 or not all(map(_is_seat, seats)):
        wrong = "rules_version" if version < 1 else "seats"
        raise Forgery(f"Its {wrong} can't be {quoted(created[wrong])}.")
    try:
        setup = Setup.of(
            name,
            seats,
            options=_field(created, "options"),
            turn_seconds=_field(created, "turn_seconds"),
            stacked_decks=_field(created, "stacked_decks"),
            rules_version=version,
            on_timeout=_field(created, "on_timeout") if "on_timeout" in created else "resign",
        )
    except UnknownRules as unknown:
        raise Unreadable(f"It can't be judged: {unknown}.") from None
    return hosting.create(_field(created, "id"), setup, seed)


def redecide(match: Match, seed: bytes, entry: Entry) -> Decision:
    """What the service would have written in `entry`'s place. Raises a Forgery or a Refusal."""
    if entry["move"] is not None:
        return _move(match, seed, entry, entry["move"])
    # An entry without a move is known by its first event.
    event = first_event(entry)
    match event.get("type"):
        case "seat_joined":
            return hosting.join(match, seed, _field(event, "seat"), _field(event, "entropy"))
        case "seat_left":
            return hosting.leave(match, _field(event, "seat"), removed=_field(event, "removed"))
        case "bot_seated":
            return _start_with_bots(match, seed, _field(event, "level"))
        case "token_issued":
            return _announce_token(match, _field(event, "seat"), _field(event, "revoked"))
        case "time_returned":
            return hosting.return_time(match, _field(event, "ms"), parse_time(entry["at"]))
        case "game_finished" if event.get("reason") in ("aborted", "abandoned"):
            return hosting.call_off(match, event["reason"])
        case "game_finished":
            raise Forgery(
                f"It has no move, so it can't end the game as {quoted(event.get('reason'))}."
            )
    raise Forgery(f"It has no move, and its first event is {quoted(event.get('type'))}.")


def _move(match: Match, seed: bytes, entry: Entry, move: Move) -> Decision:
    seat, by = entry["seat"], entry["by"]
    if type(seat) is not int:
        raise Forgery(f"Its seat can't be {quoted(seat)}.")
    hosting.require_seat(match, seat)
    if not match.game.has_move(move):
        raise Forgery(f"{quoted(move)} is not a move of {match.game.title}.")
    _require_mover(match, seat, by, move, entry["at"])
    try:
        return moves.decide(match, seed, seat, move, by)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        if match.game.notation.moves is not None:
            raise
        raise Forgery(f"The rules can't read the move {quoted(move)}.") from error


def _require_mover(match: Match, seat: int, by: object, move: Move, at: str) -> None:
    if by not in ("player", "bot", "timeout"):
        raise Forgery(f"A move can't be made by {quoted(by)}.")
    if match.turn is None:
        raise Forgery("It is a move, but the cards have not been dealt.")
    if (by == "bot") != bool(match.seats[seat].bot_level):
        mover = "a person" if by == "bot" else "a bot"
        raise Forgery(f"It is by {quoted(by)}, but seat {seat} is played by {mover}.")
    resigns = move["type"] == "resign"
    if by == "bot" and resigns:
        raise Forgery("A bot never resigns.")
    if by == "timeout":
        if seat != match.turn.seat or not moves.is_overdue(match, parse_time(at)):
            raise Forgery(f"It is a timeout, but seat {seat} had not run out of time.")
        if resigns and match.setup.on_timeout == "stand_in":
            raise Forgery("In a game with stand-ins, a timeout never resigns a seat.")
        if resigns != moves.timeout_resigns(match):
            raise Forgery("A timeout resigns a seat when it is the third in a row, and only then.")
    if not resigns and (forced := moves.forced_move(match, by)) not in (None, move):
        raise Forgery(f"It follows a timeout, after which the move is always {quoted(forced)}.")


def _is_seat(seat: SeatSetup) -> bool:
    # Any name will do for a level, since its plug-in need not be installed to check a record.
    return bool(NAME.fullmatch(seat.get("level", ""))) if seat["kind"] == "bot" else len(seat) == 1


def _start_with_bots(match: Match, seed: bytes, level: str) -> Decision:
    if not NAME.fullmatch(level):
        raise Forgery(f"Its level can't be {quoted(level)}.")
    return hosting.start_with_bots(match, seed, level)


def _announce_token(match: Match, seat: int, revoked: bool) -> Decision:
    decision = hosting.announce_token(match, seat, revoked=revoked)
    if match.seats[seat].kind != "human":
        raise Forgery(f"It issues a token for seat {seat}, where no person sits.")
    return decision


def _field(event: Json, name: str) -> Any:
    """A field of a recorded event, if it is what the event's declaration says."""
    if name not in event:
        raise Forgery(f"Its {name} is missing.")
    if not MATCH_EVENTS[event["type"]].fields[name].values.allows(event[name]):
        raise Forgery(f"Its {name} can't be {quoted(event[name])}.")
    return event[name]
