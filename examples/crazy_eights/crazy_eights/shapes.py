"""The options, moves, events and view. The API's schemas and spec are made from these."""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from cardledger.kit import (
    Between,
    Card,
    CardsDrawn,
    Default,
    HandDealt,
    Public,
    Reshuffled,
    Starter,
    Title,
    example,
)

Suit: TypeAlias = Literal["C", "D", "H", "S"]


class Options(TypedDict):
    hand_size: Annotated[
        int,
        Between(1, 8),
        Title("Cards in a hand"),
        Default(5, traditional=lambda players: 7 if players == 2 else 5),
        "Cards dealt to each player.",
    ]
    keep_drawing: Annotated[
        bool,
        Title("Draw until you can play"),
        Default(False, traditional=True),
        "A player who can't play draws until they can, instead of once.",
    ]
    starter: Starter


@example(card="8H", suit="S")
class Play(TypedDict):
    """Crazy Eights: play an eight, or a card of the top card's suit or rank."""

    type: Literal["play"]
    card: Card
    suit: NotRequired[Annotated[Suit, "For an eight, the suit to follow."]]


@example()
class DrawCard(TypedDict):
    """Crazy Eights: with nothing to play, draw a card. With none to draw, this passes."""

    type: Literal["draw_card"]


Move: TypeAlias = Play | DrawCard


@example(card="4C")
class StarterTurned(TypedDict):
    """Crazy Eights: the top card of the stock starts the pile."""

    type: Literal["starter_turned"]
    card: Public[Card]


@example(seat=0, card="8H", suit="S")
class CardPlayed(TypedDict):
    """Crazy Eights: a card goes on the pile."""

    type: Literal["card_played"]
    seat: Public[int]
    card: Public[Card]
    suit: Public[Annotated[str, "The suit to follow."]]


Event: TypeAlias = HandDealt | StarterTurned | CardPlayed | CardsDrawn | Reshuffled


@example(hand=["4C", "8H"], top="9S", suit="S", stock=30, hand_sizes=[2, 5])
class TableView(TypedDict):
    """A Crazy Eights position."""

    game: Literal["crazy_eights"]
    hand: Annotated[list[Card] | None, "Null for a spectator."]
    top: Card
    suit: Annotated[str, "The suit to follow."]
    stock: Annotated[int, "How many cards are left to draw."]
    hand_sizes: Annotated[list[int], "By seat."]
