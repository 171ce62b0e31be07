"""One credential for all of a person's games."""

from flask import Response

from cardledger.domain.times import format_time
from cardledger.service.api.call import Call
from cardledger.service.api.routing import Routes, reply, reply_to_command
from cardledger.service.api.schemas import players, queries
from cardledger.service.application import my_games, player_access
from cardledger.service.application.callers import OPERATOR, PLAYER

routes = Routes("players", "Player tokens, and a player's own games.")


@routes.add(
    "POST",
    "/v1/player-tokens",
    "Issue a player token",
    roles=(OPERATOR,),
    body=players.PlayerTokenRequest(),
    replies={200: players.IssuedPlayerToken},
)
def issue_player_token(call: Call) -> Response:
    """It acts as the player's seat in each of their games, and can create and join others.

    An `Idempotency-Key` is remembered for a day.
    """
    wanted = player_access.TokenWanted(**call.asked.body)
    issued = player_access.issue_player_token(call.commands, wanted, call.asked.key)
    body = {"token": issued.token, "expires_at": format_time(issued.expires_at)}
    return reply_to_command(body, is_repeat=issued.is_repeat)


@routes.add("GET", "/v1/me", "Get who I am", roles=(PLAYER,), replies={200: players.Me})
def get_me(call: Call) -> Response:
    """Whose token this is. It answers 401 once the token has expired or been revoked."""
    token = call.asked.caller.player_token
    expires_at = format_time(token.expires_at)
    return reply({"player_id": token.player_id, "name": token.name, "expires_at": expires_at})


@routes.add(
    "GET",
    "/v1/me/games",
    "List my games",
    roles=(PLAYER,),
    query=queries.MyGamesQuery(),
    replies={200: players.MyGames},
)
def list_my_games(call: Call) -> Response:
    """The latest change first. A game that changes while you page moves to the front."""
    return reply(my_games.page(call.store, call.asked.caller.player_id, **call.asked.query))
