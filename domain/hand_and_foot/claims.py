"""The search for melds with which a side that has opened can claim the top card of the train."""

from collections.abc import Iterator, Sequence

from cardledger.domain.cards import RANK_OF, Card, of_rank, remove
from cardledger.domain.hand_and_foot.cards import WILD, WILDS, by_rank
from cardledger.domain.hand_and_foot.melds import (
    BOOK_SIZE,
    SMALLEST_MELD,
    Meld,
    fault_in_adding,
    meld_to_join,
)
from cardledger.domain.hand_and_foot.moves import MeldItem
from cardledger.domain.hand_and_foot.options import Options

# A rank, and how many naturals and wilds one item lays on it.
_Step = tuple[str, int, int]
# Stands for any wild, since a meld doesn't mind which.
_A_WILD = "JOKER"


def find_claim(
    hand: Sequence[Card], melds: Sequence[Meld], options: Options, claimed: Card, claimed_with: int
) -> list[MeldItem] | None:
    """Melds that lay `claimed` and that many more of its rank, and little else."""
    matching = of_rank(hand, RANK_OF[claimed])
    if len(matching) < claimed_with:
        return None
    claim, rest = [claimed, *matching[:claimed_with]], list(hand)
    remove(rest, claim[1:])
    if claimed in WILDS:
        return _claim_wild(claim, by_rank(rest), melds, options)
    return _claim_natural(claim, by_rank(rest), melds, options)


def _claim_natural(
    claim: list[Card], groups: dict[str, list[Card]], melds: Sequence[Meld], options: Options
) -> list[MeldItem] | None:
    rank = RANK_OF[claim[0]]
    spare = [*groups.get(rank, ()), *groups.get(WILD, ())]
    _, meld = meld_to_join(melds, rank, options)
    items: list[MeldItem] = []
    room = BOOK_SIZE - len(meld.cards)
    if options["closed_books"] and room < len(claim):
        # The cards don't fit, so the book must be closed before they start another.
        filling, spare = spare[:room], spare[room:]
        if len(filling) < room or fault_in_adding(meld, filling, options):
            return None
        items, meld = [{"rank": rank, "cards": filling}], Meld(rank)
    cards = claim + spare[: max(SMALLEST_MELD - len(meld.cards) - len(claim), 0)]
    if fault_in_adding(meld, cards, options):
        return None
    return [*items, {"rank": rank, "cards": cards}]


def _claim_wild(
    claim: list[Card], groups: dict[str, list[Card]], melds: Sequence[Meld], options: Options
) -> list[MeldItem] | None:
    wilds = claim + groups.pop(WILD, [])
    # For each number of wilds, the way to lay them that takes the fewest cards.
    best: dict[int, list[_Step]] = {0: []}
    for rank in dict.fromkeys([WILD, *(meld.rank for meld in melds), *groups]):
        _, meld = meld_to_join(melds, rank, options)
        earlier = [(laid, steps) for laid, steps in best.items() if laid < len(claim)]
        for way in _ways(meld, groups.get(rank, []), len(wilds), len(claim), options):
            for laid, steps in earlier:
                total = laid + sum(count for _, _, count in way)
                if total <= len(wilds):
                    best[total] = min(best.get(total, steps + way), steps + way, key=_cards_laid)
    enough = [steps for laid, steps in best.items() if laid >= len(claim)]
    if not enough:
        return None
    items: list[MeldItem] = []
    for rank, naturals, count in min(enough, key=_cards_laid):
        held = groups.get(rank, [])
        items.append({"rank": rank, "cards": held[:naturals] + wilds[:count]})
        del held[:naturals], wilds[:count]
    return items


def _ways(
    meld: Meld, naturals: list[Card], wilds: int, wanted: int, options: Options
) -> Iterator[list[_Step]]:
    """Ways to lay up to `wanted` wilds on one rank, or more where a meld of wilds calls for it."""
    for count in range(min(wilds, SMALLEST_MELD if meld.rank == WILD else wanted) + 1):
        fits = (
            laid
            # More than a book's worth of naturals would make room for no further wild.
            for laid in range(min(len(naturals), BOOK_SIZE) + 1)
            if not fault_in_adding(meld, naturals[:laid] + [_A_WILD] * count, options)
        )
        if count and (fewest := next(fits, None)) is not None:
            yield [(meld.rank, fewest, count)]
        # Closing the book makes room for the rest in another meld.
        laid = BOOK_SIZE - len(meld.cards) - count
        closes = options["closed_books"] and 0 <= laid <= len(naturals) and (count or meld.cards)
        cards = naturals[:laid] + [_A_WILD] * count
        if closes and count < wanted and not fault_in_adding(meld, cards, options):
            after = Meld(meld.rank), naturals[laid:], wilds - count, wanted - count
            yield from ([(meld.rank, laid, count), *way] for way in _ways(*after, options))


def _cards_laid(steps: list[_Step]) -> int:
    return sum(naturals + wilds for _, naturals, wilds in steps)
