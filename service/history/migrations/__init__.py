"""Bringing a database's tables up to date, with Alembic."""

import threading
from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import Connection, Table, column, inspect, select, table

from cardledger.service.store.errors import DatabaseUnavailable

NEWEST = "0001"
# Not Alembic's default, which an app that shares the database may be using.
VERSION_TABLE = "cardledger_version"

# Alembic keeps the migration in hand in a global, whichever database it is for.
_ONE_AT_A_TIME = threading.Lock()


def is_current(connection: Connection, others: Iterable[Table]) -> bool:
    """It needs no lock, and does not import Alembic, which is slow to load."""
    present = set(inspect(connection).get_table_names())
    if not present >= {VERSION_TABLE, *(it.name for it in others)}:
        return False
    return connection.scalar(select(table(VERSION_TABLE, column("version_num")))) == NEWEST


def migrate(connection: Connection, others: Iterable[Table], revision: str = "head") -> None:
    """In a transaction that holds the write lock. `others` are created if they are missing."""
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    try:
        with _ONE_AT_A_TIME:
            command.upgrade(settings, revision)
    except util.CommandError as error:
        raise DatabaseUnavailable(f"a newer cardledger has changed its tables ({error})") from None
    for other in others:
        other.create(connection, checkfirst=True)
