"""Random values and house rules, from their declarations."""

from collections.abc import Sequence
from random import Random
from typing import Any

from cardledger.domain import values
from cardledger.domain.cards import CARDS, AnyCard
from cardledger.domain.declarations import Shape
from cardledger.domain.events import SeatSetup
from cardledger.domain.game import Game
from cardledger.domain.match.setup import Setup
from cardledger.domain.refusal import InvalidRequest

_LONGEST_LIST = 8
_TRIES = 1000


def random_value(rng: Random, allowed: values.Values) -> Any:
    """Half of all bounded numbers are the least or the most."""
    match allowed:
        case values.Flag():
            return rng.random() < 0.5
        case values.Between(least, most):
            return rng.choice([least, most, rng.randint(least, most), rng.randint(least, most)])
        case values.Whole():
            return rng.randint(-2, 12)
        case values.OneOf(choices):
            return rng.choice(choices)
        case AnyCard():
            return rng.choice(CARDS)
        case values.Nullable(inner):
            return None if rng.random() < 0.3 else random_value(rng, inner)
        case values.ListOf(item, length):
            least, most = (length.least, length.most) if length else (0, _LONGEST_LIST)
            size = random_value(rng, values.Between(least, min(most, least + _LONGEST_LIST)))
            return [random_value(rng, item) for _ in range(size)]
        case values.MapOf(keys, item):
            return {key: random_value(rng, item) for key in keys if rng.random() < 0.3}
        case Shape(fields):
            given = [name for name, it in fields.items() if it.required or rng.random() < 0.5]
            return {name: random_value(rng, fields[name].values) for name in given}
        case values.DictOf(item):
            return {"x": random_value(rng, item)}
        case values.AnyObject():
            return {}
        case values.Text():
            return rng.choice(["", "x"])
    raise TypeError(f"There is no way to pick one of {allowed!r}.")


def random_setup(rng: Random, game: Game, seats: Sequence[SeatSetup], **fixed: object) -> Setup:
    """Random options, but for those in `fixed`. Raises ValueError if none can be played."""
    for _ in range(_TRIES):
        share = rng.choice([0.2, 0.5, 1])
        chosen = {
            it.name: random_value(rng, it.values) for it in game.options if rng.random() < share
        }
        preset, version = rng.choice(game.presets), game.rules_version
        while True:
            try:
                return Setup.of(
                    game.name, seats, preset=preset, options=chosen | fixed, rules_version=version
                )
            except InvalidRequest as refusal:
                # Starting afresh each time would favour games with few house rules.
                blamed = str(refusal.path[1]) if len(refusal.path) > 1 else ""
                if blamed not in chosen:
                    break
                del chosen[blamed]
    raise ValueError(f"No playable game of {len(seats)} has the options {fixed}.")
