"""Reaching a deployment's games for one command, whether or not its server is running."""

import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

import click

from cardledger import wiring
from cardledger.service.history.database import Database
from cardledger.service.history.sql_archive import SqlArchive
from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import (
    DatabaseNeeded,
    DatabaseUnavailable,
    SigningKeyNeeded,
    StorageUnavailable,
    WrongDatabase,
)
from cardledger.service.store.store import Store
from cardledger.serving import private_redis
from cardledger.serving.redis_checks import require_no_restore
from cardledger.serving.supervisor import Stopped, Supervisor
from cardledger.settings import BadSetting, Settings, variable, with_flags

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

redis_url_option = click.option("--redis-url", metavar="URL", help="The Redis of the games.")
data_dir_option = click.option(
    "--data-dir", metavar="DIR", help="Or the folder in which `serve` keeps them."
)
database_url_option = click.option(
    "--database-url", metavar="URL", help="The archive's database, if not the data folder's own."
)


class Stores(NamedTuple):
    store: Store
    # None where the deployment has none.
    database: Database | None


@contextmanager
def opened_store(redis_url: str | None, data_dir: str | None, *, create: bool) -> Iterator[Store]:
    with opened_stores(redis_url, data_dir, None, create=create) as stores:
        yield stores.store


@contextmanager
def opened_stores(
    redis_url: str | None,
    data_dir: str | None,
    database_url: str | None,
    *,
    create: bool,
    to_restore: bool = False,
) -> Iterator[Stores]:
    """With `create`, a data folder need not hold any games yet."""
    settings = _settings(redis_url, data_dir, database_url)
    with ExitStack() as stack:
        stack.enter_context(_interruptible())
        url = settings.redis_url or _url_of_folder(stack, settings.data_dir, create=create)
        database = stack.enter_context(_database_of(settings, create=create))
        backend = Backend.at(url)
        # The servers' count of tags, which this command's environment may not have.
        tags = int(backend.call("GET", keys.TAG_COUNT) or settings.tags)
        archive = SqlArchive(database) if database else None
        store = Store(
            backend,
            tags=tags,
            cache_size=1,
            min_replicas=settings.min_replicas,
            archive=archive,
            signing_key=settings.signing_key,
        )
        store.set_clock()
        if not to_restore:
            require_no_restore(backend)
        if store.departures.have_begun():
            _require_own_archive(store, archive)
        yield Stores(store, database)


@contextmanager
def opened_database(database_url: str | None, data_dir: str | None) -> Iterator[Database]:
    settings = _settings(None, data_dir, database_url)
    with _interruptible(), _database_of(settings, create=False) as database:
        if database is None:
            raise BadSetting("There is no archive here. Pass --database-url or --data-dir.")
        yield database


def _require_own_archive(store: Store, archive: SqlArchive | None) -> None:
    """With another, an export or a backup would lack games and not know it."""
    if archive is None:
        raise DatabaseNeeded
    try:
        store.departures.require_own_archive()
    except WrongDatabase:
        raise BadSetting(
            "Games have left this Redis for another database. Pass its --database-url."
        ) from None


def _settings(redis_url: str | None, data_dir: str | None, database_url: str | None) -> Settings:
    if redis_url is not None and data_dir is not None:
        raise click.UsageError("Give --redis-url or --data-dir, not both.")
    if "" in (redis_url, data_dir, database_url):
        # Most likely an unset shell variable, which must not lead to the default folder.
        raise click.UsageError("--redis-url, --database-url and --data-dir can't be empty.")
    if data_dir and os.environ.get(variable("redis_url"), "").strip():
        # A folder on the command line outranks a URL in the environment, and so its database.
        redis_url, database_url = "", database_url or ""
    flags = {"redis_url": redis_url, "data_dir": data_dir, "database_url": database_url}
    return Settings.read(with_flags(os.environ, **flags))


@contextmanager
def _database_of(settings: Settings, *, create: bool) -> Iterator[Database | None]:
    """It also puts a failure of either store into words."""
    url = settings.database_in_use
    database = wiring.database(url, patience=None) if url else None
    if database and not create and _is_missing_file(database):
        if settings.database_url:
            raise BadSetting(f"There is no database at {database.url.database}.")
        # No server that keeps an archive has run on this folder yet.
        database = None
    try:
        yield database
    except DatabaseNeeded:
        raise BadSetting(
            "Games have left this Redis for a database. Pass --database-url."
        ) from None
    except SigningKeyNeeded as refusal:
        raise BadSetting(refusal.detail) from None
    except DatabaseUnavailable as error:
        raise BadSetting(f"The database can't be used: {error}") from None
    except StorageUnavailable as error:
        raise BadSetting(f"Redis can't be used: {error}") from None
    finally:
        if database:
            database.close()


def _is_missing_file(database: Database) -> bool:
    return database.url.drivername == "sqlite" and not Path(str(database.url.database)).exists()


def _url_of_folder(stack: ExitStack, data_dir: Path, *, create: bool) -> str:
    if not create and not any(data_dir.glob("appendonly*")):
        raise BadSetting(f"No games are kept in {data_dir}. Pass --data-dir or --redis-url.")
    url = private_redis.private_url(data_dir)
    if private_redis.answers(url):
        return url
    program = private_redis.redis_program()
    if program is None:
        raise BadSetting(f"To open {data_dir}, redis-server or valkey-server must be on PATH.")
    try:
        url = private_redis.start_durable(stack.enter_context(Supervisor()), program, data_dir)
    except Stopped:
        raise KeyboardInterrupt from None
    # The supervisor has taken the signals over, but heeds them only while it is waited on.
    stack.enter_context(_interruptible())
    return url


@contextmanager
def _interruptible() -> Iterator[None]:
    """Each signal to stop acts as Ctrl-C, so that files and children are tidied away."""
    heeded = [number for number in _STOP_SIGNALS if signal.getsignal(number) != signal.SIG_IGN]
    earlier = {number: signal.signal(number, signal.default_int_handler) for number in heeded}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
