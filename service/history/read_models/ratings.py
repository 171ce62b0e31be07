"""Each player's rating in each pool of each game."""

from collections import Counter
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    ColumnElement,
    Connection,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    bindparam,
    delete,
    select,
    update,
)

from cardledger.service.history.games import ArchivedGame
from cardledger.service.history.read_models.shared import counts, has_games, sides_of, upsert
from cardledger.service.history.read_models.skill import Skill, after_game
from cardledger.service.history.tables import PLAIN_TEXT, CallersText

_MOST_SEATS = 1000

ratings = Table(
    "ratings",
    MetaData(),
    Column("player_id", CallersText, primary_key=True),
    Column("game", PLAIN_TEXT, primary_key=True),
    Column("pool", CallersText, primary_key=True),
    Column("name", CallersText),
    Column("rating", Integer, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", BigInteger, nullable=False),
    # Orders equal ratings without telling who is who: it is highest for whoever was rated first.
    Column("seniority", BigInteger, nullable=False),
    Index("ratings_by_rank", "game", "pool", "rating", "seniority"),
)

# A rank is a sum over the few thousand ratings above it, however many players have them.
rating_counts = Table(
    "rating_counts",
    MetaData(),
    Column("game", PLAIN_TEXT, primary_key=True),
    Column("pool", CallersText, primary_key=True),
    Column("rating", Integer, primary_key=True, autoincrement=False),
    Column("players", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)

_OF_A_PLAYER = select(ratings).where(*(key == bindparam(key.name) for key in ratings.primary_key))


class Ratings:
    tables = (ratings, rating_counts)

    def add(self, connection: Connection, game: ArchivedGame) -> None:
        if not (game.rated and counts(game)) or len(sides := sides_of(game)) < 2:
            return
        pool = {"game": game.game, "pool": game.pool}
        # An erased player has no row, and is taken for a newcomer.
        before = [
            connection.execute(_OF_A_PLAYER, {**pool, "player_id": player.player_id}).first()
            for player in game.players
        ]
        skills = after_game(
            [Skill(row.mu, row.sigma) if row else Skill() for row in before],
            sides,
            game.result["scores"],
            [player.seat for player in game.players if player.resigned],
        )
        rows: list[dict[str, Any]] = []
        changes: Counter[int] = Counter()
        for player, was, skill in zip(game.players, before, skills, strict=True):
            if player.player_id is None:
                continue
            seniority = -(game.position * _MOST_SEATS + player.seat)
            rows.append(
                {
                    **pool,
                    **skill._asdict(),
                    "player_id": player.player_id,
                    "name": player.name or (was.name if was else None),
                    "rating": skill.rating,
                    "games": was.games + 1 if was else 1,
                    "seniority": was.seniority if was else seniority,
                }
            )
            changes[skill.rating] += 1
            changes.subtract([was.rating] if was else [])
        upsert(connection, ratings, rows)
        counted = [{**pool, "rating": rating, "players": by} for rating, by in changes.items()]
        upsert(connection, rating_counts, counted, adding=("players",))

    def remove(self, connection: Connection, game: ArchivedGame) -> None:
        """A rating builds on all that came before, so only a rebuild takes a game out of it."""
        for player in game.players:
            if player.player_id is not None:
                self.erase(connection, game, player.player_id)

    def erase(self, connection: Connection, game: ArchivedGame, player_id: str) -> None:
        theirs = ratings.c.player_id == player_id
        if not has_games(connection, player_id):
            _drop(connection, theirs)
        elif game.rated and counts(game):
            in_pool = theirs & (ratings.c.game == game.game) & (ratings.c.pool == game.pool)
            connection.execute(update(ratings).where(in_pool).values(games=ratings.c.games - 1))
            _drop(connection, in_pool & (ratings.c.games <= 0))


def _drop(connection: Connection, which: ColumnElement[bool]) -> None:
    columns = ratings.c.game, ratings.c.pool, ratings.c.rating
    dropped = connection.execute(delete(ratings).where(which).returning(*columns)).all()
    fewer = [{**row._asdict(), "players": -1} for row in dropped]
    upsert(connection, rating_counts, fewer, adding=("players",))
