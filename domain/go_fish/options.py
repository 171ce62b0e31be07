"""Go Fish's house rules."""

from typing import Annotated, Literal, TypedDict

from cardledger.domain.markers import Default, Title
from cardledger.domain.options import Starter, options_in
from cardledger.domain.values import Between


class Options(TypedDict):
    hand_size: Annotated[
        int,
        Between(1, 8),
        Title("Cards in a hand"),
        Default(5, traditional=lambda players: 7 if players == 2 else 5),
        "Cards dealt to each player.",
    ]
    lucky_draw: Annotated[
        bool,
        Title("A lucky draw keeps the turn"),
        Default(False, traditional=True),
        "Drawing the rank that you asked for shows the card and keeps your turn.",
    ]
    book_size: Annotated[
        Literal[4, 2],
        Title("Cards in a book"),
        Default(4),
        "Cards in a book: 4, or 2 for the pairs game.",
    ]
    refill: Annotated[
        Literal["at_once", "on_turn"],
        Title("When an empty hand draws"),
        Default("at_once", traditional="on_turn"),
        "When an empty hand draws a card: at once, or when its turn comes.",
    ]
    next_turn: Annotated[
        Literal["next", "asked"],
        Title("Who plays after a miss"),
        Default("next"),
        "Who plays after a miss: the next seat, or the seat that was asked.",
    ]
    must_hold: Annotated[
        bool,
        Title("Ask only for what you hold"),
        Default(True),
        "You must hold a rank to ask for it. Otherwise any rank that is still in play will do.",
    ]
    starter: Starter


OPTIONS = options_in(Options)

# The options that version 1 of the rules lacks, and the values that it plays by.
AS_IN_VERSION_1 = {"must_hold": True, "starter": "seat_0"}
