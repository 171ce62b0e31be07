"""The database's rows, out of one snapshot and into one transaction, on either engine."""

from base64 import b64decode, b64encode
from collections.abc import Iterator

from sqlalchemy import Connection, MetaData, Table, delete, func, insert, select, text

from cardledger.backups.file import Backup
from cardledger.domain.shapes import Json
from cardledger.service.history import migrations
from cardledger.service.history.database import Database
from cardledger.service.history.tables import SCHEMA, game_logs, games, identity
from cardledger.settings import BadSetting

_ROWS_AN_ITEM = 100


def table_items(database: Database, connection: Connection) -> Iterator[Json]:
    for table in _as_stored(database, connection).values():
        query = select(table).execution_options(yield_per=_ROWS_AN_ITEM)
        names = [str(column.name) for column in table.c]
        for rows in connection.execute(query).partitions():
            values = [list(map(_encoded, row)) for row in rows]
            yield {"item": "rows", "table": str(table.name), "columns": names, "rows": values}


def facts_of(connection: Connection) -> Json:
    return {
        "revision": migrations.NEWEST,
        "identity": connection.scalar(select(identity)),
        "games": connection.scalar(select(func.count()).select_from(games)),
    }


def game_ids(connection: Connection) -> Iterator[str]:
    return iter(connection.scalars(select(games.c.id).execution_options(yield_per=1000)))


def restore_rows(
    database: Database, connection: Connection, backup: Backup, revision: str
) -> Iterator[int]:
    """Gives how many games each step has restored."""
    own = _read_models_tables(database)
    if revision != migrations.NEWEST:
        # The rows go into the tables that they came from, and are migrated as usual.
        SCHEMA.drop_all(connection)
        connection.execute(text(f"DROP TABLE {migrations.VERSION_TABLE}"))
        migrations.migrate(connection, own, revision)
    tables = _as_stored(database, connection)
    for table in tables.values():
        connection.execute(delete(table))
    for item in backup.items("rows"):
        if item["table"] not in tables:
            raise BadSetting("The backup has a table that this cardledger lacks. Upgrade it.")
        rows = [dict(zip(item["columns"], map(_decoded, it), strict=True)) for it in item["rows"]]
        connection.execute(insert(tables[item["table"]]), rows)
        yield len(rows) if item["table"] == game_logs.name else 0
    if connection.dialect.name == "postgresql":
        # SQLite's own counter follows the rows that it is given.
        sequence = func.pg_get_serial_sequence(games.name, games.c.position.name)
        connection.execute(select(func.setval(sequence, func.max(games.c.position))))
    if revision != migrations.NEWEST:
        migrations.migrate(connection, own)


def _as_stored(database: Database, connection: Connection) -> dict[str, Table]:
    """Our tables, and none of an app that shares the database, with values as they are stored."""
    ours = {*SCHEMA.tables, *(table.name for table in _read_models_tables(database))}
    found = MetaData()
    found.reflect(connection, only=lambda name, _metadata: name in ours)
    return dict(found.tables)


def _read_models_tables(database: Database) -> list[Table]:
    return [table for model in database.read_models for table in model.tables]


def _encoded(value: object) -> object:
    return [b64encode(value).decode()] if isinstance(value, bytes) else value


def _decoded(value: object) -> object:
    return b64decode(value[0]) if isinstance(value, list) else value
