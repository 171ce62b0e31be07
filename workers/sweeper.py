"""Turning due work into jobs: delays, deadlines, and whatever a dead process dropped."""

import logging
import threading
import time
from itertools import cycle

from cardledger.service.application import endings
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.heartbeats import ClockWatch
from cardledger.service.application.lost_time import allowing_for_jumps
from cardledger.service.application.recheck import MarkRecheck
from cardledger.service.application.schedule import ON_TIME_MS, TURN_LEASE_MS
from cardledger.service.store import keys
from cardledger.service.store.due import DueSet, Mark
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.ticket_queues import LEASE_MS
from cardledger.workers.queues import BACKGROUND, HINTS, SWEPT, TURNS, Queues

log = logging.getLogger("workers.sweeper")

_IDLE_PAUSE = 0.05
_BUSY_PAUSE = 0.01
_CHORES_EVERY = 1.0
_COMPLAIN_EVERY = 10.0
# Work that waits longer in a queue than its lease is claimed twice.
_LONGEST_QUEUE = 16
# A person may have to wait for all of these.
_BACKGROUND_QUEUE = 2
# However busy people keep the workers, the rest still gets done.
_BACKGROUND_AT_LEAST_EVERY = 0.25
# Once no background work has been in sight for a while, it is looked for only this often.
_QUIET_AFTER = 1.0
_QUIET_EVERY_MS = 250
_TICKETS_A_JOB = 16
_TICKETS_EVERY = 0.25


class Sweeper:
    """Any number may run at once, because each piece of work is claimed with a lease."""

    def __init__(self, commands: CommandHandler, queues: Queues) -> None:
        self._commands = commands
        self._store = commands.store
        self._queues = queues
        self._recheck = MarkRecheck(commands)
        self.clock_watch = ClockWatch(commands.store, self._recheck.request)
        self._chores_at = self._background_at = self._tickets_at = 0.0
        self._quiet_from = time.monotonic() + _QUIET_AFTER
        self._next_quiet_look = 0.0
        # Beside a backlog of people's turns, tables of bots get one job in eight.
        self._is_bots_turn = cycle([False] * 7 + [True])
        self._unattended_wait: int | None = None
        # Their work stays the oldest, and would keep the sweeper from a cluster's other primaries.
        self._refusing_tags: set[str] = set()

    def run(self, stop: threading.Event) -> None:
        self.clock_watch.start(stop)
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
        found = self._sweep_on_time()
        if not self._quiet_from <= time.monotonic() < self._next_quiet_look:
            found |= self._sweep_background()
        if time.monotonic() >= self._tickets_at:
            found |= self._sweep_tickets()
        if time.monotonic() >= self._chores_at:
            self._do_chores()
        if rechecked := self._recheck.step():
            # It may have made work late.
            self._next_quiet_look = 0.0
        return rechecked or found

    def _sweep_on_time(self) -> bool:
        """People's turns that have just fallen due. The newest go first, to pass any backlog."""
        now, turns = self._store.clock.now(), self._store.turns
        marks = turns.newest(now, now - ON_TIME_MS, _LONGEST_QUEUE, self._refusing_tags)
        claimed = marks[: self._room_in(SWEPT)] if marks else []
        for mark in reversed(claimed):
            self._send_turn(turns, mark, SWEPT)
        return bool(claimed)

    def _sweep_background(self) -> bool:
        """People's turns that are late already, and tables of bots. Each is taken oldest first."""
        store, now = self._store, self._store.clock.now()
        late = store.turns.oldest(now - ON_TIME_MS, _BACKGROUND_QUEUE, self._refusing_tags)
        # It looks ahead, so that a bot's delay never ends between two quiet looks.
        soon = store.unattended.oldest(
            now + _QUIET_EVERY_MS, _BACKGROUND_QUEUE, self._refusing_tags
        )
        self._next_quiet_look = time.monotonic() + _QUIET_EVERY_MS / 1000
        if late or soon:
            self._quiet_from = time.monotonic() + _QUIET_AFTER
        unattended = [mark for mark in soon if mark.due_at <= now]
        if not (late or unattended):
            return False
        for _ in range(self._room_in_background()):
            if unattended and (not late or next(self._is_bots_turn)):
                mark = unattended.pop(0)
                if self._send_turn(store.unattended, mark, BACKGROUND):
                    self._unattended_wait = now - mark.due_at
            elif late:
                self._send_turn(store.turns, late.pop(0), BACKGROUND)
            self._background_at = time.monotonic() + _BACKGROUND_AT_LEAST_EVERY
        return True

    def _sweep_tickets(self) -> bool:
        """Quick match's tickets, a few to a job. They leave half of the queue to turns."""
        due, now = self._store.tickets.due, self._store.clock.now()
        marks = due.oldest(now, _TICKETS_A_JOB, self._refusing_tags)
        if len(marks) < _TICKETS_A_JOB:
            self._tickets_at = time.monotonic() + _TICKETS_EVERY
        if not (marks and self._room_in(SWEPT, _LONGEST_QUEUE // 2)):
            return False
        if won := [it.member for it in marks if self._claim(due, it.member, now, now + LEASE_MS)]:
            self._queues.enqueue(SWEPT, "look_at_tickets", *won)
        return True

    def _room_in_background(self) -> int:
        room = self._room_in(BACKGROUND, _BACKGROUND_QUEUE)
        if room and any(map(self._queues.length, (SWEPT, TURNS, HINTS))):
            return int(time.monotonic() >= self._background_at)
        return room

    def _send_turn(self, due: DueSet, mark: Mark, queue: str) -> bool:
        now = self._store.clock.now()
        if won := self._claim(due, mark.member, now, now + TURN_LEASE_MS):
            self._queues.enqueue(queue, "play_turn", mark.member)
        return won

    def _do_chores(self) -> None:
        self._chores_at = time.monotonic() + _CHORES_EVERY
        self._refusing_tags.clear()
        self._store.set_clock()
        if endings.expired_games(allowing_for_jumps(self._commands)) and self._room_in(SWEPT):
            self._queues.enqueue(SWEPT, "delete_expired_games")
        if (wait := self._unattended_wait) is not None:
            self._unattended_wait = None
            self._store.counters.note_unattended_wait(wait)

    def _claim(self, due: DueSet, member: str, now: int, lease_ends: int) -> bool:
        try:
            return due.claim(member, now, lease_ends)
        except StorageUnavailable:
            self._refusing_tags.add(keys.tag_of(member))
            raise

    def _room_in(self, queue: str, longest: int = _LONGEST_QUEUE) -> int:
        return max(0, longest - self._queues.length(queue))
