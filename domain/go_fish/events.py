"""What can happen in Go Fish, and who sees it."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from cardledger.domain import shapes
from cardledger.domain.cards import Card
from cardledger.domain.events import CardsDrawn, HandDealt
from cardledger.domain.go_fish.moves import Move
from cardledger.domain.markers import Public, SeenBy, example


@example(seat=0, target=1, rank="7")
class Asked(TypedDict):
    """Go Fish: a seat asks another for a rank."""

    type: Literal["asked"]
    seat: Public[int]
    target: Public[int]
    rank: Public[str]


@example(seat=1, to=0, rank="7", count=2, cards=["7C", "7D"])
class CardsGiven(TypedDict):
    """Go Fish: the seat that was asked hands over its cards of the rank."""

    type: Literal["cards_given"]
    seat: Public[int]
    to: Public[int]
    rank: Public[str]
    count: Public[int]
    cards: Annotated[list[Card], SeenBy("seat", "to")]


@example(seat=0, target=1, rank="7")
class Missed(TypedDict):
    """Go Fish: the target has none, and the seat must go fish."""

    type: Literal["missed"]
    seat: Public[int]
    target: Public[int]
    rank: Public[str]


@example(seat=0, card="7C")
class CardShown(TypedDict):
    """Go Fish: a seat drew the rank that it asked for, shows it, and keeps the turn."""

    type: Literal["card_shown"]
    seat: Public[int]
    card: Public[Card]


@example(seat=0, rank="7", cards=["7C", "7D", "7H", "7S"])
class BookLaid(TypedDict):
    """Go Fish: a seat lays down a book."""

    type: Literal["book_laid"]
    seat: Public[int]
    rank: Public[str]
    cards: Public[list[Card]]


Event: TypeAlias = HandDealt | CardsDrawn | Asked | CardsGiven | Missed | CardShown | BookLaid
Entry: TypeAlias = shapes.Entry[Move, Event]
