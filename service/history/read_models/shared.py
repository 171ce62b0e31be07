"""What read models have in common: which games count, who opposed whom, and keeping totals."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable, Table, bindparam, case, select
from sqlalchemy.dialects import postgresql, sqlite

from cardledger.domain.match.evolve import creation_in
from cardledger.domain.match.setup import Setup
from cardledger.domain.shapes import Entry
from cardledger.service.history.games import ArchivedGame
from cardledger.service.history.packing import unpack_log
from cardledger.service.history.tables import game_players

UNCOUNTED = ("aborted", "abandoned")

_A_SEAT = select(game_players.c.seat).where(game_players.c.player_id == bindparam("them")).limit(1)


def counts(game: ArchivedGame) -> bool:
    return game.result["reason"] not in UNCOUNTED and not game.info.practice


def first_entry(game: ArchivedGame) -> Entry:
    """Without reading the rest. Raises CorruptGame."""
    return next(unpack_log(game.packed_log, game.info.seed, game.head))


def sides_of(game: ArchivedGame) -> list[list[int]]:
    """The seats that win or lose together, under the rules that the game was played by."""
    return Setup.recorded_in(creation_in(first_entry(game))).sides


def has_games(connection: Connection, player_id: str) -> bool:
    """Erasure finds players through their games, so no row may outlast a player's last game."""
    return connection.scalar(_A_SEAT, {"them": player_id}) is not None


def upsert(
    connection: Connection,
    table: Table,
    rows: Sequence[dict[str, Any]],
    *,
    adding: tuple[str, ...] = (),
    highest: tuple[str, ...] = (),
) -> None:
    """Insert whole rows. Where one is there, its columns are added to, raised, or else replaced."""
    if rows:
        connection.execute(_upsert(connection.dialect.name, table, adding, highest), rows)


@cache
def _upsert(
    dialect: str, table: Table, adding: Sequence[str], highest: Sequence[str]
) -> Executable:
    statement = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    new, old = statement.excluded, table.c
    changes: dict[str, Any] = {it.name: new[it.name] for it in old if not it.primary_key}
    changes |= {name: old[name] + new[name] for name in adding}
    changes |= {name: case((new[name] > old[name], new[name]), else_=old[name]) for name in highest}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
