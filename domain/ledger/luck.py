"""Each seat's luck in one game, as sums that can be added up across games."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import fsum
from typing import NamedTuple, TypeAlias

from cardledger.domain.luck import Chance
from cardledger.domain.match.evolve import creation_in, undone_by
from cardledger.domain.match.setup import Setup
from cardledger.domain.shapes import Entry

# Fractions are kept in millionths, so that taking a game out of a total leaves no error behind.
PARTS = 1_000_000


class Sums(NamedTuple):
    """Of one measure. Each chance's odds allow for all before it, so their variances add up."""

    games: int = 0
    got: int = 0
    expected: int = 0
    variance: int = 0
    rivals_got: int = 0
    rivals_expected: int = 0
    rivals_variance: int = 0

    def plus(self, other: "Sums") -> "Sums":
        return Sums(*map(sum, zip(self, other, strict=True)))


# By the measure's name.
SeatLuck: TypeAlias = Mapping[str, Sums]


def luck_in(entries: Sequence[Entry]) -> list[SeatLuck]:
    """By seat, from a whole log. It is empty if the game was stacked, undealt or has no measures.

    An aborted game counts, or giving up on bad cards would make a player look lucky.
    """
    setup = Setup.recorded_in(creation_in(entries[0]))
    undone = {seq for entry in entries for seq in undone_by(entry)}
    events = [event for entry in entries if entry["seq"] not in undone for event in entry["events"]]
    luck, was_dealt = setup.game.luck, any(event["type"] == "dealt" for event in events)
    if luck is None or any(setup.stacked_decks) or not was_dealt:
        return []
    return by_seat(luck.chances(events), luck.measures, setup.sides)


def by_seat(
    chances: Iterable[Chance], measures: Iterable[str], sides: Sequence[Sequence[int]]
) -> list[SeatLuck]:
    """A seat's rivals are the seats of the other sides."""
    made: defaultdict[tuple[int, str], list[Chance]] = defaultdict(list)
    for chance in chances:
        made[chance.seat, chance.measure].append(chance)

    def total(seats: Iterable[int], measure: str) -> tuple[int, int, int]:
        theirs = [chance for seat in seats for chance in made[seat, measure]]
        return (
            sum(it.got for it in theirs),
            round(PARTS * fsum(it.odds.expected for it in theirs)),
            round(PARTS * fsum(it.odds.variance for it in theirs)),
        )

    rivals = {
        seat: [rival for other in sides if other is not side for rival in other]
        for side in sides
        for seat in side
    }
    return [
        {name: Sums(1, *total([seat], name), *total(rivals[seat], name)) for name in measures}
        for seat in sorted(rivals)
    ]
