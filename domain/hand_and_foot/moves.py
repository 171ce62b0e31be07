"""Hand and Foot's moves, and the ways in which they can be refused."""

from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from cardledger.domain.cards import RANKS, Card
from cardledger.domain.hand_and_foot.cards import WILD
from cardledger.domain.markers import Length, example, published_as
from cardledger.domain.values import OneOf, WholeOrUnsaid

# Eight packs, which no hand can exceed.
_MOST_CARDS = 432
_KINGS = {"rank": "K", "cards": ["KH", "KS", "JOKER"]}


@published_as("MeldItem")
@example(**_KINGS)
class MeldItem(TypedDict):
    """Cards that start your side's meld of a rank, or join it."""

    rank: Annotated[str, OneOf((*RANKS, WILD)), "`WILD` is a meld of wilds alone."]
    cards: Annotated[list[Card], Length(1, _MOST_CARDS)]


@example()
class Draw(TypedDict):
    """Hand and Foot: start your turn with two cards from the stock."""

    type: Literal["draw"]


@example(count=3, melds=[_KINGS])
class TakeTrain(TypedDict):
    """Hand and Foot: start your turn with the newest cards of the train, laying any melds."""

    type: Literal["take_train"]
    count: NotRequired[
        Annotated[int, WholeOrUnsaid(), "How many to take. Optional under `top_card`."]
    ]
    melds: NotRequired[Annotated[list[MeldItem], Length(0, _MOST_CARDS)]]


@example(melds=[_KINGS])
class LayMelds(TypedDict):
    """Hand and Foot: lay new melds and add to old ones. An opening must be one move."""

    type: Literal["meld"]
    melds: Annotated[list[MeldItem], Length(1, _MOST_CARDS)]


@example(card="4C")
class Discard(TypedDict):
    """Hand and Foot: put a card on the train and end your turn."""

    type: Literal["discard"]
    card: Card


@example()
class AskToGoOut(TypedDict):
    """Hand and Foot: under `ask_partner`, pass the turn to your next partner for an answer."""

    type: Literal["ask_to_go_out"]


@example(yes=True)
class Answer(TypedDict):
    """Hand and Foot: say whether your partner may go out in this turn."""

    type: Literal["answer"]
    yes: bool


Move: TypeAlias = Draw | TakeTrain | LayMelds | Discard | AskToGoOut | Answer

REFUSALS = {
    "wrong_phase": "Start your turn by drawing or taking from the train.",
    "must_undo": "You have no card to discard and can't go out, so you must undo.",
    "card_not_held": "You hold no king of hearts.",
    "invalid_train_count": "Say how many cards to take, from 1 to 4.",
    "train_card_blocked": "The 3 of spades can't be claimed: only a natural card can.",
    "not_opened": "You must open before you can take from the train.",
    "pair_required": "To claim the 9 of hearts you must hold two natural 9s.",
    "meld_too_small": "A meld needs 3 cards, and your kings have 2.",
    "meld_too_large": "A book closes at 7, and your kings would have 8.",
    "cannot_meld_threes": "Threes can't be melded.",
    "mixed_ranks": "The queen of hearts doesn't belong in a meld of kings.",
    "too_many_wilds": "Your queens would have 2 wilds, and with 2 natural cards may have 1.",
    "below_minimum": "Your opening is worth 45 points, and round 1 needs 50.",
    "book_takes_no_wilds": "Your natural book of kings takes no wilds.",
    "no_pickups": "In this game, nobody takes from the train.",
    "must_keep_card": "You can't go out, so you must keep a card. Meld on, or undo.",
    "no_partner_to_ask": "In this game, nobody asks before going out.",
    "already_asked": "You have asked once in this turn.",
    "books_required": "Your side needs its books before you can ask to go out.",
}
