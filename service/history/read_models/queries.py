"""Asking the read models. Each costs the same however many games there are."""

from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select

from cardledger.domain.shapes import Json
from cardledger.service.history.read_models.against_bots import bot_stats
from cardledger.service.history.read_models.ratings import rating_counts, ratings
from cardledger.service.history.read_models.skill import Skill
from cardledger.service.history.read_models.statistics import player_stats

# A rating and a seniority, so it names no player.
CURSOR = r"^-?[0-9]{1,9}_[0-9]{1,18}$"

_THEIR_STATS, _THEIR_BOTS, _THEIR_RATINGS = (
    select(it).where(it.c.player_id == bindparam("them")).order_by(*it.primary_key)
    for it in (player_stats, bot_stats, ratings)
)
_IN_POOL = (rating_counts.c.game == bindparam("game"), rating_counts.c.pool == bindparam("pool"))
_PLAYERS_ABOVE = select(func.sum(rating_counts.c.players)).where(
    *_IN_POOL, rating_counts.c.rating > bindparam("rating")
)
_PLAYERS_AT = select(rating_counts.c.players).where(
    *_IN_POOL, rating_counts.c.rating == bindparam("rating")
)
_RATINGS_OF_MANY = select(*ratings.primary_key, ratings.c.rating).where(
    ratings.c.player_id.in_(bindparam("them", expanding=True))
)


class Ranked(NamedTuple):
    player_id: str
    # What any player may see.
    public: Json


def stats_of(connection: Connection, player_id: str) -> Json:
    """It tells of no other player, so the player may see all of it."""
    stats, bots, rated = (
        connection.execute(query, {"them": player_id}).all()
        for query in (_THEIR_STATS, _THEIR_BOTS, _THEIR_RATINGS)
    )
    return {
        "games": [
            {
                **_fields(row, "game", "played", "won", "resigned", "best_score"),
                "mean_score": row.total_score / row.played,
                "against_bots": [
                    _fields(it, "level", "played", "won") for it in bots if it.game == row.game
                ],
            }
            for row in stats
        ],
        "ratings": [
            {
                **_fields(row, "game", "pool", "rating", "games"),
                "deviation": Skill(row.mu, row.sigma).deviation,
                "rank": _rank(connection, row),
            }
            for row in rated
        ],
    }


def ratings_of(connection: Connection, player_ids: list[str]) -> dict[tuple[str, str, str], int]:
    """By player, game and pool."""
    rows = connection.execute(_RATINGS_OF_MANY, {"them": player_ids})
    return {(row.player_id, row.game, row.pool): row.rating for row in rows}


def leaderboard(
    connection: Connection, game: str, pool: str, limit: int, cursor: str | None = None
) -> tuple[list[Ranked], str | None]:
    """A page, and the cursor of the next."""
    column = ratings.c
    query = select(ratings).where(column.game == game, column.pool == pool).limit(limit + 1)
    query = query.order_by(column.rating.desc(), column.seniority.desc())
    if cursor:
        rating, seniority = map(int, cursor.split("_"))
        # Apart, so that each is one range of the index on either engine.
        equal = query.where(column.rating == rating, column.seniority < -seniority)
        rows = [
            *connection.execute(equal),
            *connection.execute(query.where(column.rating < rating)),
        ]
    else:
        rows = [*connection.execute(query)]
    page = rows[:limit]
    ranks: dict[int, int] = {}
    if page:
        ranks[page[0].rating] = first = _rank(connection, page[0])
        # Some who have the first rating may be on earlier pages.
        rank = first + connection.execute(_PLAYERS_AT, _pool_and_rating(page[0])).scalar_one()
        for ahead, row in enumerate(it for it in page if it.rating != page[0].rating):
            ranks.setdefault(row.rating, rank + ahead)
    players = [
        Ranked(
            row.player_id, {"rank": ranks[row.rating], **_fields(row, "name", "rating", "games")}
        )
        for row in page
    ]
    return players, f"{page[-1].rating}_{-page[-1].seniority}" if len(rows) > limit else None


def _rank(connection: Connection, row: Any) -> int:
    return 1 + int(connection.scalar(_PLAYERS_ABOVE, _pool_and_rating(row)) or 0)


def _pool_and_rating(row: Any) -> Json:
    return _fields(row, "game", "pool", "rating")


def _fields(row: Any, *names: str) -> Json:
    return {name: getattr(row, name) for name in names}
