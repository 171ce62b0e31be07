"""Checking at start that Redis can be used."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from redis.exceptions import AuthenticationError, BusyLoadingError, ReadOnlyError

from cardledger.serving.supervisor import Supervisor
from cardledger.settings import BadSetting, Settings, variable
from service.store.backend import Backend
from service.store.errors import StorageUnavailable
from service.store.inspection import durability_warnings, note_tag_count
from service.store.topology import Cluster

log = logging.getLogger("cardledger")

_REDIS_PATIENCE_SECONDS = 5
# Waiting would not change these.
_REFUSALS = (AuthenticationError, ReadOnlyError)

T = TypeVar("T")


def check_redis(supervisor: Supervisor, settings: Settings, *, durability: bool = True) -> None:
    games = Backend.at(str(settings.redis_url))
    highest = _patiently(supervisor, "redis_url", lambda: note_tag_count(games, settings.tags))
    if highest > settings.tags:
        raise BadSetting(
            f"{variable('tags')} must be at least {highest}, which this Redis has used."
        )
    if settings.queue_url:
        jobs = Backend.at(settings.queue_url)
        _patiently(supervisor, "queue_url", lambda: jobs.ask_primaries(("PING",)))
        if isinstance(jobs.topology, Cluster):
            raise BadSetting("--queue-url is a cluster's node. RQ needs a Redis that is not.")
    elif isinstance(games.topology, Cluster):
        raise BadSetting("--redis-url is a cluster's node, so RQ needs a --queue-url of its own.")
    for warning in durability_warnings(games) if durability else ():
        log.warning("%s", warning)


def _patiently(supervisor: Supervisor, setting: str, ask: Callable[[], T]) -> T:
    """The answer of a Redis that may be starting at the same time as we are."""
    give_up_at = time.monotonic() + _REDIS_PATIENCE_SECONDS
    while True:
        try:
            return ask()
        except StorageUnavailable as error:
            # A large Redis takes as long as it takes to read its file.
            loading = isinstance(error.__cause__, BusyLoadingError)
            refused = isinstance(error.__cause__, _REFUSALS)
            if refused or (time.monotonic() > give_up_at and not loading):
                why = " ".join(str(error).split())
                raise BadSetting(f"The Redis at {variable(setting)} can't be used: {why}") from None
        supervisor.tick()
