"""Following a game as it is played."""

import logging
from collections.abc import Iterator
from contextlib import closing

import orjson
from flask import Response

from cardledger.domain.refusal import InvalidRequest, Refusal
from cardledger.service.api.call import Call
from cardledger.service.api.listener import Listener
from cardledger.service.api.near_misses import refuse_near_misses
from cardledger.service.api.routing import Routes, reply
from cardledger.service.api.schemas import queries, replies
from cardledger.service.application import updates
from cardledger.service.application.callers import READERS, Access

log = logging.getLogger("service.api.routes.updates")

routes = Routes("updates", "A game's log: by page, by long poll, or as a feed.")

_EVENTS_QUERY = queries.EventsQuery()
_FEED_QUERY = queries.FeedQuery()


@routes.add(
    "GET",
    "/v1/games/<game_id>/events",
    "Read the log",
    roles=READERS,
    query=_EVENTS_QUERY,
    replies={200: replies.EntryPage},
)
def get_events(call: Call, game_id: str) -> Response:
    """Entries after a `seq`, without those that were undone. `wait` makes it a long poll."""
    access = call.access(game_id, *READERS)
    game, query = call.keeper.open(access), call.query(_EVENTS_QUERY)
    if query["wait"] and game.match.version == query["after"]:
        with closing(Listener(call, access)) as listener:
            game = updates.await_news(call.keeper, access, listener.watch, game, query["wait"])
    return reply(updates.page(call.keeper, access, game, query["after"], query["limit"]))


@routes.add(
    "GET",
    "/v1/games/<game_id>/feed",
    "Follow the feed",
    roles=READERS,
    query=_FEED_QUERY,
    parameters=("LastEventId", "AccessToken"),
    replies={200: "text/event-stream"},
)
def get_feed(call: Call, game_id: str) -> Response:
    """Server-sent events, from `Last-Event-ID`, else from `after`, else from the start.

    | event | data |
    |---|---|
    | `entry` | an `Entry`, whose `seq` is the event's id |
    | `view` | the `View`, whenever the feed has caught up |
    | `reset` | `{}`: a failover lost entries that you hold. Drop them all; the log follows anew |

    A comment is sent as a heartbeat. When the feed closes, connect again. Ignore unknown events.
    """
    # First, since a misspelt `access_token` would otherwise be refused as a missing credential.
    refuse_near_misses(call.request.args, ("access_token", *_FEED_QUERY.fields))
    access = Access(call.identify(call.request.args.get("access_token")), game_id, READERS)
    call.keeper.open(access)
    after = _resume_after(call)
    listener = Listener(call, access)
    feed = updates.Feed(
        call.keeper, access, listener.watch, after, call.services.config.heartbeat_seconds
    )
    response = Response(_event_stream(feed, game_id), content_type="text/event-stream")
    # Asks nginx not to hold events back.
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(listener.close)
    return response


def _resume_after(call: Call) -> int:
    last_seen = call.header("Last-Event-ID")
    if not last_seen:
        return int(call.query(_FEED_QUERY)["after"])
    if not (last_seen.isascii() and last_seen.isdigit() and len(last_seen) < 10):
        raise InvalidRequest(("Last-Event-ID",), "Last-Event-ID must be the seq of an entry.")
    return int(last_seen)


def _event_stream(feed: updates.Feed, game_id: str) -> Iterator[bytes]:
    yield b"retry: 1000\n\n"
    try:
        yield from map(_events, feed)
    except Refusal as refusal:
        # The client hears why when it connects again.
        log.info("A feed ended", extra={"fields": {"game_id": game_id, "code": refusal.code}})


def _events(update: updates.Update) -> bytes:
    parts = [b"event: reset\nid: 0\ndata: {}\n\n"] if update.reset else []
    for entry in update.entries:
        parts.append(b"event: entry\nid: %d\ndata: %b\n\n" % (entry["seq"], orjson.dumps(entry)))
    if update.view:
        parts.append(b"event: view\ndata: %b\n\n" % orjson.dumps(update.view))
    return b"".join(parts) or b": heartbeat\n\n"
