"""Seeded random games, under random house rules."""

from contextlib import suppress
from random import Random

from cardledger.domain.games import GAMES
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.view import legal_moves
from cardledger.domain.options import PRESETS, Between, Flag, ListOf, MapOf, OneOf
from cardledger.domain.refusal import InvalidRequest
from cardledger.domain.shuffle import SEED_BYTES

# A player who picked evenly among the listed moves would hardly ever make a book.
WEIGHTS = {"ask": 1, "draw": 2, "take_train": 3, "meld": 8, "discard": 2, "undo": 1}


def random_value(rng, values):
    """A value that an option allows. Half of all numbers are the least or the most."""
    match values:
        case Flag():
            return rng.random() < 0.5
        case Between(least, most):
            return rng.choice([least, most, rng.randint(least, most), rng.randint(least, most)])
        case OneOf(choices):
            return rng.choice(choices)
        case ListOf(item, length):
            return [random_value(rng, item) for _ in range(random_value(rng, length))]
        case MapOf(keys, item):
            return {key: random_value(rng, item) for key in keys if rng.random() < 0.3}
    raise TypeError(f"No way to pick one of {values!r}.")


def random_setup(rng, game, *, players=None, seat=None, **fixed):
    """A playable setup of the game named, with random options but for those in `fixed`."""
    rules = GAMES[game]
    for _ in range(1000):
        seats = [seat or {"kind": "human"}] * (players or rng.choice(rules.players))
        share = rng.choice([0.2, 0.5, 1])
        options = {
            option.name: random_value(rng, option.values)
            for option in rules.options
            if rng.random() < share
        }
        with suppress(InvalidRequest):
            return Setup.of(game, seats, preset=rng.choice(PRESETS), options=options | fixed)
    raise ValueError(f"No playable game has the options {fixed}.")


def random_ledger(rng, game, **fixed):
    """A game just dealt. `fixed` is as for `random_setup`."""
    return Ledger(random_setup(rng, game, **fixed), rng.randbytes(SEED_BYTES))


def random_move(rng, moves):
    """One of the listed `moves`, with a leaning towards melds and pickups."""
    kinds = list(dict.fromkeys(move["type"] for move in moves))
    [kind] = rng.choices(kinds, [WEIGHTS[kind] for kind in kinds])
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
