"""Telling Redis which seats this process's listeners hold, for the webhooks' `connected`."""

import threading
import time
from collections import Counter, defaultdict, deque
from contextlib import suppress

from cardledger.service.store import keys
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.followers import LEASE_MS, Followers, Report, follower

# How long the client of a long poll that was answered has to ask again.
POLL_GAP_SECONDS = 2.0
_REPORT_EVERY_SECONDS = 0.1
_RENEW_EVERY_SECONDS = LEASE_MS / 1000 / 3


class Presence:
    """Reports from a thread of its own, so no request waits. Until it starts, it does nothing."""

    def __init__(self, followers: Followers) -> None:
        self._followers = followers
        self._is_started = False
        self._lock = threading.Lock()
        # By tag: how many listeners each follower has, and whose count has come or gone to 0.
        self._listeners: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._changed: defaultdict[str, set[str]] = defaultdict(set)
        # Long polls that have been answered, and when each stops counting.
        self._lingering: deque[tuple[float, str]] = deque()
        # Tags whose sets in Redis may be wrong, as after a failover.
        self._in_doubt: set[str] = set()
        self._renew_at = 0.0

    def start(self, stop: threading.Event) -> None:
        self._is_started = True
        threading.Thread(target=self._run, args=[stop], name="presence", daemon=True).start()

    def arrive(self, game_id: str, seat: int) -> None:
        if self._is_started:
            with self._lock:
                self._count(follower(game_id, seat), 1)

    def depart(self, game_id: str, seat: int, *, is_expected_back: bool) -> None:
        if not self._is_started:
            return
        with self._lock:
            if is_expected_back:
                gone_at = time.monotonic() + POLL_GAP_SECONDS
                self._lingering.append((gone_at, follower(game_id, seat)))
            else:
                self._count(follower(game_id, seat), -1)

    def doubt(self) -> None:
        """Redis may have lost writes, so report everything again."""
        with self._lock:
            self._in_doubt.update(self._listeners)

    def report(self) -> None:
        """Send what has changed, and renew the lease if that is due."""
        with self._lock:
            reports = self._take_reports(time.monotonic())
            expected = {tag: len(self._listeners[tag]) for tag in reports}
        held: dict[str, int | None] = {}
        with suppress(StorageUnavailable):
            held = self._followers.report(reports) if reports else {}
        with self._lock:
            self._in_doubt.update(tag for tag in reports if held.get(tag) != expected[tag])

    def _run(self, stop: threading.Event) -> None:
        while not stop.wait(_REPORT_EVERY_SECONDS):
            self.report()

    def _take_reports(self, now: float) -> dict[str, Report]:
        while self._lingering and self._lingering[0][0] <= now:
            self._count(self._lingering.popleft()[1], -1)
        reports = {}
        for tag, changed in self._changed.items():
            came = {it for it in changed if it in self._listeners[tag]}
            reports[tag] = Report(came, changed - came)
        self._changed.clear()
        # Whole sets wait for this too, so that a Redis that refuses them is not flooded.
        if now >= self._renew_at:
            self._renew_at = now + _RENEW_EVERY_SECONDS
            reports = {tag: Report(()) for tag, here in self._listeners.items() if here} | reports
            for tag in self._in_doubt:
                reports[tag] = Report(list(self._listeners[tag]), is_whole=True)
            self._in_doubt.clear()
        return reports

    def _count(self, who: str, step: int) -> None:
        tag = keys.tag_of(who)
        here = self._listeners[tag]
        before = here[who]
        here[who] += step
        if not here[who]:
            del here[who]
        if not (before and here[who]):
            self._changed[tag].add(who)
