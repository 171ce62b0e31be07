"""A bot's randomness and arithmetic, which must come out the same on any Python and platform."""

import hmac
from collections.abc import MutableSequence, Sequence
from math import prod
from random import Random
from typing import Any, TypeVar

_T = TypeVar("_T")


class Dice(Random):
    """Python promises to keep only `random()` the same, so the others here are built on it."""

    def choice(self, seq: Sequence[_T]) -> _T:  # type: ignore[override]
        return seq[int(self.random() * len(seq))]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        x[:] = sorted(x, key=lambda _item: self.random())


def dice_for(key: str, number: int) -> Dice:
    """For one move of a game with this shuffle key, which can't be worked out from them."""
    return Dice(int.from_bytes(hmac.digest(key.encode(), b"bot:%d" % number, "sha256")))


def power(base: float, exponent: int) -> float:
    """`**` calls the platform's `pow`, whose last digit varies. Multiplying never does."""
    product = prod([base] * abs(exponent), start=1.0)
    return product if exponent >= 0 else 1 / product
