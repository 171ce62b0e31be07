"""The search for an opening.

Ranks compete only for the wilds. So each rank offers its best layout for every number of wilds,
and a knapsack over the wilds finds the most points that a hand can lay.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, islice
from typing import NamedTuple, TypeAlias

from cardledger.domain.cards import RANK_OF, Card, of_rank, remove
from cardledger.domain.hand_and_foot.cards import WILD, by_rank
from cardledger.domain.hand_and_foot.melds import BOOK_SIZE, SMALLEST_MELD, most_wilds
from cardledger.domain.hand_and_foot.moves import MeldItem
from cardledger.domain.hand_and_foot.options import Options, WildLimit


class _Layout(NamedTuple):
    """What one rank lays: its cards in all, and the (naturals, wilds) of each meld in order."""

    naturals: int = 0
    wilds: int = 0
    melds: tuple[tuple[int, int], ...] = ()


class _Offer(NamedTuple):
    rank: str
    card_points: int
    layouts: tuple[_Layout, ...]


_Plan: TypeAlias = list[tuple[_Offer, _Layout]]

_NOTHING = _Layout()


def find_opening(
    hand: Sequence[Card],
    minimum: int,
    options: Options,
    claimed: Card | None = None,
    claimed_with: int = 2,
) -> list[MeldItem] | None:
    """Melds worth `minimum` that use as few wilds as possible, or None if there are none.

    A `claimed` card is added to the hand, and must be melded with that many more of its rank.
    """
    groups, values = by_rank([claimed, *hand] if claimed else hand), options["card_points"]
    required = RANK_OF[claimed] if claimed else None
    if required and len(of_rank(hand, required)) < claimed_with:
        return None
    # Wilds are spent in order: any that are in the claim, and then the dearest.
    spare = groups.pop(WILD, [])
    owed = of_rank(spare, required)[: claimed_with + 1] if required else []
    remove(spare, owed)
    wilds = owed + sorted(spare, key=lambda card: -values[RANK_OF[card]])
    wild_points = [0, *accumulate(values[RANK_OF[card]] for card in wilds)]
    offers = list(_offers(groups, len(wilds), options, required))
    # Most hands that can open need no wild, and that search is the cheapest.
    for budget in dict.fromkeys((0, len(wilds))):
        rows = _knapsack(offers, budget)
        for used, natural_points in sorted(rows[-1].items()):
            surplus = natural_points + wild_points[used] - minimum
            if surplus >= 0 and used >= len(owed) and (plan := _plan(offers, rows, used)):
                return _items(_trimmed(plan, surplus, required), groups, wilds)
    return None


def _offers(
    groups: Mapping[str, list[Card]], wilds: int, options: Options, required: str | None
) -> Iterator[_Offer]:
    closed = options["closed_books"]
    for rank, cards in groups.items():
        layouts = layouts_of(len(cards), options["wild_limit"], closed, options["most_wilds"])
        optional = () if rank == required else (_NOTHING,)
        yield _Offer(rank, options["card_points"][rank], layouts + optional)
    if options["wild_books"]:
        yield _Offer(WILD, 0, (*_wild_layouts(wilds, closed), _NOTHING))


@cache
def layouts_of(
    naturals: int, wild_limit: WildLimit, closed: bool, cap: int = 0
) -> tuple[_Layout, ...]:
    """For each number of wilds, the layout of one rank that lays the most naturals."""
    best: dict[int, _Layout] = {}
    for laid in range(naturals, 0, -1):
        room = BOOK_SIZE - laid if closed else laid
        for wilds in range(
            max(SMALLEST_MELD - laid, 0), min(most_wilds(laid, wild_limit, cap), room) + 1
        ):
            closes = closed and wilds == room
            further = layouts_of(naturals - laid, wild_limit, closed, cap) if closes else ()
            for rest in (_NOTHING, *further):
                if laid + rest.naturals > best.get(wilds + rest.wilds, _NOTHING).naturals:
                    melds = ((laid, wilds), *rest.melds)
                    layout = _Layout(laid + rest.naturals, wilds + rest.wilds, melds)
                    best[layout.wilds] = layout
    return tuple(best.values())


def _wild_layouts(most: int, closed: bool) -> Iterator[_Layout]:
    for wilds in range(SMALLEST_MELD, most + 1):
        books, rest = divmod(wilds, BOOK_SIZE) if closed else (0, wilds)
        if rest == 0 or rest >= SMALLEST_MELD:
            yield _Layout(0, wilds, ((0, BOOK_SIZE),) * books + (((0, rest),) if rest else ()))


def _knapsack(offers: Sequence[_Offer], budget: int) -> list[dict[int, int]]:
    """Row `n` maps a number of wilds to the most that the first `n` ranks' naturals are worth."""
    rows = [{0: 0}]
    for offer in offers:
        row: dict[int, int] = {}
        for naturals, wilds, _ in offer.layouts:
            gain = naturals * offer.card_points
            for used, worth in rows[-1].items():
                if used + wilds <= budget and worth + gain > row.get(used + wilds, -1):
                    row[used + wilds] = worth + gain
        rows.append(row)
    return rows


def _plan(offers: Sequence[_Offer], rows: Sequence[Mapping[int, int]], used: int) -> _Plan:
    """Walk back through the rows to the layouts behind the last row's figure for `used` wilds."""
    plan: _Plan = []
    for index, offer in reversed(list(enumerate(offers))):
        for layout in offer.layouts:
            earlier = rows[index + 1][used] - layout.naturals * offer.card_points
            if rows[index].get(used - layout.wilds) == earlier:
                plan.append((offer, layout))
                used -= layout.wilds
                break
    return [(offer, layout) for offer, layout in reversed(plan) if layout.melds]


def _trimmed(plan: _Plan, surplus: int, required: str | None) -> _Plan:
    """Leave in the hand the natural melds that the minimum doesn't need."""
    kept = plan.copy()
    for offer, layout in plan:
        worth = offer.card_points * layout.naturals
        if offer.rank != required and not layout.wilds and worth <= surplus and len(kept) > 1:
            surplus -= worth
            kept.remove((offer, layout))
    return kept


def _items(plan: _Plan, groups: Mapping[str, list[Card]], wilds: Sequence[Card]) -> list[MeldItem]:
    spare_wilds = iter(wilds)
    items: list[MeldItem] = []
    for offer, layout in plan:
        spare = iter(groups.get(offer.rank, ()))
        for naturals, wild_count in layout.melds:
            cards = [*islice(spare, naturals), *islice(spare_wilds, wild_count)]
            items.append({"rank": offer.rank, "cards": cards})
    return items
