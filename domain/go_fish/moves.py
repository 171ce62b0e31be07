"""Go Fish's one move."""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from cardledger.domain.cards import RANKS
from cardledger.domain.markers import example
from cardledger.domain.values import OneOf, WholeOrUnsaid


@example(rank="7", target=1)
class Ask(TypedDict):
    """Go Fish: ask another player for a rank. Under `must_hold`, it is one that you hold."""

    type: Literal["ask"]
    rank: Annotated[str, OneOf(RANKS)]
    target: NotRequired[
        Annotated[int, WholeOrUnsaid(), "The seat to ask. Optional when only one has cards."]
    ]


Move: TypeAlias = Ask

REFUSALS = {
    "rank_not_held": "You hold no 7s, so you can't ask for them.",
    "rank_not_in_play": "All the 7s are in books.",
    "invalid_target": "Ask another player who has cards: seat 1 or 2.",
}
