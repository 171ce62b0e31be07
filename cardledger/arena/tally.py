"""The results of many games, and their statistics."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

_Z_95 = NormalDist().inv_cdf(0.975)


@dataclass
class Tally:
    """`wins` and `margin` are the challenger's. A win shared by n sides counts as 1/n."""

    games: int = 0
    wins: float = 0
    ties: int = 0
    margin: float = 0
    thinking: dict[str, Counter[int]] = field(default_factory=dict)
    failures: list[str] = field(default_factory=list)

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.wins += other.wins
        self.ties += other.ties
        self.margin += other.margin
        self.failures += other.failures
        for level, times in other.thinking.items():
            self.thinking.setdefault(level, Counter()).update(times)


def interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate, which stays sensible near 0 and 1."""
    square = _Z_95**2
    centre = (wins + square / 2) / (games + square)
    reach = _Z_95 * sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return max(centre - reach, 0), min(centre + reach, 1)


def percentile(counts: Counter[int], percent: int) -> int:
    """The smallest value that is not exceeded in `percent` of the cases, or 0 with no cases."""
    seen, total = 0, counts.total()
    for value in sorted(counts):
        seen += counts[value]
        if seen * 100 >= total * percent:
            return value
    return 0
