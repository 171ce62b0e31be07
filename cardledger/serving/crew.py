"""What `serve` and `worker` share: checking Redis, and starting the workers."""

import logging
import time
from collections.abc import Mapping

from cardledger.serving.roles import role
from cardledger.serving.supervisor import Child, Supervisor
from cardledger.settings import BadSetting, Settings, unknown_variables, variable
from service import logs
from service.store.backend import Backend
from service.store.errors import StorageUnavailable
from service.store.inspection import durability_warnings, note_tag_count
from service.store.topology import Cluster
from workers import queues

log = logging.getLogger("cardledger")

_REDIS_PATIENCE_SECONDS = 5
_SHORTEST_SAFE_KEY = 16


def checked_settings(environment: Mapping[str, str]) -> Settings:
    settings = Settings.read(environment)
    logs.configure(settings.log_level)
    for name in unknown_variables(environment):
        log.warning("%s is not a setting, and is ignored.", name)
    if any(len(key) < _SHORTEST_SAFE_KEY for key in settings.api_keys):
        log.warning("An API key has under %d characters, and can be guessed.", _SHORTEST_SAFE_KEY)
    return settings


def check_redis(supervisor: Supervisor, settings: Settings, *, durability: bool = True) -> None:
    games = _reach(supervisor, "redis_url", str(settings.redis_url))
    if settings.queue_url:
        if isinstance(_reach(supervisor, "queue_url", settings.queue_url).topology, Cluster):
            raise BadSetting("--queue-url is a cluster's node. RQ needs a Redis that is not.")
    elif isinstance(games.topology, Cluster):
        raise BadSetting("--redis-url is a cluster's node, so RQ needs a --queue-url of its own.")
    if (highest := note_tag_count(games, settings.tags)) > settings.tags:
        raise BadSetting(
            f"{variable('tags')} must be at least {highest}, which this Redis has used."
        )
    for warning in durability_warnings(games) if durability else ():
        log.warning("%s", warning)


def start_workers(supervisor: Supervisor, environment: Mapping[str, str]) -> None:
    settings = Settings.read(environment)
    if not settings.bot_workers:
        return
    supervisor.start(Child("sweeper", role("sweeper"), environment))
    for _ in range(settings.bot_workers):
        command = role("worker", queues.HINTS, queues.TURNS, queues.SWEPT)
        supervisor.start(Child("bot worker", command, environment))
    for _ in range(settings.webhook_workers if settings.webhook_url else 0):
        supervisor.start(Child("webhook worker", role("worker", queues.WEBHOOKS), environment))


def _reach(supervisor: Supervisor, setting: str, url: str) -> Backend:
    backend, give_up_at = Backend.at(url), time.monotonic() + _REDIS_PATIENCE_SECONDS

    def reached() -> bool:
        try:
            backend.send("", [("PING",)])
        except StorageUnavailable as error:
            # A large Redis takes as long as it takes to read its file.
            if time.monotonic() > give_up_at and "loading" not in str(error).lower():
                raise BadSetting(
                    f"The Redis at {variable(setting)} can't be used: {error}"
                ) from None
            return False
        return True

    supervisor.run(until=reached)
    return backend
