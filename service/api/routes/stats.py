"""What is learnt across games: a player's statistics and luck, and leaderboards."""

from functools import partial

from flask import Response

from cardledger.service.api.call import Call
from cardledger.service.api.routing import Routes, reply
from cardledger.service.api.schemas import stats
from cardledger.service.api.schemas.luck import LuckQuery, LuckReport
from cardledger.service.application.callers import OPERATOR, PLAYER
from cardledger.service.history.read_models import queries
from cardledger.service.history.read_models.luck import luck_of

routes = Routes("statistics", "Statistics, ratings and leaderboards. They need a database.")


@routes.add(
    "GET",
    "/v1/stats",
    "Get a player's statistics",
    roles=(OPERATOR, PLAYER),
    query=stats.StatsQuery(),
    replies={200: stats.PlayerStats},
    refusals=(501,),
)
def get_stats(call: Call) -> Response:
    """Totals and ratings over the archived games. A game is archived a moment after it ends."""
    player_id = call.player_asked_about()
    return reply(call.services.history.read(partial(queries.stats_of, player_id=player_id)))


@routes.add(
    "GET",
    "/v1/luck",
    "Get a player's luck",
    roles=(OPERATOR, PLAYER),
    query=LuckQuery(),
    replies={200: LuckReport},
    refusals=(501,),
)
def get_luck(call: Call) -> Response:
    """Their cards in the archived games, against what the cards left in the deck made likely."""
    report = partial(luck_of, player_id=call.player_asked_about(), game=call.asked.query["game"])
    return reply(call.services.history.read(report))


@routes.add(
    "GET",
    "/v1/leaderboard",
    "Get a leaderboard",
    roles=(OPERATOR, PLAYER),
    query=stats.LeaderboardQuery(),
    replies={200: stats.Leaderboard},
    refusals=(501,),
)
def get_leaderboard(call: Call) -> Response:
    """Everyone with a rated game in a pool. One whose rating changes may move between pages."""
    page, cursor = call.services.history.read(partial(queries.leaderboard, **call.asked.query))
    caller, players = call.asked.caller, []
    for it in page:
        if caller.role == OPERATOR:
            players.append({**it.public, "player_id": it.player_id})
        else:
            is_own = it.player_id == caller.player_id
            players.append({**it.public, "you": True} if is_own else it.public)
    return reply({"players": players, "next_cursor": cursor})
