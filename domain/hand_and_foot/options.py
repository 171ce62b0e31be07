"""Hand and Foot's house rules."""

from collections.abc import Callable
from typing import Annotated, Literal, TypeAlias, TypedDict

from cardledger.domain.cards import JOKER, PACK
from cardledger.domain.markers import Default, Length
from cardledger.domain.options import impossible, options_in
from cardledger.domain.values import Between, MapOf

PACK_WITH_JOKERS = (*PACK, JOKER, JOKER)
TEAM_SIZES = (4, 6)
SMALLEST_STOCK = 30

_FAMILY_POINTS = {
    "JOKER": 50,
    **dict.fromkeys(("2", "A"), 20),
    **dict.fromkeys(("K", "Q", "J", "10", "9"), 10),
    **dict.fromkeys(("8", "7", "6", "5", "4"), 5),
    "BLACK_3": 0,
    "RED_3": 500,
}
_TRADITIONAL_POINTS = {**_FAMILY_POINTS, "8": 10, "BLACK_3": 5, "RED_3": 100}

WildLimit: TypeAlias = Literal["minority", "half", "equal"]
_Books: TypeAlias = Annotated[int, Between(0, 5)]
_Bonus: TypeAlias = Annotated[int, Between(0, 5000)]
_Dealt: TypeAlias = Annotated[int, Between(5, 15), Default(11, traditional=13)]


def _in_teams(then: object, otherwise: object) -> Callable[[int], object]:
    return lambda players: then if players in TEAM_SIZES else otherwise


class Options(TypedDict):
    packs: Annotated[
        int,
        Between(2, 8),
        Default(lambda players: max(players + 1, 5), traditional=lambda players: players + 1),
        "Packs of 52 cards and 2 jokers. At least 30 cards must be left after the deal.",
    ]
    hand_size: Annotated[_Dealt, "Cards dealt to each hand."]
    foot_size: Annotated[_Dealt, "Cards dealt to each foot."]
    minimums: Annotated[
        list[Annotated[int, Between(0, 300)]],
        Length(1, 8),
        Default([50, 90, 120, 150]),
        "The points needed to open, one figure for each round.",
    ]
    teams: Annotated[
        bool,
        Default(False, traditional=_in_teams(then=True, otherwise=False)),
        "Even seats play against odd seats. Needs 4 or 6 players.",
    ]
    wild_limit: Annotated[
        WildLimit,
        Default("minority", traditional="half"),
        "Wilds in a meld: fewer than its naturals, at most half as many, or at most as many.",
    ]
    closed_books: Annotated[
        bool,
        Default(False, traditional=True),
        "A meld stops at 7 cards, and another of its rank may then start.",
    ]
    train_pickup: Annotated[
        Literal["any_card", "top_card"],
        Default("any_card", traditional="top_card"),
        "Take the train from any card that you hold a pair of, or only by melding its top card.",
    ]
    train_limit: Annotated[
        int,
        Between(0, 20),
        Default(7),
        "Cards taken by a top-card pickup, or 0 for the whole train.",
    ]
    natural_books: Annotated[
        _Books,
        Default(1, traditional=_in_teams(then=2, otherwise=1)),
        "Books without wilds that a side needs to go out.",
    ]
    unnatural_books: Annotated[
        _Books,
        Default(1, traditional=_in_teams(then=2, otherwise=1)),
        "Books with some wilds that a side needs to go out.",
    ]
    wild_books: Annotated[
        _Books,
        Default(0, traditional=_in_teams(then=1, otherwise=0)),
        "Books of wilds alone that a side needs to go out. Two or more need closed books.",
    ]
    final_discard: Annotated[
        Literal["optional", "required"],
        Default("optional"),
        "Whether the last card must be discarded to go out.",
    ]
    natural_bonus: Annotated[_Bonus, Default(500), "Points for a natural book."]
    unnatural_bonus: Annotated[_Bonus, Default(300), "Points for an unnatural book."]
    wild_bonus: Annotated[_Bonus, Default(1500), "Points for a wild book."]
    going_out_bonus: Annotated[_Bonus, Default(0, traditional=100), "Points for going out."]
    red_three_bonus: Annotated[
        _Bonus,
        Default(0, traditional=100),
        "Points for a red three. Above 0, red threes are laid out and replaced at once.",
    ]
    card_points: Annotated[
        dict[str, int],
        MapOf(tuple(_FAMILY_POINTS), Between(0, 1000)),
        Default(_FAMILY_POINTS, traditional=_TRADITIONAL_POINTS),
        "What each card scores when melded, and costs when left in a hand or foot.",
    ]


OPTIONS = options_in(Options)


def sides(options: Options, players: int) -> list[list[int]]:
    """Partners sit opposite each other."""
    count = 2 if options["teams"] else players
    return [list(range(side, players, count)) for side in range(count)]


def check_options(options: Options, players: int) -> None:
    if options["teams"] and players not in TEAM_SIZES:
        raise impossible("teams", f"needs 4 or 6 players, and this game has {players}")
    if options["wild_books"] > 1 and not options["closed_books"]:
        raise impossible(
            "wild_books", "can be above 1 only with closed_books, as a second meld can't start"
        )
    cards = len(PACK_WITH_JOKERS) * options["packs"]
    dealt = players * (options["hand_size"] + options["foot_size"])
    if cards - dealt < SMALLEST_STOCK:
        raise impossible(
            "packs",
            f"is too low: {options['packs']} packs have {cards} cards, the deal takes {dealt}, "
            f"and {SMALLEST_STOCK} must be left",
        )
