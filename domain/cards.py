"""Cards, written as rank and suit: `AS`, `10H`, `JOKER`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from cardledger.domain.values import Json

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
JOKER = "JOKER"

# The shuffle's recipe rests on this order.
PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)

CARDS = (*(rank + suit for rank in RANKS for suit in SUITS), JOKER)
RANK_OF = {card: JOKER if card == JOKER else card[:-1] for card in CARDS}
SUIT_OF = {card: card[-1] for card in PACK}

_PLACE = {card: place for place, card in enumerate(CARDS)}
_CARDS_OF = {rank: {it for it in CARDS if RANK_OF[it] == rank} for rank in (*RANKS, JOKER)}
_RANK_WORDS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", JOKER: "joker", "WILD": "wild"}
_SUIT_WORDS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


@dataclass(frozen=True)
class AnyCard:
    def allows(self, value: object) -> bool:
        return type(value) is str and value in RANK_OF

    def schema(self) -> Json:
        return {"type": "string", "enum": list(CARDS)}

    def __str__(self) -> str:
        return "a card, such as AS or 10H"


Card: TypeAlias = Annotated[str, AnyCard()]


def in_order(cards: Iterable[Card]) -> list[Card]:
    """Sort by rank and then suit, with jokers last."""
    return sorted(cards, key=_PLACE.__getitem__)


def of_rank(cards: Iterable[Card], rank: str) -> list[Card]:
    return list(filter(_CARDS_OF.get(rank, ()).__contains__, cards))


def take_top(stock: list[Card], count: int) -> list[Card]:
    """Remove and return the top cards of a stock."""
    cards = stock[:count]
    del stock[:count]
    return cards


def remove(hand: list[Card], cards: Iterable[Card]) -> None:
    for card in cards:
        hand.remove(card)


def plural(rank: str) -> str:
    """A rank as players say it: "kings", "7s"."""
    return f"{_RANK_WORDS.get(rank, rank)}s"


def card_name(card: Card) -> str:
    """A card as players say it: "king of clubs", "joker"."""
    rank = _RANK_WORDS.get(RANK_OF[card], RANK_OF[card])
    return rank if card == JOKER else f"{rank} of {_SUIT_WORDS[SUIT_OF[card]]}"
