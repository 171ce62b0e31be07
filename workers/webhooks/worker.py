"""The process that delivers webhooks, many at once."""

import logging
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue

from cardledger.service import logs
from cardledger.service.application.shared_metrics import WorkerCounts
from cardledger.service.store.due import Mark
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.outbox import WebhookOutbox
from cardledger.service.store.store import Store
from cardledger.workers.webhooks.client import WebhookClient
from cardledger.workers.webhooks.selection import Selector
from cardledger.workers.webhooks.sender import WebhookSender, lease_ms
from cardledger.workers.webhooks.signing import Signer

log = logging.getLogger("workers.webhooks.worker")

_IDLE_PAUSE, _BUSY_PAUSE = 0.05, 0.01
_REPORT_EVERY = 0.5
_COMPLAIN_EVERY = 10.0
# Less than the supervisor allows after SIGTERM.
_DRAIN_SECONDS = 5.0


class WebhookWorker:
    """Any number may run at once, because each webhook is claimed with a lease.

    A worker claims only what it can start at once. So whatever waits is still due in the outbox,
    where another worker can take it and the oldest-due gauge can see it.
    """

    def __init__(self, store: Store, client: WebhookClient, signer: Signer, places: int) -> None:
        self._store = store
        self._client = client
        self._places = places
        self._outbox = WebhookOutbox(store.backend, store.tags)
        self._selector = Selector(self._outbox, places)
        # WorkerCounts is for one thread, so the others hand over what they count.
        self._counts = WorkerCounts(store)
        self._handed_over: SimpleQueue[str] = SimpleQueue()
        self._sender = WebhookSender(store, client, signer, self._handed_over.put)
        self._in_flight: dict[str, Mark] = {}
        self._complain_at = 0.0

    def run(self, stop: threading.Event) -> None:
        """Returns once `stop` is set, and the attempts in flight have ended or been cut short."""
        self._sync_with_redis()
        # In a thread of its own, since the server that it needs may be a cluster's silent one.
        syncing = threading.Thread(target=self._keep_in_sync, args=(stop,), daemon=True)
        syncing.start()
        with ThreadPoolExecutor(self._places, "webhook") as threads:
            try:
                while not stop.is_set():
                    self._start_what_is_due(threads)
                    time.sleep(_BUSY_PAUSE if self._in_flight else _IDLE_PAUSE)
            finally:
                self._drain()
        syncing.join()
        self._sync_with_redis()

    def _start_what_is_due(self, threads: ThreadPoolExecutor) -> None:
        try:
            marks = self._selector.select(self._store.clock.now(), self._in_flight.copy())
        except StorageUnavailable as error:
            self._complain(error)
            return
        for mark in marks:
            self._in_flight[mark.member] = mark
            threads.submit(self._attempt, mark.member)

    def _attempt(self, member: str) -> None:
        """Each thread makes its own claim, so that claims share a round trip and an fsync."""
        logs.context.set({"job": "deliver_webhook", "game_id": member.partition(":")[0]})
        try:
            now = self._store.clock.now()
            if self._store.webhooks.claim(
                member, now, now + lease_ms(self._client.timeout_seconds)
            ):
                self._sender.send(member)
        except StorageUnavailable as error:
            self._outbox.skip_tag_of(member)
            self._complain(error)
        except Exception:
            # The executor would keep it to itself.
            log.exception("A webhook is left until its lease ends")
        finally:
            del self._in_flight[member]

    def _drain(self) -> None:
        give_up_at = time.monotonic() + _DRAIN_SECONDS
        while self._in_flight and time.monotonic() < give_up_at:
            time.sleep(_BUSY_PAUSE)
        # What is left fails now, and so need not wait for a lease that may be long.
        self._client.close()

    def _keep_in_sync(self, stop: threading.Event) -> None:
        while not stop.wait(_REPORT_EVERY):
            self._sync_with_redis()

    def _sync_with_redis(self) -> None:
        """Report the counts, and take the time."""
        while not self._handed_over.empty():
            self._counts.count(self._handed_over.get())
        self._counts.report()
        with suppress(StorageUnavailable):
            self._store.set_clock()

    def _complain(self, error: StorageUnavailable) -> None:
        if time.monotonic() >= self._complain_at:
            self._complain_at = time.monotonic() + _COMPLAIN_EVERY
            log.warning("Webhooks are waiting for Redis: %s", error)
