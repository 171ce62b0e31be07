"""A side's score sheet for a round."""

from cardledger.domain.cards import in_order
from cardledger.domain.hand_and_foot.cards import points
from cardledger.domain.hand_and_foot.table import Table
from cardledger.domain.shapes import Json


def melded_points(table: Table, side: int) -> int:
    return sum(points(meld.cards, table.options) for meld in table.melds[side])


def side_sheet(table: Table, side: int, went_out: int | None) -> Json:
    options, melds, seats = table.options, table.melds[side], table.seats_of(side)
    left = in_order(card for seat in seats for card in (*table.hands[seat], *table.feet[seat]))
    gains = {
        "melded_points": melded_points(table, side),
        "book_bonus": sum(options[f"{meld.book}_bonus"] for meld in melds if meld.book),
        "red_three_bonus": len(table.red_threes[side]) * options["red_three_bonus"],
        "going_out_bonus": options["going_out_bonus"] if went_out in seats else 0,
    }
    penalty = points(left, options)
    total = sum(gains.values()) - penalty
    return {
        "seats": list(seats),
        "melds": [meld.shown() for meld in melds],
        "cards_left": left,
        **gains,
        "penalty": penalty,
        "total": total,
        "score": table.side_score(side) + total,
    }
