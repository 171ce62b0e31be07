"""A position, how events change it, and what a seat sees of it."""

from dataclasses import dataclass, replace
from typing import Self

from cardledger.kit import SUIT_OF, Card, MatchEvent, in_order, take_top
from crazy_eights.shapes import Event, Options, TableView


@dataclass
class Table:
    options: Options
    hands: list[list[Card]]
    stock: list[Card]
    # Its last card is the top one.
    pile: list[Card]
    suit: str = ""
    reshuffles: int = 0

    @classmethod
    def empty(cls, options: Options, players: int) -> Self:
        return cls(options, [[] for _ in range(players)], [], [])

    def copy(self) -> Self:
        hands = [hand.copy() for hand in self.hands]
        return replace(self, hands=hands, stock=self.stock.copy(), pile=self.pile.copy())


def evolve(table: Table, event: Event | MatchEvent) -> None:
    match event["type"]:
        case "dealt":
            table.stock = list(event["deck"])
        case "hand_dealt" | "cards_drawn":
            table.hands[event["seat"]] += take_top(table.stock, event["count"])
        case "starter_turned":
            table.pile = take_top(table.stock, 1)
            table.suit = SUIT_OF[event["card"]]
        case "card_played":
            table.hands[event["seat"]].remove(event["card"])
            table.pile.append(event["card"])
            table.suit = event["suit"]
        case "reshuffled":
            table.stock, table.pile = list(event["deck"]), table.pile[-1:]
            table.reshuffles += 1


def view(table: Table, seat: int | None) -> TableView:
    return {
        "game": "crazy_eights",
        "hand": None if seat is None else in_order(table.hands[seat]),
        "top": table.pile[-1],
        "suit": table.suit,
        "stock": len(table.stock),
        "hand_sizes": [len(hand) for hand in table.hands],
    }
