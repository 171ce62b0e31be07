"""Delivering webhooks, signed as Standard Webhooks describes."""

import hmac
import logging
from base64 import b64decode, b64encode

import orjson
import urllib3
from rq.timeouts import JobTimeoutException, UnixSignalDeathPenalty

from service.application.figures import Tally
from service.application.webhooks import Announcement
from service.store.errors import CorruptGame, GameNotFound
from service.store.store import Store

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
LEASE_MS = (TIMEOUT_SECONDS + 3) * 1000

# Doubling from 2 seconds, and then hourly until more than a day has passed.
RETRY_SECONDS = (*(2**power for power in range(1, 12)), *[3600] * 23)

_SHORTEST_SECRET_BYTES = 16


def signing_key(secret: str) -> bytes:
    """Raises ValueError for a secret that a receiver's library couldn't use."""
    encoded = secret.removeprefix("whsec_")
    key = b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    if len(key) < _SHORTEST_SECRET_BYTES:
        raise ValueError("too short")
    return key


class Courier:
    def __init__(self, store: Store, tally: Tally, url: str, secret: str) -> None:
        self._store = store
        self._tally = tally
        self._url = url
        self._key = signing_key(secret)
        self._http = urllib3.PoolManager(retries=False, timeout=TIMEOUT_SECONDS)

    def deliver(self, member: str, lease_ends: int) -> None:
        due = self._store.webhooks
        # It has been delivered, put off or claimed again since this job was queued.
        if due.due_at(member) != lease_ends:
            return
        announcement = Announcement.parse(member)
        try:
            game = self._store.reader.outline(announcement.game_id)
            # The job may have waited, and the attempt needs a whole lease.
            due.postpone(member, self._store.clock.now() + LEASE_MS)
            failure = self._post(announcement.webhook_id, orjson.dumps(announcement.body(game)))
        except GameNotFound:
            due.clear(member)
            return
        except CorruptGame as damage:
            failure = damage.detail
        if failure:
            self._put_off(member, failure)
        else:
            self._tally.count("webhook_deliveries")
            due.clear(member)

    def _post(self, webhook_id: str, body: bytes) -> str | None:
        """Why the attempt failed, if it did."""
        timestamp = str(self._store.clock.now() // 1000)
        signature = hmac.digest(self._key, f"{webhook_id}.{timestamp}.".encode() + body, "sha256")
        headers = {
            "Content-Type": "application/json",
            "User-Agent": "cardledger",
            "webhook-id": webhook_id,
            "webhook-timestamp": timestamp,
            "webhook-signature": f"v1,{b64encode(signature).decode()}",
        }
        try:
            # urllib3 times each read, so a receiver that drips its answer would never time out.
            with UnixSignalDeathPenalty(TIMEOUT_SECONDS, JobTimeoutException):  # type: ignore[no-untyped-call]
                response = self._http.request(
                    "POST", self._url, body, headers=headers, redirect=False, preload_content=False
                )
                response.close()
                response.release_conn()
        except (urllib3.exceptions.HTTPError, JobTimeoutException) as error:
            # Its message would show the address, which may hold a secret.
            return type(error).__name__
        return None if 200 <= response.status < 300 else f"status {response.status}"

    def _put_off(self, member: str, failure: str) -> None:
        due = self._store.webhooks
        failures = due.count_failure(member)
        self._tally.count("webhook_failures")
        if failures > len(RETRY_SECONDS):
            log.error("A webhook is given up after %d attempts: %s", failures, failure)
            self._tally.count("webhooks_dropped")
            due.clear(member)
        else:
            pause = RETRY_SECONDS[failures - 1]
            log.warning("A webhook failed, and is retried in %d seconds: %s", pause, failure)
            due.postpone(member, self._store.clock.now() + pause * 1000)
