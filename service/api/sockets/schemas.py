"""The socket's messages."""

from marshmallow import fields, validate

from cardledger.domain.declarations import example_of
from cardledger.domain.events import EXAMPLE_ID
from cardledger.domain.go_fish.moves import Ask
from cardledger.domain.shapes import EXAMPLE_HASH
from cardledger.service.api.idempotency import LONGEST_IDEMPOTENCY_KEY
from cardledger.service.api.problems import Problem
from cardledger.service.api.schemas import queries
from cardledger.service.api.schemas.base import (
    Matching,
    Reply,
    Request,
    Shaped,
    Tag,
    Union,
    about,
    boolean,
    example,
    many,
    number,
    one,
    ref,
    string,
    text,
    whole,
)
from cardledger.service.api.schemas.players import MyGame
from cardledger.service.api.schemas.replies import Entry, IssuedToken, View

LONGEST_GAME_ID = 64
_LONGEST_TOKEN = 2048
_EXAMPLE_KEY = "8e03978e-40d5-43e8-bc93-6894a57f9324"


def _game_id() -> fields.String:
    return text("", 1, LONGEST_GAME_ID, required=True)


@example(**IssuedToken.example or {})
class HelloMessage(Request):
    """The first message. Others may follow it without waiting for `welcome`."""

    type = Tag("hello")
    token = text("A seat, spectator or player token.", 1, _LONGEST_TOKEN, required=True)


@example(game_id=EXAMPLE_ID, after=7, head=EXAMPLE_HASH)
class FollowMessage(Request):
    """Asks for an `update` now, and after each change."""

    type = Tag("follow")
    game_id = _game_id()
    after = whole("Start with the first entry after this `seq`.", 0, load_default=0)
    head = queries.head()


@example(game_id=EXAMPLE_ID)
class UnfollowMessage(Request):
    """Ends a game's updates. It has no answer."""

    type = Tag("unfollow")
    game_id = _game_id()


@example(game_id=EXAMPLE_ID, key=_EXAMPLE_KEY, move=example_of(Ask))
class MoveMessage(Request):
    """Plays a move. The answer is an `update` or a `refused`, with the same `key`."""

    type = Tag("move")
    game_id = _game_id()
    key = fields.String(
        required=True,
        validate=[
            validate.Length(1, LONGEST_IDEMPOTENCY_KEY, error="Must have 1 to {max} characters."),
            # As a header can, so that any move can be repeated over HTTP.
            Matching("^[ -~]*$", error="Must be printable ASCII."),
        ],
        metadata=about("The same as an `Idempotency-Key` over HTTP."),
    )
    # It is checked by the command, which reports a used key first.
    move = Shaped(ref("Move"), required=True)


@example()
class FollowMeMessage(Request):
    """With a player token, asks for a `game` whenever one of theirs appears or changes."""

    type = Tag("follow_me")


@example()
class PingMessage(Request):
    """For clients that can't send the protocol's own pings."""

    type = Tag("ping")


@example()
class WelcomeMessage(Reply):
    """The token is good."""

    type = Tag("welcome")


@example(game_id=EXAMPLE_ID, entries=[Entry.example], view=View.example)
class UpdateMessage(Reply):
    """A game's new entries, and the view."""

    type = Tag("update")
    game_id = string()
    entries = many(Entry, "Oldest first.")
    view = one(View)
    more = boolean("There, and true, if entries up to the view still follow.", required=False)
    key = string("There if this acknowledges your move, which is on disk.", required=False)
    seq = number("With `key`: the move's entry, which you may already hold.", required=False)
    replayed = boolean("With `key`: there, and true, if the move was a repeat.", required=False)


@example(game_id=EXAMPLE_ID)
class ResetMessage(Reply):
    """A failover lost entries that you hold. Drop them all; the log follows anew."""

    type = Tag("reset")
    game_id = string()


@example(game=MyGame.example)
class GameMessage(Reply):
    """One of the player's games has appeared or changed."""

    type = Tag("game")
    game = one(MyGame)


@example(game_id=EXAMPLE_ID)
class GameGoneMessage(Reply):
    """A game is no longer the player's: they have left it, or it was deleted."""

    type = Tag("game_gone")
    game_id = string()


@example(key=_EXAMPLE_KEY, game_id=EXAMPLE_ID, problem=Problem.example)
class RefusedMessage(Reply):
    """A message was refused, or access to a followed game has ended."""

    type = Tag("refused")
    key = string(required=False)
    game_id = string(required=False)
    retry_after = number("Seconds to wait, if trying again may help.", required=False)
    problem = one(Problem)


@example()
class PongMessage(Reply):
    """The answer to `ping`. Every earlier message has been dealt with."""

    type = Tag("pong")


CLIENT_MESSAGE = Union.of(
    "ClientMessage",
    "What a client sends on the socket.",
    "type",
    (HelloMessage, FollowMessage, UnfollowMessage, MoveMessage, FollowMeMessage, PingMessage),
)
SERVER_MESSAGE = Union.of(
    "ServerMessage",
    "What the server sends on the socket.",
    "type",
    (
        WelcomeMessage,
        UpdateMessage,
        ResetMessage,
        GameMessage,
        GameGoneMessage,
        RefusedMessage,
        PongMessage,
    ),
    unknown="UnknownMessage",
)
