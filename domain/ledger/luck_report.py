"""A player's luck across games: each measure, and whether fair deals explain them all."""

from collections.abc import Mapping
from statistics import NormalDist
from typing import NamedTuple

from cardledger.domain.games import GAMES
from cardledger.domain.ledger.luck import PARTS, SeatLuck, Sums
from cardledger.domain.notation import counted, listed
from cardledger.domain.shapes import Json

# The share of honestly dealt players whose report is flagged, however many measures it has.
FALSE_ALARMS = 0.05
# With less, a count is too far from normal for its tails to be trusted.
_LEAST_VARIANCE = 3
_RAREST = 1_000_000


class _Count(NamedTuple):
    got: int
    expected: float
    variance: float

    @classmethod
    def of(cls, got: int, expected: int, variance: int) -> "_Count":
        return cls(got, expected / PARTS, variance / PARTS)

    @property
    def deviations(self) -> float:
        return (self.got - self.expected) / self.variance**0.5 if self.variance > 0 else 0

    @property
    def as_far_out(self) -> float:
        """How often fair deals land this far from the expected, on either side."""
        return 2 * NormalDist().cdf(-abs(self.deviations))

    @property
    def rarity(self) -> float:
        """As `as_far_out`, but for a player to quote, so it allows for a count's long upper tail.

        By the normal curve alone, a run of luck in a few games looks many times rarer than it is.
        A count's 2/3 power is close to symmetrical.
        """
        if not self.got > self.expected > 0:
            return self.as_far_out
        excess = 1.5 * self.expected * ((self.got / self.expected) ** (2 / 3) - 1)
        return 2 * NormalDist().cdf(-excess / self.variance**0.5)

    def shown(self) -> Json:
        percentile = round(100 * NormalDist().cdf(self.deviations), 2)
        return {"got": self.got, "expected": round(self.expected, 2), "percentile": percentile}


class _Measure(NamedTuple):
    game: str
    name: str
    words: str
    own: _Count
    rivals: _Count

    def __str__(self) -> str:
        return f"{self.words} ({self.own.got:,} against {self.own.expected:,.1f} expected)"


def luck_report(by_game: Mapping[str, SeatLuck]) -> Json:
    """From a player's totals for each kind of game."""
    measures = [it for game in sorted(by_game) for it in _measures_of(game, by_game[game])]
    games = sum(max(sums.games for sums in luck.values()) for luck in by_game.values() if luck)
    judged = [it for it in measures if it.own.variance >= _LEAST_VARIANCE]
    judged.sort(key=lambda measure: measure.own.as_far_out)
    # Bonferroni's rule, which holds however the measures depend on each other.
    unusual = [it for it in judged if it.own.as_far_out * len(judged) < FALSE_ALARMS]
    return {
        "games": games,
        "measures": [
            {
                "game": it.game,
                "name": it.name,
                **it.own.shown(),
                "unusual": it in unusual,
                "rivals": it.rivals.shown(),
            }
            for it in measures
        ],
        "flagged": bool(unusual),
        "summary": _summary(games, judged, unusual),
    }


def _measures_of(game: str, totals: SeatLuck) -> list[_Measure]:
    # The totals may have outlasted a plug-in, or one of its measures.
    words = luck.measures if game in GAMES and (luck := GAMES[game].luck) else {}
    names = [name for name in dict.fromkeys([*words, *sorted(totals)]) if name in totals]
    return [_measure(game, name, words.get(name, name), totals[name]) for name in names]


def _measure(game: str, name: str, words: str, sums: Sums) -> _Measure:
    own = _Count.of(sums.got, sums.expected, sums.variance)
    rivals = _Count.of(sums.rivals_got, sums.rivals_expected, sums.rivals_variance)
    return _Measure(game, name, words, own, rivals)


def _summary(games: int, judged: list[_Measure], unusual: list[_Measure]) -> str:
    if not games:
        return "There is no finished game with a shuffled deal to measure."
    over = f"Over {counted(games, 'game')}"
    if not judged:
        return f"{over}, there were too few deals and draws to tell whether the cards were unusual."
    if not unusual:
        furthest = ", even the measure furthest from the average" if len(judged) > 1 else ""
        return f"{over}, this player's cards were within ordinary luck{furthest}: {judged[0]}."
    share = _share(min(it.own.rarity for it in unusual) * len(judged))
    return f"{over}, {listed(map(str, unusual))} stood out: fair deals do that to {share}."


def _share(rarity: float) -> str:
    """To two figures, since it is an estimate."""
    if rarity <= 1 / _RAREST:
        return "almost nobody"
    return f"about 1 player in {float(f'{1 / rarity:.2g}'):,.0f}"
