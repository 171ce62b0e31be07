"""The archiver: it stores finished games in SQL, and then takes the old ones out of Redis.

Each step can be repeated, or run by two processes at once. The lease only saves wasted work.
"""

import logging
import math
import os
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain

from redis import ResponseError

from cardledger.service import logs
from cardledger.service.application import endings
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.lost_time import allowing_for_jumps
from cardledger.service.application.reconciling import note_departed, queue_unarchived
from cardledger.service.application.schedule import Lifetimes
from cardledger.service.application.sealing import seal_all
from cardledger.service.application.shared_metrics import WorkerCounts
from cardledger.service.history.sql_archive import SqlArchive
from cardledger.service.history.syncing import Synced, sync
from cardledger.service.store.archive_outbox import Item
from cardledger.service.store.errors import DatabaseUnavailable, StorageUnavailable, WrongDatabase
from cardledger.service.store.store import Store

log = logging.getLogger("cardledger.archiver")

BATCH = 100
_IDLE_PAUSE = 0.25
_PAUSE_AFTER_FAILURE = 1.0
_COMPLAIN_EVERY = 10.0
_CHORES_EVERY = 1.0
_LEASE_MS = 5000
_RECONCILE_EVERY = 6 * 60 * 60


class Archiver:
    def __init__(
        self,
        store: Store,
        leave_after_seconds: float | None = None,
        lifetimes: Lifetimes | None = None,
    ) -> None:
        if not isinstance(store.archive, SqlArchive):
            raise ValueError("The archiver's store needs an archive.")
        self._store, self._archive, self._outbox = store, store.archive, store.archive_outbox
        self._leave_after_seconds = leave_after_seconds
        self._commands = CommandHandler(store, lifetimes or Lifetimes())
        self._counts = WorkerCounts(store)
        self._process = os.urandom(8).hex()
        # Those whose outbox is for this database, on servers that answer.
        self._tags: list[str] = []
        self._reconciling: Iterator[None] | None = None
        self._reconcile_at = self._chores_at = self._complain_at = -math.inf
        self._candidate, self._leads = "", False

    def run(self, stop: threading.Event) -> None:
        pause = 0.0
        while not stop.wait(pause):
            try:
                pause = 0.0 if self.step() else _IDLE_PAUSE
            except StorageUnavailable as error:
                culprit = "its database" if isinstance(error, DatabaseUnavailable) else "Redis"
                self._complain(f"The archiver is waiting for {culprit}: {error}")
                pause, self._chores_at = _PAUSE_AFTER_FAILURE, -math.inf
                # Either store may come back having lost its latest writes.
                self._reconcile_at = -math.inf
        self._resign()

    def step(self) -> bool:
        """Do a little of each kind of work, and say whether more is waiting."""
        if time.monotonic() >= self._chores_at:
            self._chores_at = time.monotonic() + _CHORES_EVERY
            if self._lead():
                self.attach()
                self._store_batch()
                if self._leave(wait=True) | self._tidy():
                    self._chores_at = -math.inf
        if not self._leads:
            return False
        # New games come before those that an older version left.
        is_busy = self._store_batch() >= BATCH or self._reconcile()
        self._counts.report()
        return is_busy or self._chores_at == -math.inf

    def catch_up(self) -> None:
        """Do all that is due now, whether or not another archiver is at work."""
        self.attach()
        self._reconcile_at = -math.inf
        while self._store_batch() or self._reconcile() or self._tidy() or self._leave(wait=False):
            pass
        self._counts.report()

    def attach(self, *, force: bool = False) -> None:
        """Open the outboxes. Raises WrongDatabase, unless `force` gives up the games of another."""
        try:
            if not force:
                self._store.departures.require_own_archive()
            self._open_outboxes(force=force)
        except WrongDatabase:
            self._tags = []
            # Or it would keep out an archiver that has the right database.
            self._resign()
            raise

    def close(self) -> None:
        self._archive.database.close()

    def _open_outboxes(self, *, force: bool) -> None:
        name, answers = self._archive.name(), {}
        for tag in self._store.tags:
            try:
                answers[tag] = self._outbox.attach(tag, name, force=force)
            except StorageUnavailable as error:
                # One primary of a cluster must not hold up the others.
                self._complain(f"The archiver is waiting for Redis: {error}")
        if "refused" in answers.values():
            raise WrongDatabase
        if "new" in answers.values():
            self._store.departures.set_noted(0)
        if "new" in answers.values() or answers.keys() - set(self._tags):
            self._reconciling, self._reconcile_at = None, -math.inf
        self._tags = list(answers)

    def _lead(self) -> bool:
        led, self._leads = self._leads, False
        name = self._archive.name()
        self._candidate = f"{name} {self._process}"
        holder = self._outbox.lead(self._candidate, _LEASE_MS)
        if not holder.startswith(name):
            self._complain("Another archiver is at work on this Redis, with another database.")
        self._leads = holder == self._candidate
        if self._leads and not led:
            self._reconcile_at = -math.inf
        return self._leads

    def _resign(self) -> None:
        if self._leads:
            self._leads = False
            with suppress(StorageUnavailable):
                self._outbox.lead(self._candidate, 0)

    def _store_batch(self) -> int:
        items = self._outbox.oldest(BATCH, self._tags)
        if items:
            game_ids = list(dict.fromkeys(item.game_id for item in items))
            seal_all(self._store, game_ids)
            self._settle(items, self._sync(game_ids))
        return len(items)

    def _settle(self, items: Sequence[Item], synced: Synced) -> None:
        done = [item for item in items if item.game_id not in synced.overtaken]
        self._outbox.settle(done, synced.rejected)
        _report(synced)

    def _sync(self, game_ids: Sequence[str], *, leaving: bool = False) -> Synced:
        """Whatever is wrong with one game, it holds up no other."""
        try:
            synced = sync(self._archive.database, self._outbox, game_ids, leaving=leaving)
        except Exception as error:
            if _is_outage(error):
                raise
            if len(game_ids) == 1:
                return Synced(rejected={game_ids[0]: f"{type(error).__name__}: {error}"})
            synced = Synced()
            for one in (self._sync([game_id], leaving=leaving) for game_id in game_ids):
                synced.safe |= one.safe
                synced.rejected |= one.rejected
                synced.overtaken += one.overtaken
            return synced
        if synced.added:
            self._counts.count("games_archived", synced.added)
        return synced

    def _leave(self, *, wait: bool) -> bool:
        """The archive is checked again first, since it may have been restored from a backup."""
        if self._leave_after_seconds is None:
            return False
        self._store.set_clock()
        ended_by = self._store.clock.now() - round(self._leave_after_seconds * 1000)
        each = max(BATCH // len(self._store.tags), 16)
        pages = [self._outbox.ready_to_leave(tag, ended_by, each, wait=wait) for tag in self._tags]
        if not (game_ids := list(chain.from_iterable(pages))):
            return False
        synced = self._sync(game_ids, leaving=True)
        if synced.rejected:
            self._outbox.reject(list(synced.rejected))
            _report(synced)
        left = self._store.mover.take_out(synced.safe)
        return left > 0 and any(len(page) == each for page in pages)

    def _tidy(self) -> bool:
        """Retention, and finding games that only the archive has. Says whether more is waiting."""
        is_noting = note_departed(self._store, self._archive)
        commands = allowing_for_jumps(self._commands)
        return endings.delete_expired_games(commands) > 0 or is_noting

    def _reconcile(self) -> bool:
        if self._reconciling is None:
            if time.monotonic() < self._reconcile_at:
                return False
            self._reconcile_at = time.monotonic() + _RECONCILE_EVERY
            self._reconciling = chain(
                self._retry_deletes(), queue_unarchived(self._store, self._archive, self._tags)
            )
        steps, self._reconciling = self._reconciling, None
        for _ in steps:
            self._reconciling = steps
            return True
        return False

    def _retry_deletes(self) -> Iterator[None]:
        for item in self._outbox.set_aside(sys.maxsize, self._tags):
            self._settle([item], self._sync([item.game_id]))
            yield

    def _complain(self, message: str) -> None:
        if time.monotonic() >= self._complain_at:
            self._complain_at = time.monotonic() + _COMPLAIN_EVERY
            log.warning("%s", message)


def _report(synced: Synced) -> None:
    for game_id, why in synced.rejected.items():
        fields = {"game_id": game_id, "reason": why}
        logs.write(log, logging.ERROR, "A game can't be archived, and stays in Redis", fields)


def _is_outage(error: Exception) -> bool:
    cause = error.__cause__
    is_damage = isinstance(cause, ResponseError) and "WRONGTYPE" in str(cause)
    return isinstance(error, StorageUnavailable) and not is_damage
