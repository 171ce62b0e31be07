"""Looking at a game, and moving."""

from flask import Response

from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Move
from cardledger.service.api.call import Call
from cardledger.service.api.routing import Routes, no_content, reply, reply_to_change
from cardledger.service.api.schemas import queries, replies
from cardledger.service.api.schemas.games import MOVE, moves_of
from cardledger.service.application import playing, views
from cardledger.service.application.callers import READERS, SEAT

routes = Routes("play", "Views, moves and hints.")

_VIEW_QUERY = queries.ViewQuery()
_MOVE_QUERY = queries.MoveQuery()


@routes.add(
    "GET",
    "/v1/games/<game_id>",
    "Get the view",
    roles=READERS,
    query=_VIEW_QUERY,
    parameters=("IfNoneMatch",),
    replies={200: replies.View, 304: None},
    refusals=(409,),
)
def get_game(call: Call, game_id: str) -> Response:
    """All that the caller may know, and the moves that it can make. The operator only watches."""
    access = call.access(game_id, *READERS)
    game, caller = call.keeper.open(access), access.caller
    query = call.query(_VIEW_QUERY)
    at, seat = query["at"], query["seat"]
    viewer = caller.seat if caller.role == SEAT else caller.role
    etag = f"{game.match.head[:32]}-{game.revision.hex()}-{viewer}-{at}-{seat}"
    view = (
        views.view_for(caller, game)
        if at is None and seat is None
        else views.past_view(call.store, caller, game, at, seat)
    )
    response = no_content(304) if call.request.if_none_match.contains_weak(etag) else reply(view)
    response.set_etag(etag)
    response.headers["Cache-Control"] = "private, no-cache"
    response.headers["Vary"] = "Authorization"
    return response


@routes.add(
    "POST",
    "/v1/games/<game_id>/moves",
    "Play a move",
    roles=(SEAT,),
    body=MOVE,
    query=_MOVE_QUERY,
    replies={200: replies.MovePlayed, 204: None},
    refusals=(409,),
)
def play_move(call: Call, game_id: str) -> Response:
    """Play as the token's seat.

    A request is judged in this order: credential, JSON, idempotency key, schema,
    `expected_version`, status, turn, rules. A repeat of an accepted move gets its first `entry`
    and the current `view`, for the life of the game.
    """
    access = call.access(game_id, SEAT)
    caller = access.caller
    try:
        key = call.request_key(caller)
        dry_run = call.request.query_string and call.query(_MOVE_QUERY)["dry_run"]
    except Refusal:
        # A wrong credential comes first. A good request has it checked along with its move.
        call.keeper.open(access)
        raise

    def read_move(game: str) -> Move:
        return call.body(moves_of(game))

    if dry_run:
        playing.dry_run(call.keeper, access, read_move)
        return no_content()
    done = playing.play(call.keeper, access, key, read_move)
    game = done.game
    [entry] = views.entries_for(caller, game, [call.store.reader.entry(game, done.outcome)])
    return reply_to_change(done, {"entry": entry, "view": views.view_for(caller, game)})


@routes.add(
    "GET",
    "/v1/games/<game_id>/hint",
    "Get a hint",
    roles=(SEAT,),
    replies={200: replies.Hint},
    refusals=(409,),
)
def get_hint(call: Call, game_id: str) -> Response:
    """For the seat on turn. Forbidden in a game that was created with `hints: false`."""
    return reply({"move": call.services.hints.hint(call.access(game_id, SEAT))})


@routes.add(
    "GET",
    "/v1/games/<game_id>/record",
    "Get the audit record",
    roles=READERS,
    replies={200: replies.AuditRecord},
    refusals=(409,),
)
def get_record(call: Call, game_id: str) -> Response:
    """Every card and the seed. Nobody gets it until the game is finished, the operator included."""
    game = call.keeper.open(call.access(game_id, *READERS))
    return reply(views.record_as_json(call.store, game))
