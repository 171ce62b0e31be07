"""A side's score sheet for a round."""

from cardledger.domain.cards import in_order
from cardledger.domain.hand_and_foot.cards import points
from cardledger.domain.hand_and_foot.melds import bonus_for
from cardledger.domain.hand_and_foot.sheets import SideSheet
from cardledger.domain.hand_and_foot.table import Table


def melded_points(table: Table, side: int) -> int:
    return sum(points(meld.cards, table.options) for meld in table.melds[side])


def side_sheet(table: Table, side: int, went_out: int | None) -> SideSheet:
    options, melds, seats = table.options, table.melds[side], table.seats_of(side)
    left = in_order(card for seat in seats for card in (*table.hands[seat], *table.feet[seat]))
    melded, penalty = melded_points(table, side), points(left, options)
    books = sum(bonus_for(meld.book, meld.rank, options) for meld in melds if meld.book)
    red_threes = len(table.red_threes[side]) * options["red_three_bonus"]
    going_out = options["going_out_bonus"] if went_out in seats else 0
    total = melded + books + red_threes + going_out - penalty
    return {
        "seats": list(seats),
        "melds": [meld.shown() for meld in melds],
        "cards_left": left,
        "melded_points": melded,
        "book_bonus": books,
        "red_three_bonus": red_threes,
        "going_out_bonus": going_out,
        "penalty": penalty,
        "total": total,
        "score": table.side_score(side) + total,
    }
