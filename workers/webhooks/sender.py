"""One attempt at one webhook, and what it leaves in the outbox."""

import logging
import time
from collections.abc import Callable
from typing import NamedTuple

import orjson

from cardledger.service.application.webhooks import Announcement
from cardledger.service.store.errors import (
    CorruptGame,
    DatabaseNeeded,
    GameNotFound,
    StorageUnavailable,
)
from cardledger.service.store.store import Store
from cardledger.service.store.stored import Outline
from cardledger.workers.webhooks.client import NoResponse, WebhookClient
from cardledger.workers.webhooks.retries import pause_seconds
from cardledger.workers.webhooks.signing import Signer

log = logging.getLogger("workers.webhooks.sender")

# For reading the game before the request, and noting the outcome after it.
_LEASE_MARGIN_SECONDS = 3


def lease_ms(timeout_seconds: float) -> int:
    """How long a claimed webhook is left to its worker."""
    return round((timeout_seconds + _LEASE_MARGIN_SECONDS) * 1000)


class _Failure(NamedTuple):
    reason: str
    retry_after: str | None = None


class WebhookSender:
    def __init__(
        self, store: Store, client: WebhookClient, signer: Signer, count: Callable[[str], None]
    ) -> None:
        self._store = store
        self._client = client
        self._signer = signer
        self._count = count

    def send(self, member: str) -> None:
        """The caller holds the lease. If Redis fails, the webhook falls due when that ends."""
        try:
            announcement = Announcement.parse(member)
            game = self._store.reader.outline(announcement.game_id)
            if announcement.is_moot(game):
                self._store.webhooks.clear(member)
                return
            failure = self._post(announcement, game)
        except GameNotFound:
            self._store.webhooks.clear(member)
            return
        except (CorruptGame, DatabaseNeeded) as refusal:
            failure = _Failure(refusal.detail)
        except NoResponse as error:
            failure = _Failure(str(error))
        except StorageUnavailable:
            raise
        except Exception as error:
            # It backs off like any other failure, and does not come back with every lease.
            log.exception("A webhook could not be made")
            failure = _Failure(type(error).__name__)
        if failure:
            self._retry_later(member, failure)
        else:
            self._count("webhook_deliveries")
            self._store.webhooks.clear(member)

    def _is_connected(self, announcement: Announcement) -> bool:
        seat = announcement.awaited_seat
        return seat is not None and self._store.followers.has(announcement.game_id, seat)

    def _post(self, announcement: Announcement, game: Outline) -> _Failure | None:
        body = orjson.dumps(announcement.body(game, connected=self._is_connected(announcement)))
        # A receiver refuses a time that is minutes out, as Redis's is after a wrong step.
        timestamp = int(time.time())
        headers = self._signer.headers(announcement.webhook_id, timestamp, body)
        status, retry_after = self._client.post(body, headers)
        return None if 200 <= status < 300 else _Failure(f"status {status}", retry_after)

    def _retry_later(self, member: str, failure: _Failure) -> None:
        due = self._store.webhooks
        failures, now = due.count_failure(member), self._store.clock.now()
        self._count("webhook_failures")
        pause = pause_seconds(failures, failure.retry_after, now)
        if pause is None:
            log.error("A webhook is given up after %d attempts: %s", failures, failure.reason)
            self._count("webhooks_dropped")
            due.clear(member)
        else:
            log.warning("A webhook failed, and is retried in %d seconds: %s", pause, failure.reason)
            due.postpone(member, now + round(pause * 1000))
