"""The one place where settings become working parts.

What needs SQLAlchemy is imported where it is used, so that workers start without it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from prometheus_client import CollectorRegistry

from cardledger.service.api.config import ApiConfig
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.schedule import Lifetimes
from cardledger.service.application.shared_metrics import WorkerCounts
from cardledger.service.application.turns import TurnPlayer
from cardledger.service.application.watchers import Watchers
from cardledger.service.store.backend import Backend
from cardledger.service.store.store import Store
from cardledger.settings import Settings
from cardledger.workers.jobs import JobContext
from cardledger.workers.queues import Dispatcher, Queues
from cardledger.workers.sweeper import Sweeper
from cardledger.workers.webhooks.client import WebhookClient
from cardledger.workers.webhooks.signing import Signer
from cardledger.workers.webhooks.worker import WebhookWorker

if TYPE_CHECKING:
    from cardledger.service.api.services import Services
    from cardledger.service.application.archiver import Archiver
    from cardledger.service.history.database import Database

# A worker keeps each game's whole log, so it keeps fewer games.
_WORKER_CACHE_SHARE = 4


def database(url: str, **options: float | None) -> Database:
    """`options` are those of `Database`."""
    from cardledger.service.history.database import Database
    from cardledger.service.history.read_models import READ_MODELS

    return Database(url, READ_MODELS, **options)


def store(settings: Settings, *, for_worker: bool = False) -> Store:
    url = settings.database_url
    return _store(settings, database(url) if url else None, for_worker=for_worker)


def _store(settings: Settings, history: Database | None, *, for_worker: bool = False) -> Store:
    archive = None
    if history:
        from cardledger.service.history.sql_archive import SqlArchive

        archive = SqlArchive(history)
    return Store(
        Backend.at(str(settings.redis_url)),
        tags=settings.tags,
        cache_size=max(1, settings.cache_size // (_WORKER_CACHE_SHARE if for_worker else 1)),
        whole_logs=for_worker,
        # Nobody is told that a bot's move is safe, so it need not wait for replicas.
        min_replicas=0 if for_worker else settings.min_replicas,
        archive=archive,
    )


def command_handler(settings: Settings, *, for_worker: bool = False) -> CommandHandler:
    """For a process with no listeners, which leaves what falls due to the sweeper.

    It has no database, so that a slow one can't make a turn late.
    """
    games = _store(settings, None, for_worker=for_worker)
    return CommandHandler(games, _lifetimes(settings), webhooks=settings.webhook_url is not None)


def queue_url(settings: Settings) -> str:
    return str(settings.queue_url or settings.redis_url)


def web_services(settings: Settings, registry: CollectorRegistry) -> Services:
    from cardledger.service.api.services import Services

    def limit(value: int) -> int | None:
        return value if settings.rate_limit else None

    config = ApiConfig(
        api_keys=settings.api_keys,
        guests=settings.guests,
        cors_origins=settings.cors_origins,
        trusted_proxies=settings.trusted_proxies,
        token_limit=limit(settings.token_limit),
        guest_limit=limit(settings.guest_limit),
        bad_credential_limit=limit(settings.bad_credential_limit),
        invite_guess_limit=limit(settings.invite_guess_limit),
        listeners_per_token=limit(settings.listeners_per_token),
        max_listeners=settings.max_listeners,
        heartbeat_seconds=settings.heartbeat_seconds,
        proxy_signs_in=settings.proxy_signs_in,
    )
    history = database(settings.database_url) if settings.database_url else None
    queues, games = Queues(queue_url(settings)), _store(settings, history)
    watchers = Watchers(games, config.max_listeners, config.listeners_per_token)
    commands = CommandHandler(
        games,
        _lifetimes(settings),
        webhooks=settings.webhook_url is not None,
        dispatch=Dispatcher(queues),
        notify=watchers.wake,
    )
    return Services(config, commands, watchers, queues.ask_for_hint, registry, database=history)


def job_context(settings: Settings) -> JobContext:
    commands = command_handler(settings, for_worker=True)
    counts = WorkerCounts(commands.store)
    return JobContext(commands, counts, TurnPlayer(commands, counts))


def turn_sweeper(settings: Settings) -> Sweeper:
    return Sweeper(command_handler(settings), Queues(queue_url(settings)))


def archiver(settings: Settings) -> Archiver:
    from cardledger.service.application.archiver import Archiver

    games = _store(settings, database(str(settings.database_url), patience=None), for_worker=True)
    return Archiver(games, settings.archive_after_seconds, _lifetimes(settings))


def webhook_worker(settings: Settings) -> WebhookWorker:
    return WebhookWorker(
        store(settings, for_worker=True),
        WebhookClient(str(settings.webhook_url), settings.webhook_timeout_seconds),
        Signer(str(settings.webhook_secret)),
        settings.webhook_concurrency,
    )


def _lifetimes(settings: Settings) -> Lifetimes:
    return Lifetimes(
        settings.waiting_days, settings.idle_days, settings.retention_days, settings.return_time
    )
