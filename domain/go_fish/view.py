"""What a Go Fish player can see and do."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from cardledger.domain.cards import RANK_OF, Card, in_order
from cardledger.domain.go_fish.moves import Move
from cardledger.domain.go_fish.options import Options
from cardledger.domain.go_fish.table import Table
from cardledger.domain.markers import example
from cardledger.domain.shapes import TurnView


@example(cards=3, books=["4"])
class Player(TypedDict):
    """What everyone can see of a Go Fish player."""

    cards: Annotated[int, "How many cards are in the hand."]
    books: Annotated[list[str], "The rank of each book."]


@example(
    hand=["7H", "7S", "KD"],
    stock=36,
    players=[{"cards": 3, "books": ["4"]}, {"cards": 9, "books": []}],
)
class TableView(TypedDict):
    """A Go Fish position."""

    game: Literal["go_fish"]
    hand: Annotated[list[Card] | None, "Your cards, in order. Null for a spectator."]
    stock: Annotated[int, "How many cards are left to draw."]
    players: Annotated[list[Player], "By seat."]


# What a bot is given.
View: TypeAlias = TurnView[Move, Options, TableView]


def view(table: Table, seat: int | None) -> TableView:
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
    held = {RANK_OF[card]: None for card in in_order(table.hands[seat])}
    ranks = held if table.options["must_hold"] else table.ranks_in_play()
    targets = table.targets(seat)
    return [{"type": "ask", "rank": rank, "target": target} for rank in ranks for target in targets]


def legal_asks(view: View) -> list[Move]:
    return [move for move in view["legal_moves"] if move["type"] == "ask"]
