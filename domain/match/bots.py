"""Asking a bot for a move, without letting it see a hidden card or stop the game."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cardledger.domain.dice import Dice, dice_for
from cardledger.domain.match.decision import BotDecision, Decision
from cardledger.domain.match.moves import (
    RESIGN,
    decide,
    forced_move,
    require_move,
    require_playing,
    timeout_resigns,
)
from cardledger.domain.match.state import Match
from cardledger.domain.match.view import SeatLog, legal_moves, turn_view
from cardledger.domain.notation import Names
from cardledger.domain.opponents import Choice, Reason, as_opponent
from cardledger.domain.shapes import BotMark, By, Entry, Move
from cardledger.domain.shuffle import shuffle_key


class BotMove(NamedTuple):
    decision: Decision
    # Why the strategy's own move was not used. The caller logs and counts it.
    failure: Exception | None = None


class Advice(NamedTuple):
    move: Move
    # None from a bot that gives no reasons.
    reason: str | None
    # As in a BotMove. If only the reason failed, the move is still the bot's.
    failure: Exception | None = None


def bot_move(
    match: Match,
    seed: bytes,
    log: Sequence[Entry],
    level: str,
    rng: Random | None = None,
    by: By = "bot",
) -> BotMove:
    """Decide a move for the seat on turn. `log` is the game's whole log, without undone entries.

    With no `rng` the move can be worked out again from the record, so it names the bot's version.
    """
    if match.turn is None:
        raise ValueError("Nobody is on turn.")
    seat = match.turn.seat
    if dictated := dictated_move(match, by):
        return BotMove(decide(match, seed, seat, dictated, by))
    try:
        decision, failure = _own_choice(match, seed, log, level, rng, by)[0], None
    except Exception as error:
        decision, failure = decide(match, seed, seat, fallback_move(match, seed, rng), by), error
    version = None if rng else version_of(match, level)
    if version is None:
        return BotMove(decision, failure)
    mark: BotMark = {"version": version, "fallback": True} if failure else {"version": version}
    return BotMove(BotDecision.of(decision, mark), failure)


def advise(match: Match, seed: bytes, log: Sequence[Entry], level: str, names: Names) -> Advice:
    """What a level would play for the seat on turn, and why."""
    move = None
    try:
        decision, reason = _own_choice(match, seed, log, level, None, "bot")
        move = decision.move
        assert move is not None
        return Advice(move, reason and str(reason(names)))
    except Exception as failure:
        return Advice(move or fallback_move(match, seed), None, failure)


def dictated_move(match: Match, by: By) -> Move | None:
    """The move that the rules make for the seat on turn, where they leave a bot no choice."""
    return RESIGN if by == "timeout" and timeout_resigns(match) else forced_move(match, by)


def fallback_move(match: Match, seed: bytes, rng: Random | None = None) -> Move:
    """What is played for a bot that fails. It gets new dice, whatever the bot did with its own."""
    # Undoing at random could go round in circles.
    moves = legal_moves(match, require_playing(match).seat)
    onward = [move for move in moves if move["type"] != "undo"] or moves
    return (rng or _next_dice(match, seed)).choice(onward)


def level_on_turn(match: Match) -> str:
    """The level that plays for the seat on turn: its own, or else a timeout's."""
    return match.seats[require_playing(match).seat].bot_level or "normal"


def version_of(match: Match, level: str) -> str | None:
    """None if the level is not installed, or declares no version."""
    strategy = match.game.bots.get(level)
    return as_opponent(strategy).version if strategy else None


def _own_choice(
    match: Match, seed: bytes, log: Sequence[Entry], level: str, rng: Random | None, by: By
) -> tuple[Decision, Reason | None]:
    """The one place where a bot is called to move. Raises whatever goes wrong."""
    seat, bot = require_playing(match).seat, as_opponent(match.game.bots[level])
    seen = turn_view(match, seat), SeatLog(match.game, log, seat)
    chosen = bot.choose(*seen, rng or _next_dice(match, seed))
    unchecked, reason = (
        (chosen.move, chosen.reason) if isinstance(chosen, Choice) else (chosen, None)
    )
    move = require_move(match.game, unchecked)
    if move["type"] == "resign":
        raise ValueError("A bot never resigns.")
    return decide(match, seed, seat, move, by), reason


def _next_dice(match: Match, seed: bytes) -> Dice:
    key = shuffle_key(seed, (seat.entropy for seat in match.seats))
    # A server can write an entry with no move at any time, which must not be another throw.
    return dice_for(key, match.version + 1 - match.asides)
