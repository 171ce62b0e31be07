"""What one game says of its players' skill, by openskill's Plackett-Luce model."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

# Stated here, so that a change in the library's defaults can't change a rebuild's numbers.
_MU = 25.0
_MODEL = PlackettLuce(mu=_MU, sigma=_MU / 3, beta=_MU / 6, kappa=0.0001, tau=_MU / 300)
_FIRST_RATING = 1000
_POINTS_A_UNIT = 40


class Skill(NamedTuple):
    """A belief about a player: its mean and standard deviation. The default is a newcomer's."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        """Cautious, so that a few lucky games don't head a leaderboard."""
        return round(_FIRST_RATING + _POINTS_A_UNIT * (self.mu - 3 * self.sigma))

    @property
    def deviation(self) -> float:
        return round(_POINTS_A_UNIT * self.sigma, 1)


def after_game(
    skills: Sequence[Skill],
    sides: Sequence[Sequence[int]],
    scores: Sequence[int],
    resigned: Collection[int],
) -> list[Skill]:
    """Each seat's skill, by seat. Sides are placed by score, and behind them those that resigned.

    A seat that resigned is rated as if its whole side had. Its partners keep the side's place.
    """

    def rated(last: Sequence[int] = ()) -> dict[int, Skill]:
        places = [
            (1, 0) if side == last or set(side) <= set(resigned) else (0, -scores[side[0]])
            for side in sides
        ]
        teams = [[_MODEL.rating(*skills[seat]) for seat in side] for side in sides]
        ranks = [float(sorted(places).index(place)) for place in places]
        return {
            seat: Skill(after.mu, after.sigma)
            for side, team in zip(sides, _MODEL.rate(teams, ranks), strict=True)
            for seat, after in zip(side, team, strict=True)
        }

    result = rated()
    for side in sides:
        if gone := set(side) & set(resigned):
            result |= {seat: skill for seat, skill in rated(side).items() if seat in gone}
    return [result[seat] for seat in range(len(skills))]
