"""What can happen in Hand and Foot, and who sees it."""

from typing import Annotated, Literal, TypeAlias, TypedDict

from cardledger.domain import shapes
from cardledger.domain.cards import Card
from cardledger.domain.declarations import example_of
from cardledger.domain.events import CardsDrawn, FaceDown, HandDealt
from cardledger.domain.hand_and_foot.melds import BookKind
from cardledger.domain.hand_and_foot.moves import Move
from cardledger.domain.hand_and_foot.sheets import ScoreSheet
from cardledger.domain.markers import Public, example
from cardledger.domain.values import Text


class OfSide(TypedDict):
    seat: Public[int]
    side: Public[int]


class OfMeld(OfSide):
    meld: Public[Annotated[int, "The meld's place among its side's."]]
    rank: Public[str]


@example(card="9H", buried=False)
class CardTurnedUp(TypedDict):
    """Hand and Foot: the top card of the stock is turned, to start the train."""

    type: Literal["card_turned_up"]
    card: Public[Card]
    buried: Public[Annotated[bool, "A wild or a red three goes under the stock instead."]]


@example(seat=0, count=2, cards=["9H", "3S"], claimed="9H")
class TrainTaken(TypedDict):
    """Hand and Foot: a seat takes the newest cards of the train."""

    type: Literal["train_taken"]
    seat: Public[int]
    count: Public[int]
    cards: Public[Annotated[list[Card], "Oldest first."]]
    claimed: Public[Card]


@example(seat=0, side=0, meld=0, rank="K", cards=["KH", "KS", "JOKER"])
class Melded(OfMeld):
    """Hand and Foot: cards start a meld or join one."""

    type: Literal["melded"]
    cards: Public[list[Card]]


@example(seat=0, side=0, points=70)
class Opened(OfSide):
    """Hand and Foot: a side has laid its first melds of the round."""

    type: Literal["opened"]
    points: Public[int]


@example(seat=0, side=0, meld=0, rank="K", book="natural")
class BookCompleted(OfMeld):
    """Hand and Foot: a meld has reached 7 cards."""

    type: Literal["book_completed"]
    book: Public[Annotated[BookKind, Text(), "`natural`, `unnatural` or `wild`."]]


@example(seat=0, side=0, meld=0, rank="K", book="unnatural")
class BookSpoiled(OfMeld):
    """Hand and Foot: a wild has made a natural book unnatural."""

    type: Literal["book_spoiled"]
    book: Public[Annotated[BookKind, Text()]]


@example(seat=0, card="4C")
class Discarded(TypedDict):
    """Hand and Foot: a card goes on the train."""

    type: Literal["discarded"]
    seat: Public[int]
    card: Public[Card]


@example(seat=0, count=5, cards=["4C", "9D", "9S", "QH", "2C"])
class FootPickedUp(FaceDown):
    """Hand and Foot: a seat has emptied its hand, and plays from its foot."""

    type: Literal["foot_picked_up"]


@example(seat=0, side=0, card="3H")
class RedThreeLaid(OfSide):
    """Hand and Foot: a red three is laid out for its bonus."""

    type: Literal["red_three_laid"]
    card: Public[Card]


@example(seat=0, count=1, cards=["8D"])
class ReplacementsDrawn(FaceDown):
    """Hand and Foot: a seat draws a card for each red three that it laid out."""

    type: Literal["replacements_drawn"]


@example(seat=0)
class UndoRequired(TypedDict):
    """Hand and Foot: a seat has no card to discard and can't go out. The phase is `must_undo`."""

    type: Literal["undo_required"]
    seat: Public[int]


@example(seat=0, partner=2)
class PartnerAsked(TypedDict):
    """Hand and Foot: a seat asks whether it may go out. The phase is `answer`."""

    type: Literal["partner_asked"]
    seat: Public[int]
    partner: Public[int]


@example(seat=2, yes=True)
class PartnerAnswered(TypedDict):
    """Hand and Foot: a seat says whether its partner may go out in this turn."""

    type: Literal["partner_answered"]
    seat: Public[int]
    yes: Public[bool]


@example(seat=0)
class WentOut(TypedDict):
    """Hand and Foot: a seat has played its last card and ends the round."""

    type: Literal["went_out"]
    seat: Public[int]


@example(**example_of(ScoreSheet))
class RoundScored(ScoreSheet):
    """Hand and Foot: a round is over. Any next round is dealt by the same entry."""

    type: Literal["round_scored"]


Event: TypeAlias = (
    HandDealt
    | CardsDrawn
    | CardTurnedUp
    | TrainTaken
    | Melded
    | Opened
    | BookCompleted
    | BookSpoiled
    | Discarded
    | FootPickedUp
    | RedThreeLaid
    | ReplacementsDrawn
    | UndoRequired
    | PartnerAsked
    | PartnerAnswered
    | WentOut
    | RoundScored
)
Entry: TypeAlias = shapes.Entry[Move, Event]
