"""The moves, entries and views that all games share. They are plain dicts, as they are in JSON.

Each is generic in a game's own moves `M`, events `E`, options `O` and view of the table `V`.
"""

from typing import Annotated, Any, Generic, Literal, NotRequired, TypeAlias, TypedDict

from typing_extensions import TypeVar

from cardledger.domain.events import Level, MatchEvent, Reshuffled, Result, SeatKind
from cardledger.domain.markers import Instant, example
from cardledger.domain.values import AnyObject, OpenSet
from cardledger.domain.values import Json as Json

EXAMPLE_TIME = "2027-01-02T03:04:05.678Z"
EXAMPLE_HASH = "9f2c" * 16

Options: TypeAlias = Json
Status: TypeAlias = Literal["waiting", "playing", "finished"]
By: TypeAlias = Literal["player", "bot", "timeout", "server"]


@example(scope="move")
class UndoMove(TypedDict):
    """Take back this turn's moves, as far back as one that showed you an unseen card."""

    type: Literal["undo"]
    scope: NotRequired[
        Annotated[
            Literal["turn", "move"], "`turn` (the default) for all of them, `move` for the latest."
        ]
    ]


@example()
class ResignMove(TypedDict):
    """Give up, on turn or not. If two sides are left, a bot takes over your seat."""

    type: Literal["resign"]


MatchMove: TypeAlias = UndoMove | ResignMove


class GamesOwn(TypedDict):
    """To the type checker, any move or event of a game's own, in code that serves every game."""

    type: Literal["a game's own"]


Move: TypeAlias = MatchMove | GamesOwn
Event: TypeAlias = MatchEvent | Reshuffled | GamesOwn

_M = TypeVar("_M", default=GamesOwn)
_E = TypeVar("_E", default=Reshuffled | GamesOwn)
_O = TypeVar("_O", default=Any)
_V = TypeVar("_V", default=Any)


@example(version="0.2.0")
class BotMark(TypedDict):
    """Which bot chose a move, so that `cardledger verify --bots` can work it out again."""

    version: Annotated[str, "The release in which the play of this seat's bot last changed."]
    fallback: NotRequired[
        Annotated[bool, "Present if the bot failed, and a random legal move was played."]
    ]


@example(
    seq=7,
    at=EXAMPLE_TIME,
    seat=0,
    by="player",
    move={"type": "draw"},
    events=[{"type": "cards_drawn", "seat": 0, "count": 2, "cards": ["4C", "KH"]}],
    hash=EXAMPLE_HASH,
)
class Entry(TypedDict, Generic[_M, _E]):
    """One accepted move, or one act of the server, with the events that it caused."""

    seq: Annotated[int, "From 1. Undone entries leave gaps."]
    at: Instant
    seat: int | None
    by: Annotated[By, OpenSet(), "Who acted."]
    move: Annotated[MatchMove | _M | None, AnyObject("Move"), "Null where there was no move."]
    events: Annotated[
        list[Annotated[MatchEvent | _E, AnyObject("Event")]], "In the order that they happened."
    ]
    hash: Annotated[str, "This entry's link in the chain."]
    bot: NotRequired[BotMark]


class SeatView(TypedDict):
    kind: SeatKind
    level: NotRequired[Level]
    resigned: NotRequired[Annotated[bool, "Present once the player has resigned."]]
    timed_out: NotRequired[Annotated[bool, "Present if it was timeouts that resigned the seat."]]
    timeouts_in_a_row: NotRequired[
        Annotated[int, "Its latest turns that ran out. Without `turn_seconds`, absent while 0."]
    ]


class Progress(TypedDict):
    """A summary without its seats, to which the service adds names."""

    id: str
    game: Annotated[str, "The game's name, as in `/v1/rules`."]
    status: Status
    version: Annotated[int, "The `seq` of the newest entry. Undo never lowers or reuses it."]
    turn: Annotated[int | None, "The seat on turn. Null unless playing."]
    deadline: Annotated[Instant | None, "When the person on turn runs out of time."]
    created_at: Instant
    updated_at: Annotated[Instant, "The time of the newest entry."]
    result: Annotated[Result | None, "Null until the game is finished."]


class Summary(Progress):
    """The public outline of a match, without its table."""

    seats: list[SeatView]


class _Details(TypedDict, Generic[_M, _O]):
    head: Annotated[str, "The newest entry's hash. Keep it: it pins down the history so far."]
    commitment: Annotated[
        str, "The SHA-256 of the seed. Keep it: it shows that no deck was changed."
    ]
    stacked: Annotated[bool, "Whether the game's creator chose some of the cards."]
    options: Annotated[_O, AnyObject(), "Every option's value."]
    turn_seconds: int | None
    legal_moves: Annotated[
        list[Annotated[_M | UndoMove, AnyObject("Move")]],
        "Empty unless you are on turn. It never lists `resign`.",
    ]


class Position(_Details[_M, _O], Generic[_M, _O, _V]):
    """What a view has beyond a summary."""

    you: Annotated[int | None, "The seat whose view this is. Null for a spectator."]
    table: Annotated[_V | None, AnyObject("Table"), "Null until the first deal."]


class View(Summary, Position[_M, _O, _V]):
    """All that one seat, or a spectator, may know of a match."""


class TurnView(Summary, _Details[_M, _O], Generic[_M, _O, _V]):
    """The view of the seat on turn, which always has a seat and a table."""

    you: int
    table: _V
