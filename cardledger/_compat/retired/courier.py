"""Delivering a webhook from an RQ job, as 0.1.0 did."""

from cardledger.service.application.shared_metrics import WorkerCounts
from cardledger.service.store.store import Store
from cardledger.workers.webhooks.client import WebhookClient
from cardledger.workers.webhooks.retries import RETRY_SECONDS as RETRY_SECONDS
from cardledger.workers.webhooks.sender import WebhookSender, lease_ms
from cardledger.workers.webhooks.sender import log as log
from cardledger.workers.webhooks.signing import Signer
from cardledger.workers.webhooks.signing import signing_key as signing_key

TIMEOUT_SECONDS = 5
LEASE_MS = lease_ms(TIMEOUT_SECONDS)


class Courier:
    def __init__(
        self,
        store: Store,
        tally: WorkerCounts,
        url: str,
        secret: str,
        timeout_seconds: float = TIMEOUT_SECONDS,
    ) -> None:
        self._store = store
        self._lease_ms = lease_ms(timeout_seconds)
        client = WebhookClient(url, timeout_seconds)
        self._sender = WebhookSender(store, client, Signer(secret), tally.count)

    def deliver(self, member: str, lease_ends: int) -> None:
        due = self._store.webhooks
        # It has been delivered, put off or claimed again since this job was queued.
        if due.due_at(member) != lease_ends:
            return
        # The job may have waited, and the attempt needs a whole lease.
        due.postpone(member, self._store.clock.now() + self._lease_ms)
        self._sender.send(member)
