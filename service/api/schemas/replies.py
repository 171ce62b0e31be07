"""Reply bodies. They are written straight from the domain's views, and tests hold them to these."""

from marshmallow import fields

from cardledger.domain import shapes
from cardledger.domain.declarations import example_of
from cardledger.domain.events import EXAMPLE_COMMITMENT, EXAMPLE_ID
from cardledger.domain.go_fish.moves import Ask
from cardledger.domain.ledger.record import FORMAT
from cardledger.domain.ledger.review import MOST_MOMENTS, Moment
from cardledger.service.api.schemas.base import (
    Reply,
    Shaped,
    Tag,
    about,
    boolean,
    example,
    instant,
    many,
    number,
    one,
    open_set,
    ref,
    string,
)
from cardledger.service.api.schemas.declared import reply_of
from cardledger.service.application import shapes as shown
from cardledger.service.application import webhooks

_TOKEN = f"clt_{EXAMPLE_ID}_0_0_{'x' * 32}"
_SPECTATOR_TOKEN = f"clt_{EXAMPLE_ID}_s_0_{'x' * 32}"

Entry = reply_of(shapes.Entry)
Seat = reply_of(shown.NamedSeat)
GameSummary = reply_of(shown.GameSummary)
View = reply_of(shown.GameView)
WebhookData = reply_of(shown.WebhookData)


@example(
    id=EXAMPLE_ID,
    view=View.example,
    seat_tokens=[_TOKEN, None],
    spectator_token=_SPECTATOR_TOKEN,
    invite_code=None,
)
class CreatedGame(Reply):
    """A new game and its credentials."""

    id = string()
    view = one(View)
    seat_tokens = fields.List(
        fields.String(allow_none=True),
        required=True,
        metadata=about("One for each seat, and null for all but `human` seats."),
    )
    spectator_token = string()
    invite_code = string("Null unless a seat is open.", allow_none=True)


@example(id=EXAMPLE_ID, seat=0, token=_TOKEN, view=View.example)
class Seated(Reply):
    """Your seat in a game."""

    id = string()
    seat = number()
    token = string()
    view = one(View)


@example(commitment=EXAMPLE_COMMITMENT, seated=False)
class Commitment(Reply):
    """What the server has bound itself to, before it knows your entropy."""

    commitment = string("The SHA-256 of the rematch's seed.")
    seated = boolean("Whether you have your seat in it already, and so can add no entropy.")


@example(invite_code=None, spectator_token=_SPECTATOR_TOKEN, rematch_spectator_token=None)
class Links(Reply):
    """What lets others join or watch."""

    invite_code = string("Null for a spectator, and where the game has none.", allow_none=True)
    spectator_token = string()
    rematch_spectator_token = string("For the game in `rematch_id`, if any.", allow_none=True)


@example(token=_TOKEN)
class IssuedToken(Reply):
    """One more token for a seat."""

    token = string()


@example(entry=Entry.example, view=View.example)
class MovePlayed(Reply):
    """An accepted move. It is on disk."""

    entry = one(Entry)
    view = one(View)


@example(entries=[Entry.example], more=False, view=View.example)
class EntryPage(Reply):
    """Part of a game's log."""

    entries = many(Entry, "Oldest first.")
    more = boolean("Whether there are newer entries than these.")
    view = one(View)


@example(games=[GameSummary.example], next_cursor=None)
class GamePage(Reply):
    """Games, the most recently created first."""

    games = many(GameSummary, "A page that is not the last may still be short.")
    next_cursor = string("Null on the last page.", allow_none=True)


@example(move=example_of(Ask), reason="Ask for 7s: Bob asked for them two turns ago.")
class Hint(Reply):
    """What the `hard` bot would play, knowing only what this seat knows."""

    move = Shaped(ref("Move"), required=True)
    reason = string(
        "One sentence to show, and not to parse. It counts players from 1, so `Player 2` and "
        "`Bot (2)` are seat 1. Null if a plug-in's bot gives none.",
        allow_none=True,
    )


@example(moments=[example_of(Moment)])
class Review(Reply):
    """Where a seat could have done better."""

    moments = many(reply_of(Moment), f"At most {MOST_MOMENTS}, the most important first.")


@example(
    format_version=1,
    id=EXAMPLE_ID,
    seed="00" * 32,
    names=["Ada", "Bot"],
    entries=[Entry.example],
)
class AuditRecord(Reply):
    """A finished game with nothing left out. `cardledger verify` checks it offline."""

    format = Tag(FORMAT)
    format_version = number("1, or 2 if it holds anything that 0.1.0 does not know.")
    id = string()
    seed = string("64 hex digits.")
    names = fields.List(
        fields.String(allow_none=True), required=True, metadata=about("For display. Not checked.")
    )
    entries = many(Entry, "Every entry, undone ones included.")
    seal = string("The receipt for its last entry, from where it was played.", required=False)


@example(status="ok")
class Health(Reply):
    """The process is well."""

    status = string()


@example(type="turn.started", timestamp=shapes.EXAMPLE_TIME, data=WebhookData.example)
class Webhook(Reply):
    """A notice to the operator's backend, signed as Standard Webhooks describes."""

    type = open_set("What happened.", webhooks.EVENTS)
    timestamp = instant()
    data = one(WebhookData)
