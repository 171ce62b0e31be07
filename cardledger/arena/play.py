"""One game between bots, in memory."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from time import thread_time_ns

from cardledger.domain.game import Strategy
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.bots import bot_move
from cardledger.domain.match.setup import Setup
from cardledger.domain.shapes import Entry, Move, TurnView
from cardledger.domain.shuffle import SEED_BYTES

BASELINE = "random"

# Far beyond any real turn, which is 30 asks or a few melds.
LONGEST_TURN = 100


class Stalled(Exception):
    """A bot kept moving without ending its turn."""


@dataclass
class Played:
    ledger: Ledger
    # By level: how many moves took each number of microseconds.
    thinking: dict[str, Counter[int]] = field(default_factory=dict)
    # What went wrong each time that a strategy's move was replaced by a legal one.
    failures: list[str] = field(default_factory=list)


def play_at_random(view: TurnView, _log: Sequence[Entry], rng: Random) -> Move:
    moves = view["legal_moves"]
    return rng.choice([move for move in moves if move["type"] != "undo"] or moves)


def play_game(setup: Setup, levels: Sequence[str], deal: str) -> Played:
    """Play to the end with a level in each seat. The same `deal` always brings the same decks."""
    ledger = Ledger(setup, Random(f"deck {deal}").randbytes(SEED_BYTES))
    played = Played(ledger, {level: Counter() for level in levels})
    strategies: dict[str, Strategy] = {**setup.game.bots, BASELINE: play_at_random}
    timed = {level: _timed(strategies[level], times) for level, times in played.thinking.items()}
    ledger.match.setup = replace(setup, game=replace(setup.game, bots=timed))
    rng = Random(f"bots {deal} {levels}")
    while turn := ledger.match.turn:
        level = levels[turn.seat]
        if ledger.match.version - turn.seq > LONGEST_TURN:
            raise Stalled(f"{level} made {LONGEST_TURN} moves in one turn of deal {deal}.")
        decision, failure = bot_move(ledger.match, ledger.seed, ledger.log, level, rng)
        if failure:
            played.failures.append(f"{level} in deal {deal}: {failure!r}")
        ledger.append(decision)
    return played


def _timed(strategy: Strategy, times: Counter[int]) -> Strategy:
    # CPU time, so that other work on the machine doesn't count as thought.
    def play(view: TurnView, log: Sequence[Entry], rng: Random) -> Move:
        start = thread_time_ns()
        move: Move = strategy(view, log, rng)
        times[(thread_time_ns() - start) // 1000] += 1
        return move

    return play
