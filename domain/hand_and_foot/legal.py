"""The moves that a view lists. Each is accepted as it is, and leaves a way to end the turn."""

from collections.abc import Iterator, Sequence

from cardledger.domain.cards import RANK_OF, Card, in_order, of_rank, remove
from cardledger.domain.hand_and_foot.cards import NATURALS, WILD, WILDS, by_rank
from cardledger.domain.hand_and_foot.claims import find_claim
from cardledger.domain.hand_and_foot.laying import cards_in
from cardledger.domain.hand_and_foot.melds import (
    SMALLEST_MELD,
    Meld,
    fault_in_adding,
    meld_to_join,
    with_items,
)
from cardledger.domain.hand_and_foot.moves import MeldItem, Move
from cardledger.domain.hand_and_foot.opening import find_opening
from cardledger.domain.hand_and_foot.permission import fault_in_asking
from cardledger.domain.hand_and_foot.table import Table
from cardledger.domain.hand_and_foot.train import can_be_claimed, cards_to_claim, top_card_count


def legal_moves(table: Table, seat: int) -> list[Move]:
    hand = in_order(table.hands[seat])
    match table.phase:
        case "draw":
            return [{"type": "draw"}, *_pickups(table, seat, hand)]
        case "play":
            return list(_plays(table, seat, hand))
        case "answer":
            return [{"type": "answer", "yes": True}, {"type": "answer", "yes": False}]
    return []


def _plays(table: Table, seat: int, hand: list[Card]) -> Iterator[Move]:
    for items in _melds(table, seat, hand):
        yield {"type": "meld", "melds": items}
    if table.options["ask_partner"] and not fault_in_asking(table, seat):
        yield {"type": "ask_to_go_out"}
    if len(hand) > 1 or not table.must_keep_card(seat, table.melds_of(seat)):
        for card in dict.fromkeys(hand):
            yield {"type": "discard", "card": card}


def _pickups(table: Table, seat: int, hand: list[Card]) -> Iterator[Move]:
    if table.train and table.options["pickup_needs"] != "never":
        top_card = table.options["train_pickup"] == "top_card"
        yield from (_top_card_pickups if top_card else _any_card_pickups)(table, seat, hand)


def _any_card_pickups(table: Table, seat: int, hand: list[Card]) -> Iterator[Move]:
    # By each rank that can be claimed, the opening that must come with it.
    openings: dict[str, list[MeldItem]] = {}
    for rank, card in {RANK_OF[card]: card for card in table.train if card in NATURALS}.items():
        needed = cards_to_claim(table, seat, card)
        shown = of_rank(hand, rank)[:needed]
        if len(shown) < needed:
            continue
        if table.melds_of(seat):
            openings[rank] = []
            continue
        rest = hand.copy()
        remove(rest, shown)
        if opening := find_opening(rest, table.minimum_of(seat), table.options):
            openings[rank] = opening
    for count, card in enumerate(reversed(table.train), start=1):
        if opening := openings.get(RANK_OF[card]):
            yield {"type": "take_train", "count": count, "melds": opening}
        elif opening is not None:
            yield {"type": "take_train", "count": count}


def _top_card_pickups(table: Table, seat: int, hand: list[Card]) -> Iterator[Move]:
    claimed, count = table.train[-1], top_card_count(table)
    if not can_be_claimed(claimed, table.options):
        return
    needed = cards_to_claim(table, seat, claimed)
    if melds := table.melds_of(seat):
        items = find_claim(hand, melds, table.options, claimed, needed)
    else:
        items = find_opening(hand, table.minimum_of(seat), table.options, claimed, needed)
    if items and not _strands(table, seat, items, hand + table.train[-count:]):
        yield {"type": "take_train", "count": count, "melds": items}


def _melds(table: Table, seat: int, hand: list[Card]) -> Iterator[list[MeldItem]]:
    melds, options = table.melds_of(seat), table.options
    if not melds:
        if opening := find_opening(hand, table.minimum_of(seat), options):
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
            if not (fault_in_adding(meld, cards, options) or _strands(table, seat, items, hand)):
                yield items


def _strands(table: Table, seat: int, items: Sequence[MeldItem], hand: list[Card]) -> bool:
    """Whether laying `items` leaves a player with no card that they may discard, and no way out."""
    laid = cards_in(items)
    if table.feet[seat] or len(hand) - len(laid) > 1:
        return False
    melds, left = with_items(table.melds_of(seat), items, table.options), hand.copy()
    remove(left, laid)
    if not left:
        return not table.may_go_out(seat, melds, by_discard=False)
    return table.must_keep_card(seat, melds) and not _melds_out(table, seat, melds, left[0])


def _melds_out(table: Table, seat: int, melds: tuple[Meld, ...], card: Card) -> bool:
    """Whether a last card finishes the last book that going out needs."""
    for rank in [meld.rank for meld in melds] if card in WILDS else [RANK_OF[card]]:
        if not fault_in_adding(meld_to_join(melds, rank, table.options)[1], [card], table.options):
            after = with_items(melds, [{"rank": rank, "cards": [card]}], table.options)
            if table.may_go_out(seat, after, by_discard=False):
                return True
    return False
