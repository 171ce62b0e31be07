"""Hand and Foot's moves, events and table."""

from marshmallow import fields

from cardledger.domain.cards import RANKS
from cardledger.domain.hand_and_foot.cards import WILD
from cardledger.service.api.schemas.base import (
    LARGEST_INTEGER,
    CardField,
    ListOf,
    Reply,
    Request,
    Tag,
    boolean,
    cards,
    choice,
    example,
    many,
    number,
    numbers,
    open_set,
    string,
    whole,
)
from cardledger.service.api.schemas.common import FaceDownEvent, GameSchemas, Move, SeatEvent

# Eight packs, which no hand can exceed.
_MOST_CARDS = 432
_KINGS = ["KH", "KS", "JOKER"]


@example(rank="K", cards=_KINGS)
class MeldItem(Request):
    """Cards that start your side's meld of a rank, or join it."""

    rank = choice("`WILD` is a meld of wilds alone.", (*RANKS, WILD), required=True)
    cards = ListOf(CardField(), 1, _MOST_CARDS, required=True)


@example()
class DrawMove(Move):
    """Hand and Foot: start your turn with two cards from the stock."""

    type = Tag("draw")


@example(count=3, melds=[MeldItem.example])
class TakeTrainMove(Move):
    """Hand and Foot: start your turn with the newest cards of the train, laying any melds."""

    type = Tag("take_train")
    count = whole("How many to take. Optional under `top_card`.", -LARGEST_INTEGER)
    melds = ListOf(fields.Nested(MeldItem), 0, _MOST_CARDS)


@example(melds=[MeldItem.example])
class MeldMove(Move):
    """Hand and Foot: lay new melds and add to old ones. An opening must be one move."""

    type = Tag("meld")
    melds = ListOf(fields.Nested(MeldItem), 1, _MOST_CARDS, required=True)


@example(card="4C")
class DiscardMove(Move):
    """Hand and Foot: put a card on the train and end your turn."""

    type = Tag("discard")
    card = CardField(required=True)


@example(rank="K", cards=_KINGS, book=None)
class Meld(Reply):
    """A meld on the table."""

    rank = string()
    cards = cards()
    book = string("`natural`, `unnatural` or `wild`, once it has 7 cards.", allow_none=True)


@example(
    seats=[0],
    melds=[Meld.example],
    cards_left=["10C"],
    melded_points=70,
    book_bonus=0,
    red_three_bonus=0,
    going_out_bonus=0,
    penalty=10,
    total=60,
    score=60,
)
class SideSheet(Reply):
    """One side's part of a score sheet."""

    seats = numbers()
    melds = many(Meld, "Its melds when the round ended.")
    cards_left = cards("What was left in its hands and feet.")
    melded_points = number()
    book_bonus = number()
    red_three_bonus = number()
    going_out_bonus = number()
    penalty = number("The points of `cards_left`, which are subtracted.")
    total = number("For this round.")
    score = number("For all rounds so far.")


@example(round=1, reason="stock_empty", went_out=None, sides=[SideSheet.example])
class ScoreSheet(Reply):
    """The itemised score of a round."""

    round = number()
    reason = open_set("Why the round ended.", ("went_out", "stock_empty", "stalemate"))
    went_out = number("The seat that went out.", allow_none=True)
    sides = many(SideSheet, "By side.")


class SideEvent(SeatEvent):
    side = number()


class MeldEvent(SideEvent):
    meld = number("The meld's place among its side's.")
    rank = string()


@example(seat=0, count=2, cards=["9H", "3S"], claimed="9H")
class TrainTakenEvent(SeatEvent):
    """Hand and Foot: a seat takes the newest cards of the train."""

    type = Tag("train_taken")
    count = number()
    cards = cards("Oldest first.")
    claimed = CardField(required=True)


@example(seat=0, side=0, meld=0, rank="K", cards=_KINGS)
class MeldedEvent(MeldEvent):
    """Hand and Foot: cards start a meld or join one."""

    type = Tag("melded")
    cards = cards()


@example(seat=0, side=0, points=70)
class OpenedEvent(SideEvent):
    """Hand and Foot: a side has laid its first melds of the round."""

    type = Tag("opened")
    points = number()


@example(seat=0, side=0, meld=0, rank="K", book="natural")
class BookCompletedEvent(MeldEvent):
    """Hand and Foot: a meld has reached 7 cards."""

    type = Tag("book_completed")
    book = string("`natural`, `unnatural` or `wild`.")


@example(seat=0, side=0, meld=0, rank="K", book="unnatural")
class BookSpoiledEvent(MeldEvent):
    """Hand and Foot: a wild has made a natural book unnatural."""

    type = Tag("book_spoiled")
    book = string()


@example(seat=0, card="4C")
class DiscardedEvent(SeatEvent):
    """Hand and Foot: a card goes on the train."""

    type = Tag("discarded")
    card = CardField(required=True)


@example(seat=0, count=5, cards=["4C", "9D", "9S", "QH", "2C"])
class FootPickedUpEvent(FaceDownEvent):
    """Hand and Foot: a seat has emptied its hand, and plays from its foot."""

    type = Tag("foot_picked_up")


@example(seat=0, side=0, card="3H")
class RedThreeLaidEvent(SideEvent):
    """Hand and Foot: a red three is laid out for its bonus."""

    type = Tag("red_three_laid")
    card = CardField(required=True)


@example(seat=0, count=1, cards=["8D"])
class ReplacementsDrawnEvent(FaceDownEvent):
    """Hand and Foot: a seat draws a card for each red three that it laid out."""

    type = Tag("replacements_drawn")


@example(seat=0)
class UndoRequiredEvent(SeatEvent):
    """Hand and Foot: a seat has no card to discard and can't go out. The phase is `must_undo`."""

    type = Tag("undo_required")


@example(seat=0)
class WentOutEvent(SeatEvent):
    """Hand and Foot: a seat has played its last card and ends the round."""

    type = Tag("went_out")


@example(**ScoreSheet.example or {})
class RoundScoredEvent(ScoreSheet):
    """Hand and Foot: a round is over. Any next round is dealt by the same entry."""

    type = Tag("round_scored")


@example(cards=2, foot=11, in_foot=False)
class HandAndFootPlayer(Reply):
    """What everyone can see of a Hand and Foot player."""

    cards = number("How many cards they play from.")
    foot = number("How many cards wait in their foot.")
    in_foot = boolean()


@example(seats=[0], melds=[Meld.example], opened=True, melded_points=70, red_threes=0, score=0)
class Side(Reply):
    """A team, or a seat that plays alone."""

    seats = numbers()
    melds = many(Meld, "In the order that they were started.")
    opened = boolean()
    melded_points = number()
    red_threes = number("How many it has laid out.")
    score = number("The total of the finished rounds.")


@example(
    round=1,
    minimum=50,
    phase="play",
    hand=["4C", "KH"],
    stock=212,
    train=["9C", "4D"],
    players=[HandAndFootPlayer.example],
    sides=[Side.example],
    rounds=[],
)
class HandAndFootTable(Reply):
    """A Hand and Foot position."""

    game = Tag("hand_and_foot")
    round = number()
    minimum = number("The points needed to open in this round.")
    phase = open_set("How far the turn has come.", ("draw", "play", "must_undo"))
    hand = cards("The cards that you play from, in order. Null for a spectator.", allow_none=True)
    stock = number("How many cards are left to draw.")
    train = cards("The discard pile, oldest first.")
    players = many(HandAndFootPlayer, "By seat.")
    sides = many(Side, "By side.")
    rounds = many(ScoreSheet, "One for each finished round.")


SCHEMAS = GameSchemas(
    moves=[DrawMove, TakeTrainMove, MeldMove, DiscardMove],
    events=[
        TrainTakenEvent,
        MeldedEvent,
        OpenedEvent,
        BookCompletedEvent,
        BookSpoiledEvent,
        DiscardedEvent,
        FootPickedUpEvent,
        RedThreeLaidEvent,
        ReplacementsDrawnEvent,
        UndoRequiredEvent,
        WentOutEvent,
        RoundScoredEvent,
    ],
    table=HandAndFootTable,
    refusals={
        "wrong_phase": "Start your turn by drawing or taking from the train.",
        "must_undo": "You have no card to discard and can't go out, so you must undo.",
        "card_not_held": "You hold no KH.",
        "invalid_train_count": "Say how many cards to take, from 1 to 4.",
        "train_card_blocked": "3S can't be claimed: only a natural card can.",
        "not_opened": "You must open before you can take from the train.",
        "pair_required": "To claim 9H you must hold two natural 9s.",
        "meld_too_small": "A meld needs 3 cards, and your kings have 2.",
        "meld_too_large": "A book closes at 7, and your kings would have 8.",
        "cannot_meld_threes": "Threes can't be melded.",
        "mixed_ranks": "QH doesn't belong in a meld of kings.",
        "too_many_wilds": "Your queens would have 2 wild to 2 natural, and may have at most 1.",
        "below_minimum": "Your opening is worth 45 points, and round 1 needs 50.",
    },
)
