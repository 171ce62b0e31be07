"""Following a game as it is played."""

import logging
from collections.abc import Iterator
from contextlib import closing

import orjson
from flask import Response

from cardledger.domain.refusal import InvalidRequest, Refusal
from cardledger.service.api.call import Call
from cardledger.service.api.listener import Listener
from cardledger.service.api.routing import Routes, reply
from cardledger.service.api.schemas import queries, replies
from cardledger.service.api.sockets import handshake
from cardledger.service.application import updates
from cardledger.service.application.callers import READERS

log = logging.getLogger("service.api.routes.updates")

routes = Routes("updates", "A game's log: by page, by long poll, as a feed, or on the socket.")


@routes.add(
    "GET",
    "/v1/games/<game_id>/events",
    "Read the log",
    roles=READERS,
    query=queries.EventsQuery(),
    replies={200: replies.EntryPage},
)
def get_events(call: Call, game_id: str) -> Response:
    """Entries after a `seq`, without those that were undone. `wait` makes it a long poll."""
    access, game, query = call.asked.access, call.asked.game, call.asked.query
    if query["wait"] and game.match.version == query["after"]:
        with closing(Listener(call, access)) as listener:
            game = updates.await_news(call.commands, access, listener.watch, game, query["wait"])
    return reply(updates.page(call.commands, access, game, query["after"], query["limit"]))


@routes.add(
    "GET",
    "/v1/games/<game_id>/feed",
    "Follow the feed",
    roles=READERS,
    query=queries.FeedQuery(),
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
    access, after = call.asked.access, _resume_after(call)
    listener = Listener(call, access)
    # Or each idle feed would keep a game in memory.
    call.asked.stored = None
    heartbeat_seconds, head = call.services.config.heartbeat_seconds, call.asked.query.get("head")
    feed = updates.Feed(call.commands, access, listener.watch, after, heartbeat_seconds, head)
    response = Response(_event_stream(feed, game_id), content_type="text/event-stream")
    # Asks nginx not to hold events back.
    response.headers["X-Accel-Buffering"] = "no"
    response.call_on_close(listener.close)
    return response


@routes.add("GET", "/v1/socket", "Open the socket", replies={101: None}, refusals=(426, 501, 503))
def open_socket(call: Call) -> Response:
    """A WebSocket of JSON text, on which to follow several games and to move.

    You send `ClientMessage`s, beginning with a `hello` that has your token, and are sent
    `ServerMessage`s. Unless it closes with the code 4401, connect again.
    """
    return handshake.upgrade(call)


def _resume_after(call: Call) -> int:
    last_seen = call.header("Last-Event-ID")
    if not last_seen:
        return int(call.asked.query["after"])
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
