"""What a Go Fish player can see and do."""

from cardledger.domain.cards import RANK_OF, in_order
from cardledger.domain.go_fish.table import Table
from cardledger.domain.shapes import Json, Move
from cardledger.domain.visibility import FACE_DOWN, Shown

VISIBILITY = {
    "hand_dealt": FACE_DOWN,
    "cards_drawn": FACE_DOWN,
    "asked": Shown(("seat", "target", "rank")),
    "cards_given": Shown(("seat", "to", "rank", "count"), ("cards",), owners=("seat", "to")),
    "missed": Shown(("seat", "target", "rank")),
    "card_shown": Shown(("seat", "card")),
    "book_laid": Shown(("seat", "rank", "cards")),
}


def view(table: Table, seat: int | None) -> Json:
    return {
        "game": "go_fish",
        "hand": None if seat is None else in_order(table.hands[seat]),
        "stock": len(table.stock),
        "players": [
            {"cards": len(hand), "books": list(books)}
            for hand, books in zip(table.hands, table.books, strict=True)
        ],
    }


def legal_moves(table: Table, seat: int) -> list[Move]:
    ranks = dict.fromkeys(RANK_OF[card] for card in in_order(table.hands[seat]))
    targets = table.targets(seat)
    return [{"type": "ask", "rank": rank, "target": target} for rank in ranks for target in targets]
