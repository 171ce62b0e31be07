"""What workers count. It goes through Redis, because they may be on machines of their own."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from typing import get_args

from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from cardledger.service.metrics import SECONDS_BUCKETS
from cardledger.service.store.due import DueSet
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.store import Store
from cardledger.service.store.ticket_queues import WAIT_BUCKETS
from cardledger.service.store.tickets import Outcome

_COUNTERS = {
    "bot_moves": "Moves played by bots and timeouts.",
    "bot_fallbacks": "Times that a strategy failed and a random legal move was played.",
    "job_failures": "Turn jobs that failed for a reason other than Redis.",
    "webhook_deliveries": "Webhooks delivered.",
    "webhook_failures": "Attempts at a webhook that failed.",
    "webhooks_dropped": "Webhooks given up after a day of failures.",
    "games_archived": "Finished games stored in the database.",
}
_BACKLOG = {
    "waiting_games": "Games with a change that the database has yet to store.",
    "lag_seconds": "How long the oldest of those has waited.",
    "rejected_games": "Finished games that can't be archived, and so stay in Redis.",
}
_BOUNDS = (*map(str, SECONDS_BUCKETS), "+Inf")


class WorkerCounts:
    """One worker's counts since it last reported."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._counts: Counter[str] = Counter()

    def count(self, name: str, times: int = 1) -> None:
        self._counts[name] += times

    def thought_for(self, seconds: float) -> None:
        self.count(f"thinking:{_BOUNDS[bisect_left(SECONDS_BUCKETS, seconds)]}")
        self._counts["thinking_microseconds"] += round(seconds * 1e6)

    def report(self) -> None:
        if self._counts:
            # They are kept for the next report.
            with suppress(StorageUnavailable):
                self._store.counters.add_worker_counts(self._counts)
                self._counts.clear()


class SharedMetrics(Collector):
    """The metrics of the whole deployment, which every API instance reports alike."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        try:
            self._store.ping()
            families = [self._oldest_due(), self._clock_steps(), *self._worker_counts()]
            families += (*self._archive(), *self._tickets())
        except StorageUnavailable:
            families = []
        meaning = "Whether every Redis primary answered."
        yield GaugeMetricFamily("cardledger_redis_up", meaning, bool(families))
        yield from families

    def _oldest_due(self) -> Metric:
        store = self._store
        store.set_clock()
        now = store.clock.now()
        ages = GaugeMetricFamily(
            "cardledger_oldest_due_seconds",
            "How long the oldest unclaimed work has been due.",
            labels=["kind"],
        )

        def age(due: DueSet) -> int:
            return max((now - mark.due_at for mark in due.oldest(now, 1)), default=0)

        unattended = age(store.unattended)
        # Tables of bots may stand in a long line. They are late only if it stops, or passes one by.
        stalled = unattended - store.counters.unattended_wait()
        ages.add_metric(["turn"], max(age(store.turns), stalled) / 1000)
        ages.add_metric(["unattended"], unattended / 1000)
        ages.add_metric(["webhook"], age(store.webhooks) / 1000)
        ages.add_metric(["ticket"], age(store.tickets.due) / 1000)
        return ages

    def _archive(self) -> Iterator[Metric]:
        """All from Redis, so that a scrape never waits for the database."""
        backlog = self._store.archive_outbox.backlog(is_wanted=self._store.archive is not None)
        for (name, meaning), value in zip(_BACKLOG.items(), backlog, strict=True):
            yield GaugeMetricFamily(f"cardledger_archive_{name}", meaning, value)

    def _tickets(self) -> Iterator[Metric]:
        counts = self._store.tickets.counts()
        meaning = "Tickets that are searching for a game."
        yield GaugeMetricFamily("cardledger_searching_tickets", meaning, counts["searching"])
        ended = CounterMetricFamily("cardledger_tickets", "Searches ended.", labels=["outcome"])
        for outcome in get_args(Outcome):
            ended.add_metric([outcome], counts[outcome])
        yield ended
        bounds = (*map(str, WAIT_BUCKETS), "+Inf")
        so_far = accumulate(counts[f"waited:{bucket}"] for bucket in range(len(bounds)))
        yield HistogramMetricFamily(
            "cardledger_ticket_wait_seconds",
            "Time from taking a ticket to its game.",
            list(zip(bounds, so_far, strict=True)),
            counts["waited_ms"] / 1000,
        )

    def _clock_steps(self) -> Metric:
        # Tags that share a server see the same steps.
        uptimes = self._store.uptimes
        servers = map(uptimes.read, uptimes.tags_by_server())
        steps = sum(max(uptime.sweeper.steps for uptime in server) for server in servers)
        return CounterMetricFamily("cardledger_clock_steps", "Steps of Redis's clock.", steps)

    def _worker_counts(self) -> Iterator[Metric]:
        worker_counts = Counter(self._store.counters.worker_counts())
        for name, meaning in _COUNTERS.items():
            yield CounterMetricFamily(f"cardledger_{name}", meaning, worker_counts[name])
        buckets, so_far = [], 0
        for bound in _BOUNDS:
            so_far += worker_counts[f"thinking:{bound}"]
            buckets.append((bound, so_far))
        yield HistogramMetricFamily(
            "cardledger_bot_thinking_seconds",
            "Time that a bot took to choose a move.",
            buckets,
            worker_counts["thinking_microseconds"] / 1e6,
        )
