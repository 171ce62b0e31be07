"""How a game measures its players' luck: what each got from the deck, against the odds."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple


class Odds(NamedTuple):
    """Of a count, given every card that was taken before, seen or not."""

    expected: float
    variance: float


class Chance(NamedTuple):
    """One deal or draw, as one measure counts it."""

    seat: int
    measure: str
    got: int
    odds: Odds


@dataclass(frozen=True, kw_only=True)
class Luck:
    # Each measure's name, and its words in a sentence, as in "wilds dealt".
    measures: Mapping[str, str]
    # Given a finished game's events, with every hidden field and without those that were undone.
    chances: Callable[[Iterable[Any]], Iterable[Chance]]


@lru_cache(maxsize=4096)
def odds_of_drawing(wanted: int, taken: int, left: int) -> Odds:
    """How many of `wanted` cards come, when `taken` are drawn from `left` shuffled ones."""
    share = wanted / left
    spread = (left - taken) / (left - 1) if left > 1 else 0
    return Odds(taken * share, taken * share * (1 - share) * spread)
