"""A webhook worker."""

from cardledger.settings import Settings
from cardledger.wiring import database_if_any, store
from cardledger.workers.webhooks.client import WebhookClient
from cardledger.workers.webhooks.signing import Signer
from cardledger.workers.webhooks.worker import WebhookWorker


def webhook_worker(settings: Settings) -> WebhookWorker:
    return WebhookWorker(
        store(settings, database_if_any(settings), for_worker=True),
        WebhookClient(str(settings.webhook_url), settings.webhook_timeout_seconds),
        Signer(str(settings.webhook_secret)),
        settings.webhook_concurrency,
    )
