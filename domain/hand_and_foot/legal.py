"""The moves that a view lists. Each is accepted as it is, and none leads to `must_undo`."""

from collections.abc import Iterator, Sequence

from cardledger.domain.cards import RANK_OF, Card, in_order, of_rank, remove
from cardledger.domain.hand_and_foot.cards import NATURALS, WILD, by_rank
from cardledger.domain.hand_and_foot.laying import cards_in
from cardledger.domain.hand_and_foot.melds import (
    BOOK_SIZE,
    SMALLEST_MELD,
    fault_in,
    meld_to_join,
    with_meld,
)
from cardledger.domain.hand_and_foot.moves import MeldItem, Move
from cardledger.domain.hand_and_foot.opening import find_opening
from cardledger.domain.hand_and_foot.table import Table
from cardledger.domain.hand_and_foot.train import PAIR, top_card_count


def legal_moves(table: Table, seat: int) -> list[Move]:
    hand = in_order(table.hands[seat])
    if table.phase == "draw":
        top_card = table.options["train_pickup"] == "top_card"
        pickups = _top_card_pickups if top_card else _any_card_pickups
        return [{"type": "draw"}, *pickups(table, seat, hand)]
    if table.phase == "play":
        melds: list[Move] = [{"type": "meld", "melds": it} for it in _melds(table, seat, hand)]
        return melds + [{"type": "discard", "card": card} for card in dict.fromkeys(hand)]
    return []


def _any_card_pickups(table: Table, seat: int, hand: list[Card]) -> Iterator[Move]:
    # By each rank that can be claimed, the opening that must come with it.
    openings: dict[str, list[MeldItem]] = {}
    for rank in {RANK_OF[card] for card in table.train if card in NATURALS}:
        pair = of_rank(hand, rank)[:PAIR]
        if len(pair) < PAIR:
            continue
        if table.melds_of(seat):
            openings[rank] = []
            continue
        rest = hand.copy()
        remove(rest, pair)
        if opening := find_opening(rest, table.minimum, table.options):
            openings[rank] = opening
    for count, card in enumerate(reversed(table.train), start=1):
        if opening := openings.get(RANK_OF[card]):
            yield {"type": "take_train", "count": count, "melds": opening}
        elif opening is not None:
            yield {"type": "take_train", "count": count}


def _top_card_pickups(table: Table, seat: int, hand: list[Card]) -> Iterator[Move]:
    if not table.train or table.train[-1] not in NATURALS:
        return
    claimed, count = table.train[-1], top_card_count(table)
    if table.melds_of(seat):
        items = _claim_with_pair(table, seat, hand, claimed)
    else:
        items = find_opening(hand, table.minimum, table.options, claimed)
    if items and not _strands(table, seat, items, len(hand) + count):
        yield {"type": "take_train", "count": count, "melds": items}


def _claim_with_pair(
    table: Table, seat: int, hand: list[Card], claimed: Card
) -> list[MeldItem] | None:
    rank = RANK_OF[claimed]
    naturals = of_rank(hand, rank)
    if len(naturals) < PAIR:
        return None
    claim: MeldItem = {"rank": rank, "cards": [claimed, *naturals[:PAIR]]}
    _, meld = meld_to_join(table.melds_of(seat), rank, table.options)
    room = BOOK_SIZE - len(meld.cards)
    if room > PAIR or not table.options["closed_books"]:
        return [claim]
    # The three cards don't fit, so the book must be closed before they start another.
    filling = [*naturals[PAIR:], *by_rank(hand).get(WILD, ())][:room]
    if len(filling) < room or fault_in(meld.plus(filling), table.options):
        return None
    return [{"rank": rank, "cards": filling}, claim]


def _melds(table: Table, seat: int, hand: list[Card]) -> Iterator[list[MeldItem]]:
    melds, options = table.melds_of(seat), table.options
    if not melds:
        if opening := find_opening(hand, table.minimum, options):
            yield opening
        return
    groups = by_rank(hand)
    wilds = groups.get(WILD, [])
    for rank in dict.fromkeys([*(meld.rank for meld in melds), *groups]):
        _, meld = meld_to_join(melds, rank, options)
        fitting = wilds if rank == WILD else [*groups.get(rank, ()), *wilds]
        if meld.cards:
            additions = [[card] for card in dict.fromkeys(fitting)]
        else:
            additions = [fitting[:SMALLEST_MELD]] if len(fitting) >= SMALLEST_MELD else []
        for cards in additions:
            items: list[MeldItem] = [{"rank": rank, "cards": cards}]
            if not fault_in(meld.plus(cards), options) and not _strands(
                table, seat, items, len(hand)
            ):
                yield items


def _strands(table: Table, seat: int, items: Sequence[MeldItem], cards_held: int) -> bool:
    """Whether laying `items` leaves a player with no card to discard and no way out."""
    if table.feet[seat] or len(cards_in(items)) < cards_held:
        return False
    melds = table.melds_of(seat)
    for item in items:
        place, meld = meld_to_join(melds, item["rank"], table.options)
        melds = with_meld(melds, place, meld.plus(item["cards"]))
    return not table.may_go_out(seat, melds, by_discard=False)
