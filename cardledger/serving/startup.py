"""What `serve` and `worker` share: checking the settings, and starting the workers."""

import logging
from collections.abc import Mapping
from contextlib import closing
from functools import partial

import click

from cardledger.service import logs
from cardledger.service.store.errors import StorageUnavailable
from cardledger.serving.roles import role, run_role
from cardledger.serving.supervisor import Child, Supervisor
from cardledger.settings import BadSetting, Settings, unknown_variables, variable
from cardledger.workers import queues

log = logging.getLogger("cardledger")

_SHORTEST_SAFE_KEY = 16

new_database_option = click.option(
    "--new-database", is_flag=True, help="Give up the games that have left for another database."
)


def checked_settings(environment: Mapping[str, str]) -> Settings:
    settings = Settings.read(environment)
    if settings.archive_after_seconds is not None and not settings.database_in_use:
        raise BadSetting(
            f"With a Redis URL, {variable('archive_after_seconds')} needs "
            f"{variable('database_url')}."
        )
    logs.configure(settings.log_level)
    warn_of_doubtful_settings(settings, environment)
    return settings


def warn_of_doubtful_settings(settings: Settings, environment: Mapping[str, str]) -> None:
    for name in unknown_variables(environment):
        log.warning("%s is not a setting, and is ignored.", name)
    if any(len(key) < _SHORTEST_SAFE_KEY for key in settings.api_keys):
        log.warning("An API key has under %d characters, and can be guessed.", _SHORTEST_SAFE_KEY)


def adopt_database(settings: Settings) -> None:
    # It needs SQLAlchemy, which a supervisor otherwise does without.
    from cardledger.wiring.archiving import archiver

    if not settings.database_url:
        raise BadSetting(f"--new-database needs {variable('database_url')}.")
    try:
        # An open SQLite file must not pass into the workers, which are forks of this process.
        with closing(archiver(settings)) as adopter:
            adopter.attach(force=True)
    except StorageUnavailable as error:
        raise BadSetting(f"The new database can't be taken into use: {error}") from None


def start_workers(
    supervisor: Supervisor, environment: Mapping[str, str], *, with_rq: bool = True
) -> None:
    settings = Settings.read(environment)
    if not settings.bot_workers:
        return
    # Turns need no database, and their processes start sooner if they don't load its libraries.
    for_turns = {**environment, variable("database_url"): ""}
    supervisor.start(_child("sweeper", for_turns, "sweeper"))
    if settings.database_url:
        supervisor.start(_child("archiver", environment, "archiver"))
    for _ in range(settings.bot_workers if with_rq else 0):
        supervisor.start(_child("bot worker", for_turns, "worker", *queues.BOT_QUEUES))
    for _ in range(settings.webhook_workers if settings.webhook_url else 0):
        supervisor.start(_child("webhook worker", environment, "worker", queues.WEBHOOKS))


def _child(name: str, environment: Mapping[str, str], *words: str) -> Child:
    return Child(name, role(*words), environment, main=partial(run_role, *words))
