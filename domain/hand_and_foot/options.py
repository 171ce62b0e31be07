"""Hand and Foot's house rules."""

from collections.abc import Callable

from cardledger.domain.hand_and_foot.cards import deck
from cardledger.domain.options import Between, Flag, ListOf, MapOf, OneOf, Option, impossible
from cardledger.domain.shapes import Options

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
_MINIMUMS = [50, 90, 120, 150]
_BOOKS = Between(0, 5)
_BONUS = Between(0, 5000)


def _in_teams(then: object, otherwise: object) -> Callable[[int], object]:
    return lambda players: then if players in TEAM_SIZES else otherwise


OPTIONS = (
    Option(
        "packs",
        Between(2, 8),
        "Packs of 52 cards and 2 jokers. At least 30 cards must be left after the deal.",
        family=lambda players: max(players + 1, 5),
        traditional=lambda players: players + 1,
    ),
    Option("hand_size", Between(5, 15), "Cards dealt to each hand.", family=11, traditional=13),
    Option("foot_size", Between(5, 15), "Cards dealt to each foot.", family=11, traditional=13),
    Option(
        "minimums",
        ListOf(Between(0, 300), length=Between(1, 8)),
        "The points needed to open, one figure for each round.",
        family=_MINIMUMS,
        traditional=_MINIMUMS,
    ),
    Option(
        "teams",
        Flag(),
        "Even seats play against odd seats. Needs 4 or 6 players.",
        family=False,
        traditional=_in_teams(then=True, otherwise=False),
    ),
    Option(
        "wild_limit",
        OneOf(("minority", "half", "equal")),
        "Wilds in a meld: fewer than its naturals, at most half as many, or at most as many.",
        family="minority",
        traditional="half",
    ),
    Option(
        "closed_books",
        Flag(),
        "A meld stops at 7 cards, and another of its rank may then start.",
        family=False,
        traditional=True,
    ),
    Option(
        "train_pickup",
        OneOf(("any_card", "top_card")),
        "Take the train from any card that you hold a pair of, or only by melding its top card.",
        family="any_card",
        traditional="top_card",
    ),
    Option(
        "train_limit",
        Between(0, 20),
        "Cards taken by a top-card pickup, or 0 for the whole train.",
        family=7,
        traditional=7,
    ),
    Option(
        "natural_books",
        _BOOKS,
        "Books without wilds that a side needs to go out.",
        family=1,
        traditional=_in_teams(then=2, otherwise=1),
    ),
    Option(
        "unnatural_books",
        _BOOKS,
        "Books with some wilds that a side needs to go out.",
        family=1,
        traditional=_in_teams(then=2, otherwise=1),
    ),
    Option(
        "wild_books",
        _BOOKS,
        "Books of wilds alone that a side needs to go out. Two or more need closed books.",
        family=0,
        traditional=_in_teams(then=1, otherwise=0),
    ),
    Option(
        "final_discard",
        OneOf(("optional", "required")),
        "Whether the last card must be discarded to go out.",
        family="optional",
        traditional="optional",
    ),
    Option("natural_bonus", _BONUS, "Points for a natural book.", family=500, traditional=500),
    Option("unnatural_bonus", _BONUS, "Points for an unnatural book.", family=300, traditional=300),
    Option("wild_bonus", _BONUS, "Points for a wild book.", family=1500, traditional=1500),
    Option("going_out_bonus", _BONUS, "Points for going out.", family=0, traditional=100),
    Option(
        "red_three_bonus",
        _BONUS,
        "Points for a red three. Above 0, red threes are laid out and replaced at once.",
        family=0,
        traditional=100,
    ),
    Option(
        "card_points",
        MapOf(tuple(_FAMILY_POINTS), Between(0, 1000)),
        "What each card scores when melded, and costs when left in a hand or foot.",
        family=_FAMILY_POINTS,
        traditional=_TRADITIONAL_POINTS,
    ),
)


def check_options(options: Options, players: int) -> None:
    if options["teams"] and players not in TEAM_SIZES:
        raise impossible("teams", f"needs 4 or 6 players, and this game has {players}")
    if options["wild_books"] > 1 and not options["closed_books"]:
        raise impossible(
            "wild_books", "can be above 1 only with closed_books, as a second meld can't start"
        )
    cards = len(deck(options))
    dealt = players * (options["hand_size"] + options["foot_size"])
    if cards - dealt < SMALLEST_STOCK:
        raise impossible(
            "packs",
            f"is too low: {options['packs']} packs have {cards} cards, the deal takes {dealt}, "
            f"and {SMALLEST_STOCK} must be left",
        )
