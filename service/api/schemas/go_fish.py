"""Go Fish's moves, events and table."""

from cardledger.domain.cards import RANKS
from cardledger.service.api.schemas.base import (
    LARGEST_INTEGER,
    CardField,
    Reply,
    Tag,
    cards,
    choice,
    example,
    many,
    number,
    string,
    strings,
    whole,
)
from cardledger.service.api.schemas.common import GameSchemas, Move, SeatEvent


@example(rank="7", target=1)
class AskMove(Move):
    """Go Fish: ask another player for a rank that you hold."""

    type = Tag("ask")
    rank = choice("", RANKS, required=True)
    target = whole("The seat to ask. Optional when only one has cards.", -LARGEST_INTEGER)


@example(seat=0, target=1, rank="7")
class AskedEvent(SeatEvent):
    """Go Fish: a seat asks another for a rank."""

    type = Tag("asked")
    target = number()
    rank = string()


@example(seat=1, to=0, rank="7", count=2, cards=["7C", "7D"])
class CardsGivenEvent(SeatEvent):
    """Go Fish: the seat that was asked hands over its cards of the rank."""

    type = Tag("cards_given")
    to = number()
    rank = string()
    count = number()
    cards = cards()


@example(seat=0, target=1, rank="7")
class MissedEvent(SeatEvent):
    """Go Fish: the target has none, and the seat must go fish."""

    type = Tag("missed")
    target = number()
    rank = string()


@example(seat=0, card="7C")
class CardShownEvent(SeatEvent):
    """Go Fish: a seat drew the rank that it asked for, shows it, and keeps the turn."""

    type = Tag("card_shown")
    card = CardField(required=True)


@example(seat=0, rank="7", cards=["7C", "7D", "7H", "7S"])
class BookLaidEvent(SeatEvent):
    """Go Fish: a seat lays down a book."""

    type = Tag("book_laid")
    rank = string()
    cards = cards()


@example(cards=3, books=["4"])
class GoFishPlayer(Reply):
    """What everyone can see of a Go Fish player."""

    cards = number("How many cards are in the hand.")
    books = strings("The rank of each book.")


@example(
    hand=["7H", "7S", "KD"], stock=36, players=[GoFishPlayer.example, {"cards": 9, "books": []}]
)
class GoFishTable(Reply):
    """A Go Fish position."""

    game = Tag("go_fish")
    hand = cards("Your cards, in order. Null for a spectator.", allow_none=True)
    stock = number("How many cards are left to draw.")
    players = many(GoFishPlayer, "By seat.")


SCHEMAS = GameSchemas(
    moves=[AskMove],
    events=[AskedEvent, CardsGivenEvent, MissedEvent, CardShownEvent, BookLaidEvent],
    table=GoFishTable,
    refusals={
        "rank_not_held": "You hold no 7s, so you can't ask for them.",
        "invalid_target": "Ask another player who has cards: seat 1 or 2.",
    },
)
