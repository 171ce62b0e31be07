"""The events that all games share."""

from collections.abc import Mapping
from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from cardledger.domain.cards import Card
from cardledger.domain.markers import Public, SeenBy, example
from cardledger.domain.values import Between, Json, OpenSet

LEVELS = ("easy", "normal", "hard")
LONGEST_TURN_SECONDS = 30 * 24 * 60 * 60

EXAMPLE_ID = "0ak3vq7mzx2b5nw4hj6tdcyf"
EXAMPLE_COMMITMENT = "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925"

SeatKind: TypeAlias = Literal["human", "bot", "open"]
Level: TypeAlias = Annotated[str, OpenSet(LEVELS), "A bot's strength."]
OnTimeout: TypeAlias = Literal["resign", "stand_in"]
EndReason: TypeAlias = Literal["completed", "stalemate", "resigned", "aborted", "abandoned"]


@example(kind="bot", level="hard")
class SeatSetup(TypedDict):
    """A seat as the game was created."""

    kind: SeatKind
    level: NotRequired[Level]


@example(
    id=EXAMPLE_ID,
    game="go_fish",
    rules_version=2,
    options={"hand_size": 5},
    seats=[{"kind": "human"}, {"kind": "bot", "level": "hard"}],
    turn_seconds=None,
    commitment=EXAMPLE_COMMITMENT,
)
class GameCreated(TypedDict):
    """The first event of every game, with all that a verifier needs."""

    type: Literal["game_created"]
    id: Public[str]
    game: Public[str]
    rules_version: Public[int]
    options: Public[Annotated[Json, "Every option's value."]]
    seats: Public[list[SeatSetup]]
    turn_seconds: Public[Annotated[int | None, Between(1, LONGEST_TURN_SECONDS)]]
    stacked_decks: Annotated[list[list[Card]], "One list a round."]
    commitment: Public[Annotated[str, "The SHA-256 of the seed, in hex."]]
    on_timeout: NotRequired[
        Public[Annotated[Literal["stand_in"], "Present if timeouts never resign a seat."]]
    ]


@example(seat=1, entropy="f3b1c2")
class SeatJoined(TypedDict):
    """A person takes an open seat."""

    type: Literal["seat_joined"]
    seat: Public[int]
    entropy: Public[Annotated[str, "Their contribution to the shuffle."]]


@example(seat=1, removed=False)
class SeatLeft(TypedDict):
    """A seat is open again before the deal, and its entropy no longer counts."""

    type: Literal["seat_left"]
    seat: Public[int]
    removed: Public[Annotated[bool, "Whether the host or the operator did it."]]


@example(seat=1, level="normal")
class BotSeated(TypedDict):
    """A bot is put in an open seat."""

    type: Literal["bot_seated"]
    seat: Public[int]
    level: Public[str]


@example(seat=0, revoked=False)
class TokenIssued(TypedDict):
    """The operator made one more token for a seat."""

    type: Literal["token_issued"]
    seat: Public[int]
    revoked: Public[Annotated[bool, "Whether the seat's earlier tokens were ended."]]


@example(round=1)
class Dealt(TypedDict):
    """A round begins with a new deck."""

    type: Literal["dealt"]
    round: Public[int]
    deck: Annotated[list[Card], "Top card first."]


@example(seat=1)
class StarterDrawn(TypedDict):
    """The shuffle's key has chosen the seat that starts the game."""

    type: Literal["starter_drawn"]
    seat: Public[int]


@example(seat=1)
class TurnStarted(TypedDict):
    """A turn begins, and with it any deadline."""

    type: Literal["turn_started"]
    seat: Public[int]
    resumed: NotRequired[
        Public[Annotated[bool, "Present when a turn comes back after another seat's answer."]]
    ]


@example(seat=1)
class TimedOut(TypedDict):
    """A turn ran out, and the `normal` bot plays the rest of it."""

    type: Literal["timed_out"]
    seat: Public[int]


@example(seat=0, ms=9000)
class TimeReturned(TypedDict):
    """An outage took part of a timed turn, and its `deadline` moves on by as much."""

    type: Literal["time_returned"]
    seat: Public[int]
    ms: Public[int]


@example(seat=1)
class Resigned(TypedDict):
    """A seat gives up."""

    type: Literal["resigned"]
    seat: Public[int]


@example(seqs=[8, 9])
class Undone(TypedDict):
    """Entries were taken out of the log. Drop any of them that you hold."""

    type: Literal["undone"]
    seqs: Public[list[int]]


@example(winners=[0], scores=[8, 5], reason="completed")
class Result(TypedDict):
    """How a game ended."""

    winners: Public[
        Annotated[list[int], "Seats. Ties share the win, and a game that was called off has none."]
    ]
    scores: Public[Annotated[list[int], "One for each seat."]]
    reason: Public[Annotated[EndReason, OpenSet(), "Why it ended."]]


@example(winners=[0], scores=[8, 5], reason="completed")
class GameFinished(Result):
    """The last event of every game."""

    type: Literal["game_finished"]


# Any game's log may hold these.
MatchEvent: TypeAlias = (
    GameCreated
    | SeatJoined
    | SeatLeft
    | BotSeated
    | TokenIssued
    | Dealt
    | StarterDrawn
    | TurnStarted
    | TimedOut
    | TimeReturned
    | Resigned
    | Undone
    | GameFinished
)


# A game that uses any of the following lists it among its own events.


class FaceDown(TypedDict):
    """Cards that come to one seat, and that only it sees."""

    seat: Public[int]
    count: Public[int]
    cards: Annotated[list[Card], SeenBy("seat")]


@example(seat=0, count=2, cards=["7H", "KD"])
class HandDealt(FaceDown):
    """A seat takes its hand from the top of the deck."""

    type: Literal["hand_dealt"]
    foot: NotRequired[
        Public[Annotated[int, "In Hand and Foot, the cards that it then takes as its foot."]]
    ]


@example(seat=0, count=2, cards=["4C", "KH"])
class CardsDrawn(FaceDown):
    """A seat draws from the stock."""

    type: Literal["cards_drawn"]


@example(count=2)
class Reshuffled(TypedDict):
    """Cards that were played are shuffled, to be drawn again."""

    type: Literal["reshuffled"]
    count: Public[int]
    deck: Annotated[list[Card], "Top card first."]


def seat_in(event: Mapping[str, object]) -> int | None:
    """The seat that an event of any kind is about, if it has one."""
    seat = event.get("seat")
    return seat if isinstance(seat, int) else None
