"""What a round's score sheet holds."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from cardledger.domain.cards import Card
from cardledger.domain.declarations import example_of
from cardledger.domain.hand_and_foot.melds import ShownMeld
from cardledger.domain.markers import Public, example, published_as
from cardledger.domain.values import OpenSet

RoundEnding: TypeAlias = Literal["went_out", "stock_empty", "stalemate"]


@published_as("SideSheet")
@example(
    seats=[0],
    melds=[example_of(ShownMeld)],
    cards_left=["10C"],
    melded_points=70,
    book_bonus=0,
    red_three_bonus=0,
    going_out_bonus=0,
    penalty=10,
    total=60,
    score=60,
)
class SideSheet(TypedDict):
    """One side's part of a score sheet."""

    seats: list[int]
    melds: Annotated[list[ShownMeld], "Its melds when the round ended."]
    cards_left: Annotated[list[Card], "What was left in its hands and feet."]
    melded_points: int
    book_bonus: int
    red_three_bonus: int
    going_out_bonus: int
    penalty: Annotated[int, "The points of `cards_left`, which are subtracted."]
    total: Annotated[int, "For this round."]
    score: Annotated[int, "For all rounds so far."]


@published_as("ScoreSheet")
@example(round=1, reason="stock_empty", went_out=None, sides=[example_of(SideSheet)])
class ScoreSheet(TypedDict):
    """The itemised score of a round."""

    round: Public[int]
    reason: Public[Annotated[RoundEnding, OpenSet(), "Why the round ended."]]
    went_out: Public[Annotated[int | None, "The seat that went out."]]
    sides: Public[Annotated[list[SideSheet], "By side."]]
