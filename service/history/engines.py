"""What differs between SQLite and PostgreSQL: connecting, and beginning a transaction."""

import sqlite3
import time
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

CONNECTIONS = 4
_DRIVERS = {
    "sqlite": "sqlite",
    **dict.fromkeys(("postgres", "postgresql", "postgresql+psycopg"), "postgresql+psycopg"),
}
_WRITE_LOCK = int.from_bytes(b"cardledg")
_LOCK_SECONDS = 30
# So that a server which has vanished is noticed. The URL may say otherwise.
_POSTGRESQL_DEFAULTS = {
    "application_name": "cardledger",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "30000",
}


def parse_url(text: str) -> URL:
    """Raises ValueError unless it names a SQLite file or a PostgreSQL database."""
    try:
        url = make_url(text)
        url = url.set(drivername=_DRIVERS[url.drivername])
    except (ArgumentError, KeyError):
        raise ValueError("It is not a URL of SQLite or PostgreSQL.") from None
    if url.drivername == "sqlite" and (url.host or url.database in (None, "", ":memory:")):
        raise ValueError("It names no file.")
    return url


def sqlite_url(path: Path) -> str:
    return URL.create("sqlite", database=str(path.absolute())).render_as_string()


def engine_for(url: URL) -> Engine:
    # Parameters hold names and token keys, which must stay out of errors and so out of logs.
    shared = {"pool_size": CONNECTIONS, "hide_parameters": True}
    if url.drivername != "sqlite":
        url = url.update_query_dict({**_POSTGRESQL_DEFAULTS, **url.query})
        return create_engine(url, pool_pre_ping=True, **shared)
    # Without an isolation level, sqlite3 leaves it to `begin` to start transactions.
    arguments = {"isolation_level": None, "timeout": _LOCK_SECONDS}
    engine = create_engine(url, connect_args=arguments, **shared)
    event.listen(engine, "do_connect", lambda *_: _create_privately(Path(str(url.database))))
    event.listen(engine, "connect", _set_up_sqlite)
    return engine


def begin(connection: Connection, *, writes: bool) -> None:
    """A reader sees one snapshot. Writers take turns, so rows are committed in their order."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
    elif writes:
        connection.exec_driver_sql(
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
            f"SET LOCAL lock_timeout = '{_LOCK_SECONDS}s';"
            # A process that is frozen must not keep the lock.
            f"SET LOCAL idle_in_transaction_session_timeout = '{2 * _LOCK_SECONDS}s';"
            f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
        )
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")


def _create_privately(path: Path) -> None:
    # Closing any descriptor of the file would drop this process's locks on it, so none is opened
    # once the file is there.
    if not path.exists():
        path.touch(mode=0o600)


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    give_up_at = time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            # Readers then never wait for the writer.
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite does not wait when two processes change the mode at once.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up_at:
                raise
            time.sleep(0.01)
    # A game leaves Redis on the strength of a commit here.
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")
