"""Laying cards from the hand onto a side's melds."""

from collections.abc import Sequence

from cardledger.domain.cards import Card, card_name, plural
from cardledger.domain.hand_and_foot.cards import WILDS, points
from cardledger.domain.hand_and_foot.events import OfMeld
from cardledger.domain.hand_and_foot.melds import Meld, fault_in_adding, meld_to_join
from cardledger.domain.hand_and_foot.moves import MeldItem
from cardledger.domain.hand_and_foot.options import Options
from cardledger.domain.hand_and_foot.table import Draft
from cardledger.domain.notation import in_words, listed
from cardledger.domain.refusal import Refusal


def cards_in(items: Sequence[MeldItem]) -> list[Card]:
    return [card for item in items for card in item["cards"]]


def require_held(hand: Sequence[Card], cards: Sequence[Card]) -> None:
    for card in dict.fromkeys(cards):
        held = hand.count(card)
        if cards.count(card) > held:
            how_many = f"only {in_words(held)} of the" if held else "no"
            raise Refusal("card_not_held", f"You hold {how_many} {card_name(card)}.")


def lay(draft: Draft, seat: int, items: Sequence[MeldItem]) -> None:
    """Lay each item in order. The caller has checked that the cards are held."""
    table = draft.table
    side = table.side_of(seat)
    opening = bool(items) and not table.melds[side]
    for item in items:
        rank, cards = item["rank"], list(item["cards"])
        if not cards:
            raise Refusal("meld_too_small", f"Name the cards to lay on your {plural(rank)}.")
        place, before = meld_to_join(table.melds[side], rank, table.options)
        if fault := fault_in_adding(before, cards, table.options):
            if WILDS.issuperset(cards):
                advice = _where_a_wild_goes(cards[0], table.melds[side], table.options)
                raise Refusal(fault.code, f"{fault.detail} {advice}")
            raise fault
        after = before.plus(cards)
        where: OfMeld = {"seat": seat, "side": side, "meld": place, "rank": rank}
        draft.emit({"type": "melded", **where, "cards": cards})
        if after.book and not before.book:
            draft.emit({"type": "book_completed", **where, "book": after.book})
        elif after.book and after.book != before.book:
            draft.emit({"type": "book_spoiled", **where, "book": after.book})
    if opening:
        worth, minimum = points(cards_in(items), table.options), table.minimum_of(seat)
        if worth < minimum:
            who = "your side" if table.options["minimum_scores"] else f"round {table.round}"
            raise Refusal(
                "below_minimum", f"Your opening is worth {worth} points, and {who} needs {minimum}."
            )
        draft.emit({"type": "opened", "seat": seat, "side": side, "points": worth})


def _where_a_wild_goes(wild: Card, melds: Sequence[Meld], options: Options) -> str:
    ranks = [
        plural(rank)
        for rank in dict.fromkeys(meld.rank for meld in melds)
        if not fault_in_adding(meld_to_join(melds, rank, options)[1], [wild], options)
    ]
    joins = f"join your {listed(ranks, 'or')}, or " if ranks else ""
    return f"A wild can {joins}start a meld with a natural pair."
