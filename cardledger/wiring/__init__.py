"""The one place where settings become working parts.

Here is what processes share. Each kind has a module for the rest, and so imports only what it uses.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.schedule import Lifetimes
from cardledger.service.store.backend import Backend
from cardledger.service.store.store import Store
from cardledger.settings import Settings

if TYPE_CHECKING:
    from cardledger.service.history.database import Database

# A worker keeps each game's whole log, so it keeps fewer games.
_WORKER_CACHE_SHARE = 4


def database(url: str, **options: float | None) -> Database:
    """`options` are those of `Database`."""
    # SQLAlchemy is slow to import, and most processes do without it.
    from cardledger.service.history.database import Database
    from cardledger.service.history.read_models import READ_MODELS

    return Database(url, READ_MODELS, **options)


def database_if_any(settings: Settings) -> Database | None:
    return database(settings.database_url) if settings.database_url else None


def store(
    settings: Settings, history: Database | None = None, *, for_worker: bool = False
) -> Store:
    """Without `history`, it knows only the games that are in Redis."""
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
        signing_key=settings.signing_key,
    )


def command_handler(
    settings: Settings, history: Database | None = None, *, for_worker: bool = False
) -> CommandHandler:
    """It tells no listeners, and leaves what falls due to the sweeper."""
    games = store(settings, history, for_worker=for_worker)
    return CommandHandler(
        games,
        lifetimes(settings),
        webhooks=settings.webhook_url is not None,
        webhook_events=settings.webhook_events,
    )


def lifetimes(settings: Settings) -> Lifetimes:
    return Lifetimes(
        settings.waiting_days, settings.idle_days, settings.retention_days, settings.return_time
    )


def queue_url(settings: Settings) -> str:
    return str(settings.queue_url or settings.redis_url)
