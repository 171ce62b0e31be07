"""The games that were lately deleted or had a player erased, for a rebuild to catch up with."""

from sqlalchemy import Column, Connection, MetaData, Table, delete, func, insert, select

from cardledger.service.history.games import ArchivedGame
from cardledger.service.history.tables import POSITION

CHANGES_KEPT = 200_000

recent_changes = Table(
    "recent_changes",
    MetaData(),
    Column("number", POSITION, primary_key=True, autoincrement=False),
    Column("position", POSITION, nullable=False),
)


class RecentChanges:
    tables = (recent_changes,)

    def add(self, connection: Connection, game: ArchivedGame) -> None:
        """A rebuild finds new games by their position."""

    def remove(self, connection: Connection, game: ArchivedGame) -> None:
        # Not from a sequence, whose gaps would look like changes that are no longer kept.
        number = latest_change(connection) + 1
        connection.execute(insert(recent_changes), {"number": number, "position": game.position})
        old = recent_changes.c.number <= number - CHANGES_KEPT
        connection.execute(delete(recent_changes).where(old))

    def erase(self, connection: Connection, game: ArchivedGame, player_id: str) -> None:
        self.remove(connection, game)


def latest_change(connection: Connection) -> int:
    return connection.scalar(select(func.max(recent_changes.c.number))) or 0
