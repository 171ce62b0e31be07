"""Seeded random games, under random house rules."""

from random import Random

from cardledger.domain.games import GAMES
from cardledger.domain.hand_and_foot.options import TEAM_SIZES
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.view import legal_moves
from cardledger.domain.shuffle import SEED_BYTES
from cardledger.testing import sampling

# A player who picked evenly among the listed moves would hardly ever make a book.
WEIGHTS = {"ask": 1, "draw": 2, "take_train": 3, "meld": 8, "discard": 2, "undo": 1}


def random_setup(rng, game, *, players=None, seat=None, **fixed):
    """A playable setup of the game named, with random options but for those in `fixed`."""
    rules = GAMES[game]
    # A caller that fixes `minimums` asks for a short game, which a target would draw out.
    if "minimums" in fixed:
        fixed = {"target_score": 0, **fixed}
    sizes = TEAM_SIZES if fixed.get("teams") else rules.players
    seats = [seat or {"kind": "human"}] * (players or rng.choice(sizes))
    return sampling.random_setup(rng, rules, seats, **fixed)


def random_ledger(rng, game, **fixed):
    """A game just dealt. `fixed` is as for `random_setup`."""
    return Ledger(random_setup(rng, game, **fixed), rng.randbytes(SEED_BYTES))


def random_move(rng, moves):
    """One of the listed `moves`, with a leaning towards melds and pickups."""
    kinds = list(dict.fromkeys(move["type"] for move in moves))
    [kind] = rng.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])
    move = rng.choice([move for move in moves if move["type"] == kind])
    return {**move, "scope": rng.choice(["turn", "move"])} if kind == "undo" else move


def random_moves(rng, ledger):
    """Play a game to its end, a second a move, and yield each entry as it is appended."""
    while turn := ledger.match.turn:
        ledger.now += 1000
        move = random_move(rng, legal_moves(ledger.match, turn.seat))
        yield ledger.play(turn.seat, move, "timeout" if ledger.match.turn_is_forfeit else "player")


def random_game(seed, game, **fixed):
    """The ledger of a finished game. `minimums=[50]` keeps Hand and Foot to one round."""
    rng = Random(seed)
    ledger = random_ledger(rng, game, **fixed)
    for _ in random_moves(rng, ledger):
        pass
    return ledger
