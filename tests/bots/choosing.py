"""Asking a level for its move in a set position."""

from random import Random

from cardledger.domain.match.bots import bot_move


def move_of(level, position, seed=0):
    """The strategy's own move, which the rules have accepted. It is not played."""
    ledger = position.ledger
    decision, failure = bot_move(ledger.match, ledger.seed, ledger.log, level, Random(seed))
    assert failure is None
    return decision.move


def choices_of(level, position, field):
    """Every value that a field of the move takes, whatever the bot's dice say."""
    return {move_of(level, position, seed).get(field) for seed in range(20)}


def play_turn(level, position):
    """Let a level finish the turn, and return its events."""
    turn, events = position.match.turn, []
    for _ in range(10):
        events += position.play(move_of(level, position), by="bot")
        if position.match.turn != turn:
            return events
    raise AssertionError("The turn did not end.")
