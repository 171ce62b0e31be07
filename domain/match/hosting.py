"""Decisions about a match that are not moves: creating, seating and calling it off."""

from collections.abc import Sequence
from typing import Literal

from cardledger.domain.events import GameCreated
from cardledger.domain.match.decision import Decision, game_finished, new_draft, require_unfinished
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.state import Match
from cardledger.domain.refusal import InvalidRequest, Refusal
from cardledger.domain.shapes import Event
from cardledger.domain.shuffle import commitment_to
from cardledger.domain.times import parse_time

# A shorter outage is no worse than a slow connection, and is not given back.
SHORTEST_RETURN_MS = 5000


def create(game_id: str, setup: Setup, seed: bytes) -> Decision:
    created: GameCreated = {
        "type": "game_created",
        "id": game_id,
        "game": setup.game.name,
        "rules_version": setup.game.rules_version,
        "options": setup.options,
        "seats": list(setup.seats),
        "turn_seconds": setup.turn_seconds,
        "stacked_decks": [list(top) for top in setup.stacked_decks],
        "commitment": commitment_to(seed),
    }
    # Left out otherwise, as in the logs from before there was a choice.
    if setup.on_timeout == "stand_in":
        created["on_timeout"] = "stand_in"
    events: list[Event] = [created]
    if all(seat["kind"] != "open" for seat in setup.seats):
        events += _first_deal(setup, seed, [""] * len(setup.seats))
    return Decision(events)


def join(match: Match, seed: bytes, seat: int | None = None, entropy: str = "") -> Decision:
    """Take `seat`, or the lowest open one. The last to join brings the deal."""
    open_seats = _open_seats(match)
    if seat is None:
        seat = open_seats[0]
    require_seat(match, seat)
    if seat not in open_seats:
        raise Refusal("game_full", f"Seat {seat} is taken.")
    _require_text(entropy)
    events: list[Event] = [{"type": "seat_joined", "seat": seat, "entropy": entropy}]
    if open_seats == [seat]:
        entropies = [other.entropy for other in match.seats]
        entropies[seat] = entropy
        events += _first_deal(match.setup, seed, entropies)
    return Decision(events, "player", seat)


def leave(match: Match, seat: int, *, removed: bool = False) -> Decision:
    """Open a person's seat again. Only before the deal, so they have seen none of its cards."""
    require_waiting(match)
    require_seat(match, seat)
    if match.seats[seat].kind != "human":
        raise InvalidRequest(("seat",), f"No person sits in seat {seat}.")
    events: list[Event] = [{"type": "seat_left", "seat": seat, "removed": removed}]
    return Decision(events) if removed else Decision(events, "player", seat)


def start_with_bots(match: Match, seed: bytes, level: str = "normal") -> Decision:
    seated: list[Event] = [
        {"type": "bot_seated", "seat": seat, "level": level} for seat in _open_seats(match)
    ]
    return Decision(seated + _first_deal(match.setup, seed, [s.entropy for s in match.seats]))


def announce_token(match: Match, seat: int, *, revoked: bool) -> Decision:
    """Tell the table that one more token can now see a seat's cards."""
    require_unfinished(match)
    require_seat(match, seat)
    return Decision([{"type": "token_issued", "seat": seat, "revoked": revoked}])


def return_time(match: Match, ms: int, now: int) -> Decision:
    """Give the person on turn back the time in which nobody could move."""
    turn = match.turn
    if turn is None or match.deadline is None or match.turn_is_forfeit:
        raise Refusal("not_your_turn", "No person's clock is running.")
    spent = now - parse_time(turn.at) - turn.returned_ms
    if not SHORTEST_RETURN_MS < ms <= spent:
        raise InvalidRequest(
            ("ms",),
            f"Time is returned only when over {SHORTEST_RETURN_MS} ms were lost, "
            f"and this turn has used {spent}, so it can't be {ms}.",
        )
    return Decision([{"type": "time_returned", "seat": turn.seat, "ms": ms}])


def call_off(match: Match, reason: Literal["aborted", "abandoned"]) -> Decision:
    """End the game with no winner, as `aborted` or `abandoned`."""
    require_unfinished(match)
    return Decision([game_finished(reason, match.game.scores(match.table), contenders=())])


def require_waiting(match: Match) -> None:
    if match.moved_at:
        raise Refusal("game_already_started", "The cards have been dealt, so the seats are fixed.")
    require_unfinished(match)


def require_seat(match: Match, seat: int) -> None:
    if type(seat) is not int or seat not in range(len(match.seats)):
        last = len(match.seats) - 1
        raise InvalidRequest(("seat",), f"There is no seat {seat!r}. The seats are 0 to {last}.")


def _require_text(entropy: str) -> None:
    try:
        entropy.encode()
    except UnicodeEncodeError:
        raise InvalidRequest(("entropy",), "The entropy holds half of a surrogate pair.") from None


def _open_seats(match: Match) -> list[int]:
    require_unfinished(match)
    if not match.open_seats:
        raise Refusal("game_full", "Every seat is taken, and the game has begun.")
    return match.open_seats


def _first_deal(setup: Setup, seed: bytes, entropies: Sequence[str]) -> list[Event]:
    table = setup.game.new_table(setup.options, len(setup.seats))
    draft = new_draft(setup, table, seed, entropies)
    setup.game.start(draft)
    return draft.events
