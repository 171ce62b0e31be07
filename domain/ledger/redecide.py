"""Deciding a recorded entry again, from nothing but what was asked for in it.

The deciders trust their input, so every value is checked here before it reaches them.
"""

from collections.abc import Callable
from typing import Any

from cardledger.domain.checks import (
    Check,
    is_card,
    is_object,
    is_text,
    is_whole,
    list_of,
    object_of,
    one_of,
    or_null,
)
from cardledger.domain.game import LEVELS
from cardledger.domain.games import GAMES
from cardledger.domain.ledger.faults import Forgery, Unreadable, quoted
from cardledger.domain.match import hosting, moves
from cardledger.domain.match.decision import Decision
from cardledger.domain.match.setup import LONGEST_TURN_SECONDS, Setup
from cardledger.domain.match.state import Match
from cardledger.domain.options import Between, Flag
from cardledger.domain.shapes import Entry, Event, Json, Move
from cardledger.domain.times import parse_time

_is_level = one_of(LEVELS)
_is_person = object_of({"kind": one_of(("human", "open"))})
_is_bot = object_of({"kind": one_of(("bot",)), "level": _is_level})
_are_seats = list_of(lambda seat: _is_person(seat) or _is_bot(seat))
_is_turn_limit = or_null(Between(1, LONGEST_TURN_SECONDS).allows)
_is_call_off = one_of(("aborted", "abandoned"))

_MATCH_MOVES = {
    "resign": object_of({"type": is_text}),
    "undo": object_of({"type": is_text}, {"scope": one_of(("turn", "move"))}),
}


def first_event(entry: Entry) -> Event:
    events = entry["events"]
    if not (isinstance(events, list) and events and is_object(events[0])):
        raise Forgery("It has no events.")
    event: Event = events[0]
    return event


def redecide_creation(created: Event, seed: bytes) -> Decision:
    name = _field(created, "game", is_text)
    if name not in GAMES:
        raise Unreadable(f"The game {quoted(name)} is unknown. A newer cardledger may have it.")
    version, known = _field(created, "rules_version", is_whole), GAMES[name].rules_version
    if version > known:
        raise Unreadable(
            f"Its rules_version is {version}, and this cardledger knows up to {known}. Upgrade it."
        )
    setup = Setup.of(
        name,
        _field(created, "seats", _are_seats),
        options=_field(created, "options", is_object),
        turn_seconds=_field(created, "turn_seconds", _is_turn_limit),
        stacked_decks=_field(created, "stacked_decks", list_of(list_of(is_card))),
    )
    return hosting.create(_field(created, "id", is_text), setup, seed)


def redecide(match: Match, seed: bytes, entry: Entry) -> Decision:
    """What the service would have written in `entry`'s place. Raises a Forgery or a Refusal."""
    if entry["move"] is not None:
        return _move(match, seed, entry)
    event = first_event(entry)
    if event.get("type") == "time_returned":
        return hosting.return_time(match, _field(event, "ms", is_whole), parse_time(entry["at"]))
    if not (is_text(event.get("type")) and event["type"] in _HOSTING):
        raise Forgery(f"It has no move, and its first event is {quoted(event.get('type'))}.")
    return _HOSTING[event["type"]](match, seed, event)


def _move(match: Match, seed: bytes, entry: Entry) -> Decision:
    seat, by, move = _field(entry, "seat", is_whole), entry["by"], entry["move"]
    hosting.require_seat(match, seat)
    if not _is_move(match, move):
        raise Forgery(f"{quoted(move)} is not a move of {match.game.title}.")
    _require_mover(match, seat, by, move, entry["at"])
    try:
        return moves.decide(match, seed, seat, move, by)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        if match.game.notation.moves is not None:
            raise
        raise Forgery(f"The rules can't read the move {quoted(move)}.") from error


def _is_move(match: Match, move: Any) -> bool:
    if type(move) is not dict or type(kind := move.get("type")) is not str:
        return False
    if kind in _MATCH_MOVES:
        return _MATCH_MOVES[kind](move)
    shapes = match.game.notation.moves
    return shapes is None or (kind in shapes and shapes[kind](move))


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
    if by != "timeout":
        return
    if seat != match.turn.seat or not moves.is_overdue(match, parse_time(at)):
        raise Forgery(f"It is a timeout, but seat {seat} had not run out of time.")
    if resigns != moves.timeout_resigns(match):
        raise Forgery("A timeout resigns a seat when it is the third in a row, and only then.")


def _join(match: Match, seed: bytes, event: Event) -> Decision:
    seat, entropy = _field(event, "seat", is_whole), _field(event, "entropy", is_text)
    return hosting.join(match, seed, seat, entropy)


def _start_with_bots(match: Match, seed: bytes, event: Event) -> Decision:
    return hosting.start_with_bots(match, seed, _field(event, "level", _is_level))


def _announce_token(match: Match, _seed: bytes, event: Event) -> Decision:
    seat, revoked = _field(event, "seat", is_whole), _field(event, "revoked", Flag().allows)
    decision = hosting.announce_token(match, seat, revoked=revoked)
    if match.seats[seat].kind != "human":
        raise Forgery(f"It issues a token for seat {seat}, where no person sits.")
    return decision


def _call_off(match: Match, _seed: bytes, event: Event) -> Decision:
    if not _is_call_off(reason := event.get("reason")):
        raise Forgery(f"It has no move, so it can't end the game as {quoted(reason)}.")
    return hosting.call_off(match, event["reason"])


def _field(holder: Json, name: str, check: Check) -> Any:
    if name not in holder:
        raise Forgery(f"Its {name} is missing.")
    if not check(holder[name]):
        raise Forgery(f"Its {name} can't be {quoted(holder[name])}.")
    return holder[name]


# An entry without a move is known by its first event.
_HOSTING: dict[str, Callable[[Match, bytes, Event], Decision]] = {
    "seat_joined": _join,
    "bot_seated": _start_with_bots,
    "token_issued": _announce_token,
    "game_finished": _call_off,
}
