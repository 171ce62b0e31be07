"""What a Hand and Foot player can see."""

from cardledger.domain.cards import in_order
from cardledger.domain.hand_and_foot.scoring import melded_points
from cardledger.domain.hand_and_foot.table import Table
from cardledger.domain.shapes import Json
from cardledger.domain.visibility import FACE_DOWN, Shown

_BOOK = Shown(("seat", "side", "meld", "rank", "book"))

VISIBILITY = {
    "hand_dealt": Shown(("seat", "count", "foot"), private=("cards",)),
    "cards_drawn": FACE_DOWN,
    "replacements_drawn": FACE_DOWN,
    "foot_picked_up": FACE_DOWN,
    "red_three_laid": Shown(("seat", "side", "card")),
    "train_taken": Shown(("seat", "count", "cards", "claimed")),
    "melded": Shown(("seat", "side", "meld", "rank", "cards")),
    "book_completed": _BOOK,
    "book_spoiled": _BOOK,
    "opened": Shown(("seat", "side", "points")),
    "discarded": Shown(("seat", "card")),
    "undo_required": Shown(("seat",)),
    "went_out": Shown(("seat",)),
    "round_scored": Shown(("round", "reason", "went_out", "sides")),
}


def view(table: Table, seat: int | None) -> Json:
    return {
        "game": "hand_and_foot",
        "round": table.round,
        "minimum": table.minimum,
        "phase": table.phase,
        "hand": None if seat is None else in_order(table.hands[seat]),
        "stock": len(table.stock),
        "train": table.train.copy(),
        "players": [
            {"cards": len(hand), "foot": len(foot), "in_foot": not foot}
            for hand, foot in zip(table.hands, table.feet, strict=True)
        ],
        "sides": [_side_view(table, side) for side in range(len(table.melds))],
        "rounds": list(table.score_sheets),
    }


def _side_view(table: Table, side: int) -> Json:
    return {
        "seats": list(table.seats_of(side)),
        "melds": [meld.shown() for meld in table.melds[side]],
        "opened": bool(table.melds[side]),
        "melded_points": melded_points(table, side),
        "red_threes": len(table.red_threes[side]),
        "score": table.side_score(side),
    }
