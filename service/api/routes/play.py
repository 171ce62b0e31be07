"""Looking at a game, and moving."""

from flask import Response

from cardledger.domain.refusal import InvalidRequest
from cardledger.service.api.call import Call
from cardledger.service.api.listener import own_socket
from cardledger.service.api.routing import Routes, no_content, reply, reply_to_command
from cardledger.service.api.schemas import queries, replies
from cardledger.service.api.schemas.games import MOVE
from cardledger.service.application import playing, sealing, views
from cardledger.service.application.callers import READERS, SEAT

routes = Routes("play", "Views, moves, hints and reviews.")


@routes.add(
    "GET",
    "/v1/games/<game_id>",
    "Get the view",
    roles=READERS,
    query=queries.ViewQuery(),
    parameters=("IfNoneMatch",),
    replies={200: replies.View, 304: None},
    refusals=(409,),
)
def get_game(call: Call, game_id: str) -> Response:
    """All that the caller may know, and the moves that it can make. The operator only watches."""
    game, caller, query = call.asked.game, call.asked.caller, call.asked.query
    at, seat, before_deal = query["at"], query["seat"], query["before_deal"]
    role = caller.role_in(game)
    viewer = caller.seat_in(game) if role == SEAT else role
    etag = f"{game.match.head[:32]}-{game.position.shown.revision.hex()}-{viewer}-{at}-{seat}"
    etag += "-before-deal" if before_deal else ""
    view = (
        views.view_for(caller, game)
        if at is None and seat is None and not before_deal
        else views.past_view(call.store, caller, game, at, seat, before_deal=before_deal)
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
    query=queries.MoveQuery(),
    reads_game="by_command",
    replies={200: replies.MovePlayed, 204: None},
    refusals=(409,),
)
def play_move(call: Call, game_id: str) -> Response:
    """Play as the token's seat.

    A request is judged in this order: credential, JSON, idempotency key, schema,
    `expected_version`, status, turn, rules. A repeat of an accepted move gets its first `entry`
    and the current `view`, for the life of the game.
    """
    asked = call.asked
    move = playing.PlayMove(asked.access, asked.key, call.json(), asked.parsed)
    if asked.query["dry_run"]:
        playing.check_move(call.commands, move)
        return no_content()
    if own_socket(call.request.environ):
        game, entry, is_repeat = call.services.batches.play(move)
    else:
        # Batches run on gevent's loop, which this server lacks.
        game, entry, is_repeat = playing.play_move(call.commands, move)
    [shown] = views.entries_for(asked.caller, game, [entry])
    view = views.view_for(asked.caller, game)
    return reply_to_command({"entry": shown, "view": view}, is_repeat=is_repeat)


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
    advice = call.services.hints.advice(call.asked.access)
    return reply({"move": advice.move, "reason": advice.reason})


@routes.add(
    "GET",
    "/v1/games/<game_id>/review",
    "Review a finished game",
    roles=READERS,
    query=queries.ReviewQuery(),
    replies={200: replies.Review},
    refusals=(409,),
)
def get_review(call: Call, game_id: str) -> Response:
    """The moves of a seat that the `hard` bot would have played otherwise, and why."""
    asked, services = call.asked, call.services
    seat = asked.query["seat"]
    if seat is None and (seat := asked.caller.place_in(asked.game)) is None:
        raise InvalidRequest(("seat",), "Say which seat to review.")
    if token := asked.caller.credential:
        services.limiter.hit(services.review_limit, token)
    return reply({"moments": services.reviews.review(asked.game, seat)})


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
    game = call.asked.game
    return reply(views.record_as_json(call.store, game, sealing.seal_of(call.store, game)))
