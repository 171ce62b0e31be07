"""The moves and events that all games share, and what a game's own schema file provides."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from marshmallow import fields

from cardledger.domain.game import LEVELS
from cardledger.service.api.schemas.base import (
    CardField,
    Documented,
    Reply,
    Request,
    Tag,
    about,
    boolean,
    cards,
    choice,
    example,
    mapping,
    number,
    numbers,
    open_set,
    string,
    whole,
)

END_REASONS = ("completed", "stalemate", "resigned", "aborted", "abandoned")
SEAT_KINDS = ("human", "bot", "open")

EXAMPLE_ID = "0ak3vq7mzx2b5nw4hj6tdcyf"
EXAMPLE_COMMITMENT = "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"


class GameSchemas(NamedTuple):
    moves: Sequence[type[Documented]]
    events: Sequence[type[Documented]]
    table: type[Documented]
    # Each code that the game's rules refuse a move with, and an example of its sentence.
    refusals: Mapping[str, str]


class Move(Request):
    expected_version = whole("Refuse the move unless the game is at this version.", 0)


@example(scope="move")
class UndoMove(Move):
    """Take back this turn's moves, as far back as one that showed you an unseen card."""

    type = Tag("undo")
    scope = choice("`turn` (the default) for all of them, `move` for the latest.", ("turn", "move"))


@example()
class ResignMove(Move):
    """Give up, on turn or not. With more than two seats, a bot takes over yours."""

    type = Tag("resign")


class Event(Reply):
    pass


class SeatEvent(Event):
    seat = number()


class FaceDownEvent(SeatEvent):
    count = number()
    cards = cards()


@example(kind="bot", level="hard")
class SeatSetup(Reply):
    """A seat as the game was created."""

    kind = choice("", SEAT_KINDS, required=True)
    level = open_set("A bot's strength.", LEVELS, required=False)


@example(
    id=EXAMPLE_ID,
    game="go_fish",
    rules_version=1,
    options={"hand_size": 5},
    seats=[{"kind": "human"}, SeatSetup.example],
    turn_seconds=None,
    commitment=EXAMPLE_COMMITMENT,
)
class GameCreatedEvent(Event):
    """The first event of every game, with all that a verifier needs."""

    type = Tag("game_created")
    id = string()
    game = string()
    rules_version = number()
    options = mapping("Every option's value.")
    seats = fields.List(fields.Nested(SeatSetup), required=True)
    turn_seconds = number(allow_none=True)
    stacked_decks = fields.List(fields.List(CardField()), metadata=about("One list a round."))
    commitment = string("The SHA-256 of the seed, in hex.")


@example(seat=1, entropy="f3b1c2")
class SeatJoinedEvent(SeatEvent):
    """A person takes an open seat."""

    type = Tag("seat_joined")
    entropy = string("Their contribution to the shuffle.")


@example(seat=1, level="normal")
class BotSeatedEvent(SeatEvent):
    """A bot is put in an open seat."""

    type = Tag("bot_seated")
    level = string()


@example(seat=0, revoked=False)
class TokenIssuedEvent(SeatEvent):
    """The operator made one more token for a seat."""

    type = Tag("token_issued")
    revoked = boolean("Whether the seat's earlier tokens were ended.")


@example(round=1)
class DealtEvent(Event):
    """A round begins with a new deck."""

    type = Tag("dealt")
    round = number()
    deck = cards("Top card first.")


@example(seat=0, count=2, cards=["7H", "KD"])
class HandDealtEvent(FaceDownEvent):
    """A seat takes its hand from the top of the deck."""

    type = Tag("hand_dealt")
    foot = number("In Hand and Foot, the cards that it then takes as its foot.", required=False)


@example(seat=0, count=2, cards=["4C", "KH"])
class CardsDrawnEvent(FaceDownEvent):
    """A seat draws from the stock."""

    type = Tag("cards_drawn")


@example(seat=1)
class TurnStartedEvent(SeatEvent):
    """A turn begins, and with it any deadline."""

    type = Tag("turn_started")


@example(seat=1)
class TimedOutEvent(SeatEvent):
    """A turn ran out, and the `normal` bot plays the rest of it."""

    type = Tag("timed_out")


@example(seat=0, ms=9000)
class TimeReturnedEvent(SeatEvent):
    """An outage took part of a timed turn, and its `deadline` moves on by as much."""

    type = Tag("time_returned")
    ms = number()


@example(seat=1)
class ResignedEvent(SeatEvent):
    """A seat gives up."""

    type = Tag("resigned")


@example(seqs=[8, 9])
class UndoneEvent(Event):
    """Entries were taken out of the log. Drop any of them that you hold."""

    type = Tag("undone")
    seqs = numbers()


@example(winners=[0], scores=[8, 5], reason="completed")
class Result(Reply):
    """How a game ended."""

    winners = numbers("Seats. Ties share the win, and a game that was called off has none.")
    scores = numbers("One for each seat.")
    reason = open_set("Why it ended.", END_REASONS)


@example(winners=[0], scores=[8, 5], reason="completed")
class GameFinishedEvent(Event, Result):
    """The last event of every game."""

    type = Tag("game_finished")


MOVES = (UndoMove, ResignMove)
EVENTS = (
    GameCreatedEvent,
    SeatJoinedEvent,
    BotSeatedEvent,
    TokenIssuedEvent,
    DealtEvent,
    HandDealtEvent,
    CardsDrawnEvent,
    TurnStartedEvent,
    TimedOutEvent,
    TimeReturnedEvent,
    ResignedEvent,
    UndoneEvent,
    GameFinishedEvent,
)
