"""Go Fish's house rules."""

from cardledger.domain.options import Between, Flag, OneOf, Option

OPTIONS = (
    Option(
        "hand_size",
        Between(1, 8),
        "Cards dealt to each player.",
        family=5,
        traditional=lambda players: 7 if players == 2 else 5,
    ),
    Option(
        "lucky_draw",
        Flag(),
        "Drawing the rank that you asked for shows the card and keeps your turn.",
        family=False,
        traditional=True,
    ),
    Option(
        "book_size",
        OneOf((4, 2)),
        "Cards in a book: 4, or 2 for the pairs game.",
        family=4,
        traditional=4,
    ),
    Option(
        "refill",
        OneOf(("at_once", "on_turn")),
        "When an empty hand draws a card: at once, or when its turn comes.",
        family="at_once",
        traditional="on_turn",
    ),
    Option(
        "next_turn",
        OneOf(("next", "asked")),
        "Who plays after a miss: the next seat, or the seat that was asked.",
        family="next",
        traditional="next",
    ),
)
