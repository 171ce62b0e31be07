"""A Go Fish position, and how events change it."""

from dataclasses import dataclass
from typing import Self, TypeAlias, cast

from cardledger.domain import game
from cardledger.domain.cards import RANKS, SUITS, Card, of_rank, remove, take_top
from cardledger.domain.events import MatchEvent
from cardledger.domain.go_fish.events import Event
from cardledger.domain.go_fish.options import AS_IN_VERSION_1, Options


@dataclass(slots=True)
class Table:
    options: Options
    stock: list[Card]
    hands: list[list[Card]]
    # The rank of each book that a seat has laid down.
    books: list[tuple[str, ...]]
    misses_on_empty_stock: int = 0

    @classmethod
    def empty(cls, options: Options, players: int) -> Self:
        # Programs that were written for 0.1.0 pass the options of its logs as they are.
        options = cast(Options, {**AS_IN_VERSION_1, **options})
        return cls(options, [], [[] for _ in range(players)], [()] * players)

    def copy(self) -> "Table":
        hands = [hand.copy() for hand in self.hands]
        return Table(
            self.options, self.stock.copy(), hands, self.books.copy(), self.misses_on_empty_stock
        )

    def targets(self, seat: int) -> list[int]:
        """The seats that `seat` could ask."""
        return [other for other, hand in enumerate(self.hands) if hand and other != seat]

    def ranks_in_play(self) -> list[str]:
        """Those with cards that are not in books."""
        booked, size = [rank for books in self.books for rank in books], self.options["book_size"]
        return [rank for rank in RANKS if booked.count(rank) * size < len(SUITS)]

    def seat_after(self, seat: int, steps: int = 1) -> int:
        return (seat + steps) % len(self.hands)

    def scores(self) -> list[int]:
        return [len(books) for books in self.books]


Draft: TypeAlias = game.Draft[Table, Event]


def evolve(table: Table, event: Event | MatchEvent) -> None:
    match event["type"]:
        case "dealt":
            table.stock = list(event["deck"])
        case "hand_dealt" | "cards_drawn":
            table.hands[event["seat"]] += take_top(table.stock, event["count"])
        case "cards_given":
            # Cards that join no others bring no book nearer, and could change hands for ever.
            if of_rank(table.hands[event["to"]], event["rank"]):
                table.misses_on_empty_stock = 0
            remove(table.hands[event["seat"]], event["cards"])
            table.hands[event["to"]] += event["cards"]
        case "missed" if not table.stock:
            table.misses_on_empty_stock += 1
        case "book_laid":
            remove(table.hands[event["seat"]], event["cards"])
            table.books[event["seat"]] += (event["rank"],)
