"""What only the operator may do to games."""

from flask import Response

from cardledger.service.api.call import Call
from cardledger.service.api.routing import Routes, no_content, reply, reply_to_command
from cardledger.service.api.schemas import queries, replies, requests
from cardledger.service.application import endings, views
from cardledger.service.application.callers import OPERATOR

routes = Routes("operator", "Listing, ending and erasing games.")


@routes.add(
    "GET",
    "/v1/games",
    "List games",
    roles=(OPERATOR,),
    query=queries.ListQuery(),
    replies={200: replies.GamePage},
)
def list_games(call: Call) -> Response:
    """The most recently created first. A cursor neither skips a game nor repeats one."""
    query = call.asked.query
    filters = query.get("player_id"), query.get("status")
    return reply(views.listing(call.store, *filters, query.get("cursor"), query["limit"]))


@routes.add(
    "POST",
    "/v1/games/<game_id>/abort",
    "Abort a game",
    roles=(OPERATOR,),
    body=requests.AbortRequest(),
    replies={200: replies.View},
    refusals=(409,),
)
def abort_game(call: Call, game_id: str) -> Response:
    """Finish the game with reason `aborted` and no winner."""
    asked = call.asked
    done = call.commands.handle(endings.Abort(asked.access, asked.key))
    return reply_to_command(views.view_for(asked.caller, done.game), is_repeat=done.is_repeat)


@routes.add(
    "DELETE",
    "/v1/games/<game_id>",
    "Delete a game",
    roles=(OPERATOR,),
    reads_game="never",
    replies={204: None},
)
def delete_game(call: Call, game_id: str) -> Response:
    """Erase the game, its record, and everything that points to it."""
    endings.delete_game(call.commands, game_id)
    return no_content()


@routes.add(
    "DELETE",
    "/v1/players/<anything:player_id>",
    "Erase a player",
    roles=(OPERATOR,),
    replies={204: None},
)
def erase_player(call: Call, player_id: str) -> Response:
    """Erase a player's name and id from all of their games, whose records still verify."""
    endings.erase_player(call.commands, player_id)
    return no_content()
