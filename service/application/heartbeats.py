"""Heartbeats, left in Redis each second. Their gaps show outages and steps of its clock."""

import logging
import queue
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress

from cardledger.domain.match.hosting import SHORTEST_RETURN_MS
from cardledger.service.application.schedule import CLOCK_SLACK_MS, DAY_MS
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.store import Store
from cardledger.service.store.uptime import HEARTBEATS_CHANNEL, Heartbeat, Span, Uptime

log = logging.getLogger("service.application.heartbeats")

_EVERY_SECONDS = 1.0
# A newer beat is left alone, so that more processes don't make more writes.
_NEW_ENOUGH_MS = 400
_MOST_GAPS = 64
# If no sweeper ran, a jump looks like time passing. One this long is not taken on trust.
_LONGEST_SLEEP_MS = 7 * DAY_MS


class _HeartbeatWriter(ABC):
    def __init__(self, store: Store) -> None:
        self._store = store

    def start(self, stop: threading.Event) -> None:
        _in_background(self._run, stop)

    def beat(self) -> None:
        """Once, on every server that takes it."""
        for tags in self._store.uptimes.tags_by_server():
            self._beat_on(tags)

    def _run(self, stop: threading.Event) -> None:
        # A thread for each server, or one that hangs would look like an outage of the others.
        threads: dict[tuple[str, ...], threading.Thread] = {}
        while not stop.is_set():
            threads = {tags: thread for tags, thread in threads.items() if thread.is_alive()}
            with suppress(StorageUnavailable):
                for tags in set(self._store.uptimes.tags_by_server()) - threads.keys():
                    threads[tags] = _in_background(self._beat_on, tags)
            stop.wait(_EVERY_SECONDS)

    def _beat_on(self, tags: Sequence[str]) -> None:
        with suppress(StorageUnavailable):
            self._renew(tags)

    @abstractmethod
    def _renew(self, tags: Sequence[str]) -> None:
        """Read the beats of one server's tags, and replace those that are old."""


class WebHeartbeat(_HeartbeatWriter):
    """Says that moves can be played, and notes the outage if they could not."""

    def __init__(self, store: Store, *, notes_outages: bool = True) -> None:
        """Make it before the store's notices start."""
        super().__init__(store)
        self._notes_outages = notes_outages
        # Answered in another thread, since a write would hold up the notices of moves.
        # The class is looked up now, because gevent may have replaced it since the import.
        self._asked: queue.SimpleQueue[str] = queue.SimpleQueue()
        store.notices.on(HEARTBEATS_CHANNEL, self._asked.put)

    def start(self, stop: threading.Event) -> None:
        super().start(stop)
        _in_background(self._answer_requests, stop)

    def _answer_requests(self, stop: threading.Event) -> None:
        while not stop.is_set():
            with suppress(queue.Empty, StorageUnavailable):
                requests = {self._asked.get(timeout=_EVERY_SECONDS)}
                requests.update(self._asked.get() for _ in range(self._asked.qsize()))
                for request in requests:
                    self._answer(request)

    def _answer(self, request: str) -> None:
        tag, _, due_at = request.partition(" ")
        if tag not in self._store.tags or not due_at.isdecimal():
            return
        uptime = self._store.uptimes.of(tag)
        # Another process may have answered already.
        if uptime.web.at is None or uptime.web.at < int(due_at):
            self._store.uptimes.replace("web", [(uptime, self._next(uptime.web, uptime.now))])

    def _renew(self, tags: Sequence[str]) -> None:
        uptimes = self._store.uptimes
        old = [uptime for uptime in uptimes.read(tags) if _is_old(uptime.web, uptime.now)]
        uptimes.replace("web", [(uptime, self._next(uptime.web, uptime.now)) for uptime in old])

    def _next(self, beat: Heartbeat, now: int) -> Heartbeat:
        lost = self._notes_outages and _age(beat, now) > SHORTEST_RETURN_MS
        return _renewed(beat, now, lost=lost)


class ClockWatch(_HeartbeatWriter):
    """The sweeper's beat. It tells a step from time passing by this machine's monotonic clock."""

    def __init__(self, store: Store, on_change: Callable[[str], None]) -> None:
        """`on_change` is given each tag that has had an outage or a step, and each at first."""
        super().__init__(store)
        self._on_change = on_change
        # For each tag, the most that Redis's clock was ahead of the monotonic one at the last look.
        self._leads: dict[str, int] = {}
        self._known: dict[str, object] = {}

    def _renew(self, tags: Sequence[str]) -> None:
        asked_at = _monotonic_ms()
        uptimes = self._store.uptimes.read(tags)
        least_lead = uptimes[0].now - _monotonic_ms()
        changes = [
            (uptime, self._next(uptime, least_lead - self._leads.get(uptime.tag, least_lead)))
            for uptime in uptimes
            if _is_old(uptime.sweeper, uptime.now)
        ]
        written = self._store.uptimes.replace("sweeper", changes)
        # Only now, so that a step which could not be written is seen again.
        self._leads |= dict.fromkeys(tags, uptimes[0].now - asked_at)
        stepped = [
            old
            for (old, new), won in zip(changes, written, strict=True)
            if won and new.steps > old.sweeper.steps
        ]
        for uptime in uptimes:
            news = (uptime.web.gaps, uptime.sweeper.steps + (uptime in stepped))
            if self._known.get(uptime.tag) != news:
                self._known[uptime.tag] = news
                self._on_change(uptime.tag)
        self._after_steps(stepped)

    def _next(self, uptime: Uptime, gained_ms: int) -> Heartbeat:
        beat, age = uptime.sweeper, _age(uptime.sweeper, uptime.now)
        # The beat's age shows whether another sweeper has noted this jump already.
        jumped = age > _LONGEST_SLEEP_MS or min(age, gained_ms) > 2 * CLOCK_SLACK_MS
        stepped = jumped or age < -CLOCK_SLACK_MS
        return _renewed(beat, uptime.now, lost=jumped)._replace(steps=beat.steps + stepped)

    def _after_steps(self, stepped: Sequence[Uptime]) -> None:
        steps = {uptime: _age(uptime.sweeper, uptime.now) for uptime in stepped}
        if steps:
            log.warning("Redis's clock has stepped by about %+d s", min(steps.values()) // 1000)
        for uptime, step in steps.items():
            if step < 0:
                for due in (self._store.webhooks, self._store.tickets.due):
                    due.shift(uptime.tag, uptime.now, step)


def ask_for_heartbeat(store: Store, tag: str, due_at: int) -> None:
    """Have a web process, if one is up, leave a beat now unless there is one from `due_at` on."""
    store.notices.publish(HEARTBEATS_CHANNEL, f"{tag} {due_at}")


def _in_background(action: Callable[..., None], argument: object) -> threading.Thread:
    thread = threading.Thread(target=action, args=[argument], name="heartbeat", daemon=True)
    thread.start()
    return thread


def _monotonic_ms() -> int:
    return round(time.monotonic() * 1000)


def _age(beat: Heartbeat, now: int) -> int:
    return 0 if beat.at is None else now - beat.at


def _is_old(beat: Heartbeat, now: int) -> bool:
    return beat.at is None or abs(now - beat.at) >= _NEW_ENOUGH_MS


def _renewed(beat: Heartbeat, now: int, *, lost: bool) -> Heartbeat:
    # After a step back, time that was lost is to come again, and then it won't be.
    gaps = [Span(start, min(end, now)) for start, end in beat.gaps if start < now]
    if lost and beat.at is not None:
        gaps.append(Span(beat.at, now))
    if len(gaps) > _MOST_GAPS:
        gaps.remove(min(gaps[: _MOST_GAPS // 2], key=lambda gap: gap.end - gap.start))
    return Heartbeat(now, tuple(gaps), beat.steps)
