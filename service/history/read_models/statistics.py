"""Each player's totals for each kind of game. They always equal those of the archived games."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    MetaData,
    Table,
    delete,
    func,
    insert,
    select,
    update,
)

from cardledger.service.history.games import ArchivedGame, Player
from cardledger.service.history.read_models.shared import UNCOUNTED, counts, has_games, upsert
from cardledger.service.history.tables import PLAIN_TEXT, POSITION, CallersText, game_players, games

_SUMS = ("played", "won", "resigned", "total_score")

player_stats = Table(
    "player_stats",
    MetaData(),
    Column("player_id", CallersText, primary_key=True),
    Column("game", PLAIN_TEXT, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in (*_SUMS, "best_score")),
)

# So that the search for a player's next best score can pass over them.
practice_games = Table(
    "practice_games",
    MetaData(),
    Column("position", POSITION, primary_key=True, autoincrement=False),
)


class Statistics:
    tables = (player_stats, practice_games)

    def add(self, connection: Connection, game: ArchivedGame) -> None:
        if game.info.practice:
            connection.execute(insert(practice_games), {"position": game.position})
        _count(connection, game, game.players, +1)

    def remove(self, connection: Connection, game: ArchivedGame) -> None:
        for player in game.players:
            if player.player_id is not None:
                self.erase(connection, game, player.player_id)
        if game.info.practice:
            listed = practice_games.c.position == game.position
            connection.execute(delete(practice_games).where(listed))

    def erase(self, connection: Connection, game: ArchivedGame, player_id: str) -> None:
        theirs = player_stats.c.player_id == player_id
        if not has_games(connection, player_id):
            connection.execute(delete(player_stats).where(theirs))
        elif counts(game):
            [player] = (it for it in game.players if it.player_id == player_id)
            _count(connection, game, [player], -1)
            connection.execute(delete(player_stats).where(theirs, player_stats.c.played <= 0))
            _replace_best(connection, game.game, player_id, player.score or 0)


def _count(connection: Connection, game: ArchivedGame, players: Iterable[Player], by: int) -> None:
    rows: list[dict[str, Any]] = [
        {
            "player_id": player.player_id,
            "game": game.game,
            "played": by,
            "won": by * player.won,
            "resigned": by * player.resigned,
            "total_score": by * (player.score or 0),
            "best_score": player.score or 0,
        }
        for player in players
        if player.player_id is not None and counts(game)
    ]
    upsert(connection, player_stats, rows, adding=_SUMS, highest=("best_score",))


def _replace_best(connection: Connection, game: str, player_id: str, lost_score: int) -> None:
    """The player's other games are read only when it is their best that has gone."""
    stats, seats = player_stats.c, game_players.c
    is_practice = select(practice_games).where(practice_games.c.position == games.c.position)
    its_kind = select(games.c.id).where(
        games.c.id == seats.game_id,
        games.c.game == game,
        games.c.reason.not_in(UNCOUNTED),
        ~is_practice.exists(),
    )
    best = select(func.coalesce(func.max(seats.score), 0)).where(
        seats.player_id == player_id, its_kind.exists()
    )
    connection.execute(
        update(player_stats)
        .where(stats.player_id == player_id, stats.game == game, stats.best_score == lost_score)
        .values(best_score=best.scalar_subquery())
    )
