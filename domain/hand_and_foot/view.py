"""What a Hand and Foot player can see."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from cardledger.domain.cards import Card, in_order
from cardledger.domain.declarations import example_of
from cardledger.domain.hand_and_foot.melds import ShownMeld
from cardledger.domain.hand_and_foot.moves import Move
from cardledger.domain.hand_and_foot.options import Options
from cardledger.domain.hand_and_foot.scoring import melded_points
from cardledger.domain.hand_and_foot.sheets import ScoreSheet
from cardledger.domain.hand_and_foot.table import Permission, Phase, Table
from cardledger.domain.markers import example, published_as
from cardledger.domain.shapes import TurnView
from cardledger.domain.values import OpenSet


@example(cards=2, foot=11, in_foot=False)
class Player(TypedDict):
    """What everyone can see of a Hand and Foot player."""

    cards: Annotated[int, "How many cards they play from."]
    foot: Annotated[int, "How many cards wait in their foot."]
    in_foot: bool


@published_as("Side")
@example(
    seats=[0],
    melds=[example_of(ShownMeld)],
    minimum=50,
    opened=True,
    melded_points=70,
    red_threes=0,
    score=0,
)
class Side(TypedDict):
    """A team, or a seat that plays alone."""

    seats: list[int]
    melds: Annotated[list[ShownMeld], "In the order that they were started."]
    minimum: Annotated[int, "The points that it needs to open in this round."]
    opened: bool
    melded_points: int
    red_threes: Annotated[int, "How many it has laid out."]
    score: Annotated[int, "The total of the finished rounds."]


@example(
    round=1,
    minimum=50,
    phase="play",
    permission="unasked",
    hand=["4C", "KH"],
    stock=212,
    train=["9C", "4D"],
    players=[example_of(Player)],
    sides=[example_of(Side)],
    rounds=[],
)
class TableView(TypedDict):
    """A Hand and Foot position."""

    game: Literal["hand_and_foot"]
    round: int
    minimum: Annotated[
        int, "The points that your side needs to open in this round. For a spectator, the least."
    ]
    phase: Annotated[Phase, OpenSet(), "How far the turn has come."]
    permission: Annotated[
        Permission, OpenSet(), "Under `ask_partner`, what has come of this turn's question."
    ]
    hand: Annotated[
        list[Card] | None, "The cards that you play from, in order. Null for a spectator."
    ]
    stock: Annotated[int, "How many cards are left to draw."]
    train: Annotated[list[Card], "The discard pile, oldest first."]
    players: Annotated[list[Player], "By seat."]
    sides: Annotated[list[Side], "By side."]
    rounds: Annotated[list[ScoreSheet], "One for each finished round."]


# What a bot is given.
View: TypeAlias = TurnView[Move, Options, TableView]


def view(table: Table, seat: int | None) -> TableView:
    return {
        "game": "hand_and_foot",
        "round": table.round,
        "minimum": table.minimum if seat is None else table.minimum_of(seat),
        "phase": table.phase,
        "permission": table.permission,
        "hand": None if seat is None else in_order(table.hands[seat]),
        "stock": len(table.stock),
        "train": table.train.copy(),
        "players": [
            {"cards": len(hand), "foot": len(foot), "in_foot": not foot}
            for hand, foot in zip(table.hands, table.feet, strict=True)
        ],
        "sides": [_side_view(table, side) for side in range(len(table.melds))],
        "rounds": list(table.score_sheets),
    }


def _side_view(table: Table, side: int) -> Side:
    return {
        "seats": list(table.seats_of(side)),
        "melds": [meld.shown() for meld in table.melds[side]],
        "minimum": table.minimum_of(table.seats_of(side)[0]),
        "opened": bool(table.melds[side]),
        "melded_points": melded_points(table, side),
        "red_threes": len(table.red_threes[side]),
        "score": table.side_score(side),
    }
