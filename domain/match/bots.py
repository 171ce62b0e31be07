"""Asking a bot for a move, without letting it see a hidden card or stop the game."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from cardledger.domain.match.decision import Decision
from cardledger.domain.match.moves import RESIGN, decide, forced_move, require_move, timeout_resigns
from cardledger.domain.match.state import Match
from cardledger.domain.match.view import SeatLog, legal_moves, turn_view
from cardledger.domain.shapes import By, Entry


class BotMove(NamedTuple):
    decision: Decision
    # Why the strategy's own move was not used. The caller logs and counts it.
    failure: Exception | None = None


def bot_move(
    match: Match, seed: bytes, log: Sequence[Entry], level: str, rng: Random, by: By = "bot"
) -> BotMove:
    """Decide a move for the seat on turn. `log` is the game's log without its undone entries."""
    if match.turn is None:
        raise ValueError("Nobody is on turn.")
    seat = match.turn.seat
    if by == "timeout" and timeout_resigns(match):
        return BotMove(decide(match, seed, seat, RESIGN, by))
    if forced := forced_move(match, by):
        return BotMove(decide(match, seed, seat, forced, by))
    try:
        strategy = match.game.bots[level]
        move = strategy(turn_view(match, seat), SeatLog(match.game, log, seat), rng)
        require_move(match.game, move)
        if move["type"] == "resign":
            raise ValueError("A bot never resigns.")
        return BotMove(decide(match, seed, seat, move, by))
    except Exception as failure:
        # Undoing at random could go round in circles.
        moves = legal_moves(match, seat)
        onward = [move for move in moves if move["type"] != "undo"] or moves
        return BotMove(decide(match, seed, seat, rng.choice(onward), by), failure)
