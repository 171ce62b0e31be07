"""The order in which the two stores are copied, which is what keeps every game."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tqdm import tqdm

from cardledger.audit.deployment import Stores
from cardledger.backups import rows
from cardledger.backups.file import Backup, new_backup
from cardledger.backups.redis_in import RedisRestore
from cardledger.backups.redis_out import RedisCopy
from cardledger.domain.notation import counted
from cardledger.domain.times import format_time
from cardledger.service.application.reconciling import note_departed
from cardledger.service.history.sql_archive import SqlArchive
from cardledger.service.store.errors import DatabaseNeeded
from cardledger.settings import BadSetting

T = TypeVar("T")


class Copied(NamedTuple):
    in_redis: int
    # None if there is no database.
    in_database: int | None
    damaged: Sequence[str] = ()

    def __str__(self) -> str:
        archived = "" if self.in_database is None else f" and {self.in_database:,} in the database"
        return f"{counted(self.in_redis, 'game')} in Redis{archived}"


def back_up(stores: Stores, path: Path) -> Copied:
    """Redis comes first: a game leaves it only once it is in the database, so none is missed.

    A game may then be further on in the database's copy than in Redis's, and is copied again.
    """
    store, database = stores
    facts = None
    with new_backup(path, made_at=format_time(store.clock.now())) as write:
        redis = RedisCopy(store.backend, store.tags)
        for item in redis.outboxes():
            write(item)
        for game_id in _watched(redis.find_games(), "Redis"):
            for item in redis.game(game_id):
                write(item)
        if database:
            store.departures.require_own_archive()
            with database.transaction(writes=False) as snapshot:
                facts = rows.facts_of(snapshot)
                write({"item": "database", **facts})
                in_both = set(filter(redis.has_copied, rows.game_ids(snapshot)))
                with _bar("database", facts["games"]) as progress:
                    for item in rows.table_items(database, snapshot):
                        write(item)
                        progress.update(len(item["rows"]) * (item["table"] == "game_logs"))
            for item in redis.again_if_changed(in_both):
                write(item)
        elif store.departures.have_begun():
            raise DatabaseNeeded
        for item in redis.other_keys():
            write(item)
    return Copied(redis.games, facts["games"] if facts else None, sorted(redis.damaged))


def restore(stores: Stores, backup: Backup) -> Copied:
    """Both stores are found empty before either is written to."""
    store, database = stores
    redis, facts = RedisRestore(store.backend, backup), next(backup.items("database"), None)
    if facts and not database:
        raise BadSetting("The backup holds a database. Pass --database-url for it to go to.")
    found = database.read(rows.facts_of) if database else {"games": 0}
    # The run before may have been stopped between the database's commit and its own end.
    is_loaded = facts and redis.is_resumed and all(found[it] == facts[it] for it in found)
    if found["games"] and not is_loaded:
        raise BadSetting("The database has games already. Restore into an empty one.")
    redis.begin()
    for _ in _watched(redis.write_games(), "Redis", redis.games):
        pass
    redis.write_other_keys()
    if database and facts and not is_loaded:
        with (
            database.transaction(writes=True) as live,
            _bar("database", facts["games"]) as progress,
        ):
            for games in rows.restore_rows(database, live, backup, facts["revision"]):
                progress.update(games)
    if isinstance(store.archive, SqlArchive):
        # So that the games which only the database has can be found from the first request on.
        store.departures.set_noted(0)
        while note_departed(store, store.archive):
            pass
    redis.end()
    return Copied(redis.games, facts["games"] if facts else None)


def _watched(items: Iterable[T], store: str, total: int | None = None) -> Iterable[T]:
    return _bar(store, total, items)


def _bar(store: str, total: int | None, items: Any = None) -> "tqdm[Any]":
    watched = sys.stderr and sys.stderr.isatty()
    return tqdm(items, store, total, leave=False, unit=" games", disable=not watched)
