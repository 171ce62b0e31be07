"""Reply bodies. They are written straight from the domain's views, and tests hold them to these."""

from marshmallow import fields

from cardledger.domain.game import LEVELS
from cardledger.domain.ledger.record import FORMAT, FORMAT_VERSION
from cardledger.service.api.schemas.base import (
    Reply,
    Shaped,
    Tag,
    about,
    boolean,
    choice,
    example,
    instant,
    many,
    mapping,
    number,
    one,
    open_set,
    ref,
    string,
)
from cardledger.service.api.schemas.common import (
    EXAMPLE_COMMITMENT,
    EXAMPLE_ID,
    SEAT_KINDS,
    CardsDrawnEvent,
    Result,
)
from cardledger.service.api.schemas.go_fish import AskMove, GoFishTable
from cardledger.service.api.schemas.queries import STATUSES

_AT = "2027-01-02T03:04:05.678Z"
_HASH = "9f2c" * 16
_TOKEN = f"clt_{EXAMPLE_ID}_0_0_{'x' * 32}"


def _nullable(component: str, description: str) -> Shaped:
    return Shaped({"oneOf": [ref(component), {"type": "null"}]}, description, required=True)


@example(kind="human", name="Ada")
class Seat(Reply):
    """Who sits in a seat."""

    kind = choice("", SEAT_KINDS, required=True)
    name = string("Null if none was given, or once it is erased.", allow_none=True)
    level = open_set("A bot's strength.", LEVELS, required=False)
    resigned = boolean("Present once the player has resigned.", required=False)
    player_id = string("Shown to the operator only.", required=False)


@example(
    id=EXAMPLE_ID,
    game="go_fish",
    status="playing",
    version=7,
    seats=[Seat.example, {"kind": "bot", "name": "Bot", "level": "normal"}],
    turn=0,
    deadline=None,
    created_at=_AT,
    updated_at=_AT,
    result=None,
    rematch_id=None,
)
class GameSummary(Reply):
    """What a "my games" screen needs."""

    id = string()
    game = string("The game's name, as in `/v1/rules`.")
    status = choice("", STATUSES, required=True)
    version = number("The `seq` of the newest entry. Undo never lowers or reuses it.")
    seats = many(Seat, "By seat, counting from 0.")
    turn = number("The seat on turn. Null unless playing.", allow_none=True)
    deadline = instant("When the person on turn runs out of time.", allow_none=True)
    created_at = instant()
    updated_at = instant("The time of the newest entry.")
    result = _nullable("Result", "Null until the game is finished.")
    rematch_id = string("The follow-up game, once someone has asked for it.", allow_none=True)
    metadata = mapping("Shown to the operator only.", required=False, allow_none=True)


@example(
    **GameSummary.example or {},
    head=_HASH,
    commitment=EXAMPLE_COMMITMENT,
    stacked=False,
    options={"hand_size": 5, "lucky_draw": False},
    turn_seconds=None,
    bot_delay_ms=0,
    hints=True,
    you=0,
    table=GoFishTable.example,
    legal_moves=[AskMove.example],
)
class View(GameSummary):
    """All that the caller may know of a game."""

    head = string("The newest entry's hash. Keep it: it is your receipt for the history so far.")
    commitment = string("The SHA-256 of the seed. Keep it: it shows that no deck was changed.")
    stacked = boolean("Whether the game's creator chose some of the cards.")
    options = mapping("Every option's value.")
    turn_seconds = number(allow_none=True)
    bot_delay_ms = number()
    hints = boolean("Whether players may ask for hints.")
    you = number("The seat whose view this is. Null for a spectator.", allow_none=True)
    table = _nullable("Table", "Null until the first deal.")
    legal_moves = many("Move", "Empty unless you are on turn. It never lists `resign`.")


@example(
    seq=7,
    at=_AT,
    seat=0,
    by="player",
    move={"type": "draw"},
    events=[CardsDrawnEvent.example],
    hash=_HASH,
)
class Entry(Reply):
    """One accepted move, or one act of the server, with the events that it caused."""

    seq = number("From 1. Undone entries leave gaps.")
    at = instant()
    seat = number(allow_none=True)
    by = open_set("Who acted.", ("player", "bot", "timeout", "server"))
    move = _nullable("Move", "Null where there was no move.")
    events = many("Event", "In the order that they happened.")
    hash = string("This entry's link in the chain.")


@example(
    id=EXAMPLE_ID,
    view=View.example,
    seat_tokens=[_TOKEN, None],
    spectator_token=f"clt_{EXAMPLE_ID}_s_0_{'x' * 32}",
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


@example(move=AskMove.example)
class Hint(Reply):
    """What the `hard` bot would play, knowing only what this seat knows."""

    move = Shaped(ref("Move"), required=True)


@example(
    format_version=FORMAT_VERSION,
    id=EXAMPLE_ID,
    seed="00" * 32,
    names=["Ada", "Bot"],
    entries=[Entry.example],
)
class AuditRecord(Reply):
    """A finished game with nothing left out. `cardledger verify` checks it offline."""

    format = Tag(FORMAT)
    format_version = number()
    id = string()
    seed = string("64 hex digits.")
    names = fields.List(
        fields.String(allow_none=True), required=True, metadata=about("For display. Not checked.")
    )
    entries = many(Entry, "Every entry, undone ones included.")


@example(status="ok")
class Health(Reply):
    """The process is well."""

    status = string()


@example(id=EXAMPLE_ID, game="go_fish", version=7, metadata=None, seats=[Seat.example], turn=0)
class WebhookData(Reply):
    """The game that a webhook is about. It never holds a hidden card."""

    id = string()
    game = string()
    version = number("The entry that caused it. Webhooks may arrive out of order.")
    metadata = mapping(allow_none=True)
    seats = many(Seat, "As they are at delivery, with their `player_id`s.")
    turn = number("The seat on turn. Not in `game.finished`.", required=False)
    result = fields.Nested(Result)


@example(type="turn.started", timestamp=_AT, data=WebhookData.example)
class Webhook(Reply):
    """A notice to the operator's backend, signed as Standard Webhooks describes."""

    type = open_set("What happened.", ("game.started", "turn.started", "game.finished"))
    timestamp = instant()
    data = one(WebhookData)
