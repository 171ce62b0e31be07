"""The search for an opening.

Ranks compete only for the wilds. So each rank offers its best layout for every number of wilds,
and a knapsack over the wilds finds the most points that a hand can lay.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple, TypeAlias

from domain.cards import RANK_OF, Card
from domain.hand_and_foot.cards import WILD, by_rank, points
from domain.hand_and_foot.melds import BOOK_SIZE, SMALLEST_MELD, most_wilds
from domain.shapes import Json, Options

# The (naturals, wilds) of each meld that one rank lays, in order.
Layout: TypeAlias = tuple[tuple[int, int], ...]


class _Plan(NamedTuple):
    natural_points: int = 0
    layouts: tuple[tuple[str, Layout], ...] = ()


def find_opening(
    hand: Sequence[Card], minimum: int, options: Options, claimed: Card | None = None
) -> list[Json] | None:
    """Melds worth `minimum` that use as few wilds as possible, or None if there are none.

    A `claimed` card is added to the hand, and must be melded with two more naturals.
    """
    groups = by_rank([claimed, *hand] if claimed else hand)
    wilds = sorted(groups.pop(WILD, []), key=lambda card: -points([card], options))
    required = RANK_OF[claimed] if claimed else None
    if required and len(groups[required]) < SMALLEST_MELD:
        return None
    # Most hands that can open need no wild, and that search is the cheapest.
    for budget in dict.fromkeys((0, len(wilds))):
        for used, plan in sorted(_best_plans(groups, budget, options, required).items()):
            surplus = plan.natural_points + points(wilds[:used], options) - minimum
            if plan.layouts and surplus >= 0:
                return _items(_trimmed(plan, surplus, options, required), groups, wilds)
    return None


def _best_plans(
    groups: Mapping[str, list[Card]], budget: int, options: Options, required: str | None
) -> dict[int, _Plan]:
    """For each number of wilds up to `budget`, the plan whose naturals are worth the most."""
    closed, limit = options["closed_books"], options["wild_limit"]
    offers = {rank: _layouts(len(cards), limit, closed) for rank, cards in groups.items()}
    if options["wild_books"]:
        offers[WILD] = _wild_layouts(budget, closed)
    plans = {0: _Plan()}
    for rank, layouts in offers.items():
        value = options["card_points"].get(rank, 0)
        grown = {} if rank == required else plans.copy()
        for wilds, layout in layouts.items():
            gain = value * _naturals_in(layout)
            for used, plan in plans.items():
                total, worth = used + wilds, plan.natural_points + gain
                if total <= budget and (total not in grown or worth >= grown[total].natural_points):
                    grown[total] = _Plan(worth, (*plan.layouts, (rank, layout)))
        plans = grown
    return plans


@cache
def _layouts(naturals: int, wild_limit: str, closed: bool) -> dict[int, Layout]:
    """For each number of wilds, the layout of one rank that lays the most naturals."""
    best: dict[int, Layout] = {}
    for layout in _candidate_layouts(naturals, wild_limit, closed):
        wilds = sum(count for _, count in layout)
        if _naturals_in(layout) > _naturals_in(best.get(wilds, ())):
            best[wilds] = layout
    return best


def _candidate_layouts(naturals: int, wild_limit: str, closed: bool) -> Iterator[Layout]:
    for laid in range(1, naturals + 1):
        for wilds in range(most_wilds(laid, wild_limit) + 1):
            size = laid + wilds
            if size >= SMALLEST_MELD and not (closed and size > BOOK_SIZE):
                yield ((laid, wilds),)
            if closed and size == BOOK_SIZE:
                for rest in _layouts(naturals - laid, wild_limit, closed).values():
                    yield ((laid, wilds), *rest)


def _wild_layouts(budget: int, closed: bool) -> dict[int, Layout]:
    layouts: dict[int, Layout] = {}
    for wilds in range(SMALLEST_MELD, budget + 1):
        books, rest = divmod(wilds, BOOK_SIZE) if closed else (0, wilds)
        if rest == 0 or rest >= SMALLEST_MELD:
            layouts[wilds] = ((0, BOOK_SIZE),) * books + (((0, rest),) if rest else ())
    return layouts


def _naturals_in(layout: Layout) -> int:
    return sum(count for count, _ in layout)


def _trimmed(
    plan: _Plan, surplus: int, options: Options, required: str | None
) -> dict[str, Layout]:
    """Leave in the hand the natural melds that the minimum doesn't need."""
    kept = dict(plan.layouts)
    for rank, layout in plan.layouts:
        if rank == required or len(kept) == 1 or any(wilds for _, wilds in layout):
            continue
        worth = options["card_points"][rank] * _naturals_in(layout)
        if worth <= surplus:
            surplus -= worth
            del kept[rank]
    return kept


def _items(
    layouts: Mapping[str, Layout], groups: Mapping[str, list[Card]], wilds: Sequence[Card]
) -> list[Json]:
    spare_wilds = iter(wilds)
    items = []
    for rank, layout in layouts.items():
        spare = iter(groups.get(rank, ()))
        for naturals, wild_count in layout:
            cards = [*islice(spare, naturals), *islice(spare_wilds, wild_count)]
            items.append({"rank": rank, "cards": cards})
    return items
