"""Query strings. A parameter that a route doesn't know is ignored, unless it is a near miss."""

from datetime import UTC
from typing import get_args

from marshmallow import EXCLUDE, Schema, fields, validate

from cardledger.domain.games import GAMES
from cardledger.domain.shapes import Status
from cardledger.service.api.schemas.base import LARGEST_INTEGER, Matching, about, choice, text
from cardledger.service.api.schemas.requests import LONGEST_PLAYER_ID
from cardledger.service.store import keys

STATUSES = get_args(Status)
LONGEST_WAIT_SECONDS = 30


def _count(
    description: str, least: int, most: int = LARGEST_INTEGER, *, default: int | None = None
) -> fields.Integer:
    return fields.Integer(
        validate=validate.Range(least, most, error="Must be from {min} to {max}."),
        load_default=default,
        allow_none=False,
        metadata=about(description),
    )


def _wait(description: str) -> fields.Float:
    bounds = validate.Range(0, LONGEST_WAIT_SECONDS, error="Must be from {min} to {max}.")
    return fields.Float(validate=bounds, load_default=0, metadata=about(description))


class Query(Schema):
    class Meta:
        unknown = EXCLUDE


class ViewQuery(Query):
    at = _count("The view as it was at this entry, even one that was later undone.", 1)
    seat = _count("This seat's view. Only once the game is finished.", 0)
    before_deal = fields.Boolean(
        load_default=False,
        metadata=about("If the entry ends a round and deals another: the round's last table."),
    )


class ReviewQuery(Query):
    seat = _count("Whose moves to review. By default, the caller's own.", 0)


class MoveQuery(Query):
    dry_run = fields.Boolean(
        load_default=False, metadata=about("Only check the move: 204, or its refusal.")
    )


def head() -> fields.String:
    return fields.String(
        validate=[
            Matching("^[0-9a-f]*$", error="Must be an entry's `hash`."),
            validate.Length(equal=64, error="Must have 64 digits."),
        ],
        metadata=about("The `hash` of the entry `after`. If ours differs, you are sent `reset`."),
    )


class _LogQuery(Query):
    after = _count("Start with the first entry after this `seq`.", 0, default=0)


class FeedQuery(_LogQuery):
    head = head()


class EventsQuery(_LogQuery):
    limit = _count("The most entries to return.", 1, 1000, default=100)
    wait = _wait("With no newer entry, wait up to this many seconds for one.")


class TicketQuery(Query):
    wait = _wait("While it is `searching`, wait up to this many seconds for that to change.")


def _status() -> fields.String:
    return choice("Only games in this state.", STATUSES)


def _limit() -> fields.Integer:
    return _count("The most games to return.", 1, 1000, default=50)


def _cursor() -> fields.String:
    return fields.String(
        validate=Matching(
            f"^[0-9a-f]{{11}}{keys.GAME_ID.pattern}$", error="Must be a `next_cursor` of ours."
        ),
        metadata=about("The `next_cursor` of the page before."),
    )


class ListQuery(Query):
    player_id = text("Only this player's games.", 1, LONGEST_PLAYER_ID)
    status = _status()
    game = choice("Only this kind of game.", GAMES)
    updated_after = fields.AwareDateTime(
        default_timezone=UTC,
        error_messages={"invalid": "Must be a time such as 2027-01-31T18:00:00Z. Write + as %2B."},
        metadata=about("Only games whose `updated_at` is later than this."),
    )
    sort = choice(
        "The latest first, by `created_at` or by `updated_at`.",
        ("created", "updated"),
        load_default="created",
    )
    limit = _limit()
    cursor = _cursor()


class MyGamesQuery(Query):
    status = _status()
    my_turn = fields.Boolean(
        load_default=False, metadata=about("If true, only games in which the next move is yours.")
    )
    limit = _limit()
    cursor = _cursor()
