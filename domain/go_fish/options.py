"""Go Fish's house rules."""

from typing import Annotated, Literal, TypedDict

from cardledger.domain.markers import Default
from cardledger.domain.options import options_in
from cardledger.domain.values import Between


class Options(TypedDict):
    hand_size: Annotated[
        int,
        Between(1, 8),
        Default(5, traditional=lambda players: 7 if players == 2 else 5),
        "Cards dealt to each player.",
    ]
    lucky_draw: Annotated[
        bool,
        Default(False, traditional=True),
        "Drawing the rank that you asked for shows the card and keeps your turn.",
    ]
    book_size: Annotated[Literal[4, 2], Default(4), "Cards in a book: 4, or 2 for the pairs game."]
    refill: Annotated[
        Literal["at_once", "on_turn"],
        Default("at_once", traditional="on_turn"),
        "When an empty hand draws a card: at once, or when its turn comes.",
    ]
    next_turn: Annotated[
        Literal["next", "asked"],
        Default("next"),
        "Who plays after a miss: the next seat, or the seat that was asked.",
    ]


OPTIONS = options_in(Options)
