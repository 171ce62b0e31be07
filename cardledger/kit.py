"""All that a game or a bot needs to import. docs/adding-a-game.md shows how."""

from cardledger.domain.cards import (
    JOKER,
    PACK,
    RANK_OF,
    RANKS,
    SUIT_OF,
    SUITS,
    Card,
    card_name,
    in_order,
    of_rank,
    plural,
    remove,
    take_top,
)
from cardledger.domain.events import (
    LEVELS,
    CardsDrawn,
    FaceDown,
    HandDealt,
    MatchEvent,
    Reshuffled,
    seat_in,
)
from cardledger.domain.game import Draft, Game, Strategy
from cardledger.domain.luck import Chance, Luck, Odds, odds_of_drawing
from cardledger.domain.markers import Default, Length, Needs, Public, SeenBy, Title, example
from cardledger.domain.notation import Names, Notation, counted, fanned, listed, spelled
from cardledger.domain.opponents import Choice, opponent
from cardledger.domain.options import Starter, impossible, options_in
from cardledger.domain.plugins import Bot
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Entry, TurnView, UndoMove
from cardledger.domain.values import Between, MapOf, OneOf
from cardledger.domain.versions import without_options

__all__ = [
    "JOKER",
    "LEVELS",
    "PACK",
    "RANKS",
    "RANK_OF",
    "SUITS",
    "SUIT_OF",
    "Between",
    "Bot",
    "Card",
    "CardsDrawn",
    "Chance",
    "Choice",
    "Default",
    "Draft",
    "Entry",
    "FaceDown",
    "Game",
    "HandDealt",
    "Length",
    "Luck",
    "MapOf",
    "MatchEvent",
    "Names",
    "Needs",
    "Notation",
    "Odds",
    "OneOf",
    "Public",
    "Refusal",
    "Reshuffled",
    "SeenBy",
    "Starter",
    "Strategy",
    "Title",
    "TurnView",
    "UndoMove",
    "card_name",
    "counted",
    "example",
    "fanned",
    "impossible",
    "in_order",
    "listed",
    "odds_of_drawing",
    "of_rank",
    "opponent",
    "options_in",
    "plural",
    "remove",
    "seat_in",
    "spelled",
    "take_top",
    "without_options",
]
