"""What a read model is."""

from collections.abc import Sequence
from typing import Protocol

from sqlalchemy import Connection, Table

from cardledger.service.history.games import ArchivedGame


class ReadModel(Protocol):
    """Tables that follow from the archived games, and can be made again from them.

    Each method runs once for each change, in the transaction that makes it, and after the tables
    of games have been changed. No other transaction writes meanwhile. Only `add` may read a game's
    `record`, since a rebuild keeps no more of a log than its first entry.
    """

    @property
    def tables(self) -> Sequence[Table]:
        """Any that is missing is created, empty, when a process first uses the database."""

    def add(self, connection: Connection, game: ArchivedGame) -> None:
        """Games come in the order of their `position`."""

    def remove(self, connection: Connection, game: ArchivedGame) -> None:
        """The game has been deleted, by the operator or by retention."""

    def erase(self, connection: Connection, game: ArchivedGame, player_id: str) -> None:
        """The player has been erased from the game, which is given as it was before."""
