"""Listing, ending and erasing games, which is mostly for the operator."""

from flask import Response

from cardledger.domain.times import parse_time
from cardledger.service.api.call import Call
from cardledger.service.api.routing import Routes, no_content, reply, reply_to_command
from cardledger.service.api.schemas import queries, replies, requests
from cardledger.service.application import endings, views
from cardledger.service.application.callers import OPERATOR, SEAT
from cardledger.service.store.archive import Search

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
    """The latest first. A cursor neither skips a game nor repeats one.

    With `sort=updated`, a game that changes meanwhile moves to the front, behind the cursor.
    """
    query = call.asked.query
    since = parse_time(query["updated_after"].isoformat()) if "updated_after" in query else None
    search = Search(
        query.get("player_id"), query.get("status"), query.get("game"), since, query["sort"]
    )
    return reply(views.search_page(call.store, search, query.get("cursor"), query["limit"]))


@routes.add(
    "POST",
    "/v1/games/<game_id>/abort",
    "Abort a game",
    roles=(OPERATOR, SEAT),
    right=endings.require_right_to_abort,
    body=requests.AbortRequest(),
    replies={200: replies.View},
    refusals=(409,),
)
def abort_game(call: Call, game_id: str) -> Response:
    """Finish the game with reason `aborted` and no winner. A host may, until the deal."""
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
    path_examples={"game_id": None},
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
