"""Turning due work into jobs: delays, deadlines, webhooks, and whatever a dead process dropped."""

import logging
import threading
import time
from collections.abc import Callable

from service.application import endings
from service.application.keeper import Keeper
from service.application.schedule import TURN_LEASE_MS
from service.store import keys
from service.store.due import DueSet
from service.store.errors import StorageUnavailable
from workers import courier
from workers.queues import SWEPT, WEBHOOKS, Queues

log = logging.getLogger(__name__)

_IDLE_PAUSE = 0.05
_BUSY_PAUSE = 0.01
_CHORES_EVERY = 1.0
_COMPLAIN_EVERY = 10.0
# Work that waits longer in a queue than its lease is claimed twice.
_LONGEST_QUEUE = 16


class Sweeper:
    """Any number may run at once, because each piece of work is claimed with a lease."""

    def __init__(self, keeper: Keeper, queues: Queues) -> None:
        self._keeper = keeper
        self._store = keeper.store
        self._queues = queues
        self._chores_at = 0.0
        # Their work stays the oldest, and would keep the sweeper from a cluster's other primaries.
        self._refusing_tags: set[str] = set()

    def run(self, stop: threading.Event) -> None:
        pause = complain_at = 0.0
        while not stop.wait(pause):
            try:
                pause = _BUSY_PAUSE if self.sweep() else _IDLE_PAUSE
            except StorageUnavailable as error:
                if time.monotonic() >= complain_at:
                    complain_at = time.monotonic() + _COMPLAIN_EVERY
                    log.warning("The sweeper is waiting for Redis: %s", error)
                pause = _IDLE_PAUSE

    def sweep(self) -> bool:
        """Enqueue what is due, and say whether there was any."""
        found = self._sweep(
            self._store.turns,
            SWEPT,
            TURN_LEASE_MS,
            lambda game_id, _lease_ends: self._queues.enqueue(SWEPT, "play_turn", game_id),
        )
        if self._keeper.webhooks:
            found |= self._sweep(
                self._store.webhooks,
                WEBHOOKS,
                courier.LEASE_MS,
                lambda *mark: self._queues.enqueue(WEBHOOKS, "deliver_webhook", *mark),
            )
        if time.monotonic() >= self._chores_at:
            self._chores_at = time.monotonic() + _CHORES_EVERY
            self._refusing_tags.clear()
            self._store.set_clock()
            if endings.expired_games(self._keeper) and self._room_in(SWEPT):
                self._queues.enqueue(SWEPT, "delete_expired_games")
        return found

    def _sweep(
        self, due: DueSet, queue: str, lease_ms: int, enqueue: Callable[[str, int], None]
    ) -> bool:
        now = self._store.clock.now()
        marks = due.oldest(now, _LONGEST_QUEUE, self._refusing_tags)
        claimed = marks[: self._room_in(queue)] if marks else []
        for mark in claimed:
            if self._claim(due, mark.member, now, now + lease_ms):
                enqueue(mark.member, now + lease_ms)
        return bool(claimed)

    def _claim(self, due: DueSet, member: str, now: int, lease_ends: int) -> bool:
        try:
            return due.claim(member, now, lease_ends)
        except StorageUnavailable:
            self._refusing_tags.add(keys.tag_of(member))
            raise

    def _room_in(self, queue: str) -> int:
        return max(0, _LONGEST_QUEUE - self._queues.length(queue))
