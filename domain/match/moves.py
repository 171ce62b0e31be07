"""Deciding a move: whose turn it is, undo, resigning and timeouts. The rest is the game's."""

from typing import Literal, cast

from cardledger.domain.game import Game
from cardledger.domain.match.decision import Decision, game_finished, new_draft, require_unfinished
from cardledger.domain.match.state import Match, Turn
from cardledger.domain.refusal import InvalidRequest, Refusal
from cardledger.domain.shapes import By, Event, Json, Move, ResignMove, UndoMove

TIMEOUTS_TO_RESIGN = 3
RESIGN: ResignMove = {"type": "resign"}
UNDO: UndoMove = {"type": "undo"}


def decide(match: Match, seed: bytes, seat: int, move: Move, by: By = "player") -> Decision:
    """The events of a move made `by` a player, a bot or a timeout. Raises a Refusal otherwise."""
    if move["type"] == "resign":
        turn = _require_in_play(match, seat, by)
    else:
        turn = require_turn(match, seat, by)
    events: list[Event] = []
    if by == "timeout" and not turn.timed_out:
        events.append({"type": "timed_out", "seat": seat})
    if move["type"] == "resign":
        events += _resign(match, seat)
    elif move["type"] == "undo":
        events += _undo(match, seat, move.get("scope", "turn"))
    else:
        events += _play(match, seed, seat, move)
    return Decision(events, by, seat, move)


def require_version(match: Match, request: Json) -> Move:
    """The move in a well-formed request, if the game is at any version that it expects."""
    move = request.copy()
    expected = move.pop("expected_version", match.version)
    # Returned time changes nothing that a move is chosen by, and a retry may cross an outage.
    if expected not in range(match.version - match.trailing_returns, match.version + 1):
        raise Refusal(
            "version_conflict",
            f"The game is at version {match.version}, not {expected}. Look again before moving.",
        )
    return cast(Move, move)


def require_move(game: Game, move: object) -> Move:
    """`decide` trusts the shape of its move, so a caller with no schema checks it here."""
    if not game.has_move(move):
        raise InvalidRequest((), f"That is not a well-formed move of {game.title}.")
    return cast(Move, move)


def require_turn(match: Match, seat: int, by: By = "player") -> Turn:
    turn = _require_in_play(match, seat, by)
    if seat != turn.seat:
        raise Refusal("not_your_turn", f"It is seat {turn.seat}'s turn.")
    if by == "player" and match.turn_is_forfeit:
        raise Refusal("not_your_turn", "Your turn ran out, and is being played for you.")
    return turn


def is_overdue(match: Match, now: int) -> bool:
    """Whether a timeout may play for the person on turn."""
    deadline = match.deadline
    return match.turn_is_forfeit or (deadline is not None and now >= deadline)


def timeout_resigns(match: Match) -> bool:
    """Whether running out of time now would be one time too many for the seat on turn."""
    turn = require_playing(match)
    if match.setup.on_timeout == "stand_in":
        return False
    earlier = match.seats[turn.seat].timeouts_in_a_row
    return not turn.timed_out and earlier + 1 >= TIMEOUTS_TO_RESIGN


def forced_move(match: Match, by: By) -> Move | None:
    """The move that the game lays down for a turn that runs out, even if that resigned its seat."""
    turn = require_playing(match)
    has_run_out = by == "timeout" or turn.timed_out
    return match.game.timeout_move(match.table, turn.seat) if has_run_out else None


def _require_in_play(match: Match, seat: int, by: By) -> Turn:
    turn = require_playing(match)
    if by == "player" and match.seats[seat].resigned:
        act = "forfeited on time" if match.seats[seat].resigned_by_timeouts else "resigned"
        raise Refusal("forbidden", f"You have {act}, and can only watch.")
    return turn


def require_playing(match: Match) -> Turn:
    if match.turn is None:
        require_unfinished(match)
        raise Refusal("game_not_started", "The game is still waiting for players.")
    return match.turn


def _play(match: Match, seed: bytes, seat: int, move: Move) -> list[Event]:
    entropies = [other.entropy for other in match.seats]
    draft = new_draft(match.setup, match.table, seed, entropies, match.reshuffles)
    match.game.decide(draft, seat, move)
    if draft.end_reason is None:
        return draft.events
    scores = match.game.scores(draft.table)
    return [*draft.events, game_finished(draft.end_reason, scores, _contenders(match))]


def _undo(match: Match, seat: int, scope: Literal["turn", "move"]) -> list[Event]:
    if not match.takebacks:
        raise Refusal("nothing_to_undo", "There is no move of this turn that you can take back.")
    takebacks = match.takebacks[-1:] if scope == "move" else match.takebacks
    undone: Event = {"type": "undone", "seqs": [takeback.seq for takeback in takebacks]}
    # A timeout can't be taken back, so it is said again if its entry leaves the log.
    if any(takeback.timed_out for takeback in takebacks):
        return [{"type": "timed_out", "seat": seat}, undone]
    return [undone]


def _resign(match: Match, seat: int) -> list[Event]:
    events: list[Event] = [{"type": "resigned", "seat": seat}]
    others = [other for other in _contenders(match) if other != seat]
    if _is_uncontested(match, others):
        scores = match.game.scores(match.table)
        events.append(
            {"type": "game_finished", "winners": others, "scores": scores, "reason": "resigned"}
        )
    return events


def _is_uncontested(match: Match, staying: list[int]) -> bool:
    if not staying:
        return True
    if not match.game.match_rules.last_side_wins:
        return len(match.seats) == 2
    # Where everyone plays on one side, a resignation leaves nobody beaten.
    sides = match.setup.sides
    return len(sides) > 1 and any(set(staying) <= set(side) for side in sides)


def _contenders(match: Match) -> list[int]:
    return [number for number, seat in enumerate(match.seats) if not seat.resigned]
