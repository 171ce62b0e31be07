"""Hand and Foot's house rules."""

from collections.abc import Callable
from itertools import pairwise
from typing import Annotated, Literal, TypeAlias, TypedDict

from cardledger.domain.cards import JOKER, PACK
from cardledger.domain.markers import Default, Length, Needs, Title
from cardledger.domain.options import Starter, impossible, options_in
from cardledger.domain.values import Between, MapOf

PACK_WITH_JOKERS = (*PACK, JOKER, JOKER)
PRESETS = ("family", "traditional", "classic")
# The numbers of players that can form teams.
TEAM_SIZES = (4, 6, 8)
MOST_PACKS = 8
SMALLEST_STOCK = 30
# A game to a target ends after this many, since scores can fall as well as rise.
MOST_ROUNDS = 30
NATURAL_RANKS = ("4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")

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
_Score: TypeAlias = Annotated[int, Between(0, 100_000)]
_Dealt: TypeAlias = Annotated[int, Between(5, 15), Default(11, traditional=13)]


def _in_teams(then: object, otherwise: object) -> Callable[[int], object]:
    return lambda players: then if players in TEAM_SIZES else otherwise


def _packs(fewest: int) -> Callable[[int], object]:
    return lambda players: min(max(players + 1, fewest), MOST_PACKS)


_WITH_TEAMS = Needs("teams", {"teams": [True]})
_WITH_TOP_CARDS = Needs(
    "train_pickup to be top_card, and pickup_needs not to be never",
    {"train_pickup": ["top_card"], "pickup_needs": ["pair", "one", "pair_or_meld"]},
)


class Options(TypedDict):
    packs: Annotated[
        int,
        Between(2, MOST_PACKS),
        Title("Packs"),
        Default(_packs(fewest=5), traditional=_packs(fewest=2)),
        "Packs of 52 cards and 2 jokers. At least 30 cards must be left after the deal.",
    ]
    hand_size: Annotated[_Dealt, Title("Cards in a hand"), "Cards dealt to each hand."]
    foot_size: Annotated[_Dealt, Title("Cards in a foot"), "Cards dealt to each foot."]
    minimums: Annotated[
        list[Annotated[int, Between(0, 300)]],
        Length(1, 8),
        Title("Points to open"),
        Default([50, 90, 120, 150]),
        "The points needed to open, one figure for each round.",
    ]
    teams: Annotated[
        bool,
        Title("Play in teams"),
        Default(False, traditional=_in_teams(then=True, otherwise=False)),
        "Partners sit opposite, and share their melds and score. Needs 4, 6 or 8 players.",
    ]
    wild_limit: Annotated[
        WildLimit,
        Title("Wilds to naturals"),
        Default("minority", traditional="half"),
        "Wilds in a meld: fewer than its naturals, at most half as many, or at most as many.",
    ]
    closed_books: Annotated[
        bool,
        Title("Books close at seven"),
        Default(False, traditional=True),
        "A meld stops at 7 cards, and another of its rank may then start.",
    ]
    train_pickup: Annotated[
        Literal["any_card", "top_card"],
        Title("How the train is taken"),
        Default("any_card", traditional="top_card"),
        "Take the train from any card that you hold a pair of, or only by melding its top card.",
    ]
    train_limit: Annotated[
        int,
        Between(0, 20),
        Title("Cards in a pickup"),
        Default(7),
        "Cards taken by a top-card pickup, or 0 for the whole train.",
    ]
    natural_books: Annotated[
        _Books,
        Title("Natural books to go out"),
        Default(1, traditional=_in_teams(then=2, otherwise=1)),
        "Books without wilds that a side needs to go out.",
    ]
    unnatural_books: Annotated[
        _Books,
        Title("Unnatural books to go out"),
        Default(1, traditional=_in_teams(then=2, otherwise=1)),
        "Books with some wilds that a side needs to go out.",
    ]
    wild_books: Annotated[
        _Books,
        Title("Wild books to go out"),
        Default(0, traditional=_in_teams(then=1, otherwise=0)),
        "Books of wilds alone that a side needs to go out. Two or more need closed books.",
    ]
    final_discard: Annotated[
        Literal["optional", "required"],
        Title("A discard to go out"),
        Default("optional"),
        "Whether the last card must be discarded to go out.",
    ]
    natural_bonus: Annotated[
        _Bonus, Title("Natural book bonus"), Default(500), "Points for a natural book."
    ]
    unnatural_bonus: Annotated[
        _Bonus, Title("Unnatural book bonus"), Default(300), "Points for an unnatural book."
    ]
    wild_bonus: Annotated[
        _Bonus, Title("Wild book bonus"), Default(1500), "Points for a wild book."
    ]
    going_out_bonus: Annotated[
        _Bonus, Title("Going out bonus"), Default(0, traditional=100), "Points for going out."
    ]
    red_three_bonus: Annotated[
        _Bonus,
        Title("Red three bonus"),
        Default(0, traditional=100),
        "Points for a red three. Above 0, red threes are laid out and replaced at once.",
    ]
    card_points: Annotated[
        dict[str, int],
        MapOf(tuple(_FAMILY_POINTS), Between(0, 1000)),
        Title("Card points"),
        Default(_FAMILY_POINTS, traditional=_TRADITIONAL_POINTS),
        "What each card scores when melded, and costs when left in a hand or foot.",
    ]
    starter: Annotated[Starter, Default("seat_0", classic="drawn")]
    up_card: Annotated[
        bool,
        Title("Turn up a card"),
        Default(False, classic=True),
        "The top card of the stock starts the train, unless it is a wild or a red three.",
    ]
    keep_card: Annotated[
        bool,
        Title("Keep a card"),
        Default(False, classic=True),
        "In the foot, a last card may be discarded only to go out.",
    ]
    wilds_on_books: Annotated[
        Literal["any", "unnatural", "none"],
        Title("Books that take wilds"),
        Default("any"),
        "The finished books that a wild may be added to. A wild book always takes more.",
    ]
    most_wilds: Annotated[
        int,
        Between(0, 10),
        Title("Most wilds in a meld"),
        Default(0),
        "The most wilds in a meld of naturals, or 0 for no cap.",
    ]
    pickup_needs: Annotated[
        Literal["pair", "one", "pair_or_meld", "never"],
        Title("What claims a card"),
        Default("pair"),
        "A pair of its rank, just one, a pair or an unfinished meld, or nothing ever.",
    ]
    claim_wilds: Annotated[
        bool,
        _WITH_TOP_CARDS,
        Title("Wilds can be claimed"),
        Default(False, classic=True),
        "A wild on top of the train can be claimed by melding it with two of its own rank.",
    ]
    book_bonuses: Annotated[
        dict[str, int],
        MapOf(NATURAL_RANKS, Between(0, 5000)),
        Title("Special books"),
        Default({}),
        "Points for a natural book of these ranks, in place of the usual bonus.",
    ]
    target_score: Annotated[
        _Score,
        Title("Play to a score"),
        Default(0),
        "Rounds go on until a side has this score. With 0, there is one round for each minimum.",
    ]
    minimum_scores: Annotated[
        list[_Score],
        Length(0, 7),
        Title("Scores that raise the opening"),
        Default([]),
        "Rising scores at which a side needs the next minimum. With none, they go by round.",
    ]
    team_size: Annotated[
        Literal[0, 2, 3, 4],
        _WITH_TEAMS,
        Title("Players in a team"),
        Default(0),
        "2 makes pairs. With 0, each team is half of the players.",
    ]
    ask_partner: Annotated[
        bool,
        _WITH_TEAMS,
        Title("Ask before going out"),
        Default(False, classic=_in_teams(then=True, otherwise=False)),
        "Going out needs a yes from the next partner, in the same turn.",
    ]


OPTIONS = options_in(Options, PRESETS, based_on={"classic": "traditional"})

# The options that version 1 of the rules lacks, and the values that it plays by.
AS_IN_VERSION_1: dict[str, object] = {
    "starter": "seat_0",
    "up_card": False,
    "keep_card": False,
    "wilds_on_books": "any",
    "most_wilds": 0,
    "pickup_needs": "pair",
    "claim_wilds": False,
    "book_bonuses": {},
    "target_score": 0,
    "minimum_scores": [],
    "team_size": 0,
    "ask_partner": False,
}


def most_rounds(options: Options) -> int:
    return MOST_ROUNDS if options["target_score"] else len(options["minimums"])


def sides(options: Options, players: int) -> list[list[int]]:
    """Partners sit opposite each other."""
    size = (options["team_size"] or players // 2) if options["teams"] else 1
    count = players // size
    return [list(range(side, players, count)) for side in range(count)]


def check_options(options: Options, players: int) -> None:
    if options["teams"] and players not in TEAM_SIZES:
        raise impossible("teams", f"needs 4, 6 or 8 players, and this game has {players}")
    if (size := options["team_size"]) and (players % size or players == size):
        raise impossible("team_size", f"can't be {size}: {players} players don't make such teams")
    _check_minimum_scores(options["minimum_scores"], options["minimums"])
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


def _check_minimum_scores(scores: list[int], minimums: list[int]) -> None:
    for index, (lower, score) in enumerate(pairwise(scores), start=1):
        if score <= lower:
            raise impossible("minimum_scores", f"must be above {lower}, the one before it", index)
    if len(scores) >= len(minimums):
        why = "has no minimum to step to: minimums must be the longer list"
        raise impossible("minimum_scores", why, len(minimums) - 1)
