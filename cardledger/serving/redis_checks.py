"""Checking at start that Redis can be used."""

import logging
import time
from collections.abc import Callable
from typing import TypeVar

from redis.exceptions import AuthenticationError, BusyLoadingError, ReadOnlyError

from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import SigningKeyNeeded, StorageUnavailable
from cardledger.service.store.inspection import (
    OLDEST_VERSION,
    check_writable,
    durability_warnings,
    note_tag_count,
    outdated_version,
    unchecked_settings,
)
from cardledger.service.store.keyring import Keyring
from cardledger.service.store.topology import Cluster
from cardledger.serving.supervisor import Supervisor
from cardledger.settings import BadSetting, Settings, variable

log = logging.getLogger("cardledger")

_REDIS_PATIENCE_SECONDS = 5
_PAUSE_SECONDS = 0.1
# Waiting would not change these.
_REFUSALS = (AuthenticationError, ReadOnlyError)

T = TypeVar("T")


def check_redis(
    supervisor: Supervisor | None, settings: Settings, *, durability: bool = True
) -> None:
    games = _usable(supervisor, "redis_url", str(settings.redis_url))
    _patiently(supervisor, "redis_url", lambda: require_no_restore(games))
    highest = _patiently(supervisor, "redis_url", lambda: note_tag_count(games, settings.tags))
    if highest > settings.tags:
        raise BadSetting(
            f"{variable('tags')} must be at least {highest}, which this Redis has used."
        )
    if settings.queue_url:
        jobs = _usable(supervisor, "queue_url", settings.queue_url)
        if isinstance(jobs.topology, Cluster):
            raise BadSetting("--queue-url is a cluster's node. RQ needs a Redis that is not.")
    elif isinstance(games.topology, Cluster):
        raise BadSetting("--redis-url is a cluster's node, so RQ needs a --queue-url of its own.")
    _start_keyring(games, settings)
    if durability:
        _log_durability(games)


def require_no_restore(games: Backend) -> None:
    """Some games would be missing, and finishing the restore would undo what was played since."""
    if games.call("EXISTS", keys.RESTORING):
        raise BadSetting(
            "A `cardledger restore` into this Redis has not finished. If it was stopped, run it "
            "again with the same file."
        )


def _start_keyring(games: Backend, settings: Settings) -> None:
    try:
        Keyring(games, settings.signing_key).start()
    except SigningKeyNeeded as refusal:
        raise BadSetting(refusal.detail) from None
    except StorageUnavailable as error:
        # A full Redis needs a server, to delete games. The first signature makes the key then.
        log.warning("The signing key is not set up yet: %s", error)


def _usable(supervisor: Supervisor | None, setting: str, url: str) -> Backend:
    backend = Backend.at(url)
    if version := _patiently(supervisor, setting, lambda: outdated_version(backend)):
        raise BadSetting(
            f"The Redis at {variable(setting)} is too old ({version}). "
            f"cardledger needs Redis {OLDEST_VERSION} or newer, or Valkey."
        )
    _patiently(supervisor, setting, lambda: check_writable(backend))
    return backend


def _log_durability(games: Backend) -> None:
    for warning in durability_warnings(games):
        log.warning("%s", warning)
    if unchecked := unchecked_settings(games):
        # Not a warning, since nothing that an operator sets would end it.
        log.info("Redis hides some settings. Check yourself that it has %s.", ", ".join(unchecked))


def _patiently(supervisor: Supervisor | None, setting: str, ask: Callable[[], T]) -> T:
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
        if supervisor:
            supervisor.tick()
        else:
            time.sleep(_PAUSE_SECONDS)
