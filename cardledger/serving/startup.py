"""What `serve` and `worker` share: checking the settings, and starting the workers."""

import logging
from collections.abc import Mapping

from cardledger.service import logs
from cardledger.serving.roles import role
from cardledger.serving.supervisor import Child, Supervisor
from cardledger.settings import Settings, unknown_variables
from cardledger.workers import queues

log = logging.getLogger("cardledger")

_SHORTEST_SAFE_KEY = 16


def checked_settings(environment: Mapping[str, str]) -> Settings:
    settings = Settings.read(environment)
    logs.configure(settings.log_level)
    warn_of_doubtful_settings(settings, environment)
    return settings


def warn_of_doubtful_settings(settings: Settings, environment: Mapping[str, str]) -> None:
    for name in unknown_variables(environment):
        log.warning("%s is not a setting, and is ignored.", name)
    if any(len(key) < _SHORTEST_SAFE_KEY for key in settings.api_keys):
        log.warning("An API key has under %d characters, and can be guessed.", _SHORTEST_SAFE_KEY)


def start_workers(
    supervisor: Supervisor, environment: Mapping[str, str], *, with_rq: bool = True
) -> None:
    settings = Settings.read(environment)
    if not settings.bot_workers:
        return
    supervisor.start(Child("sweeper", role("sweeper"), environment))
    for _ in range(settings.bot_workers if with_rq else 0):
        command = role("worker", *queues.BOT_QUEUES)
        supervisor.start(Child("bot worker", command, environment))
    for _ in range(settings.webhook_workers if settings.webhook_url else 0):
        supervisor.start(Child("webhook worker", role("worker", queues.WEBHOOKS), environment))
