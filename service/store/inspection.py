"""Checking that a Redis is fit to hold games."""

import re
from contextlib import suppress
from dataclasses import dataclass

from redis.exceptions import ResponseError

from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.topology import Cluster

# RQ waits for a job with BLMOVE, which came in this version.
OLDEST_VERSION = "6.2"

_NEVER_SET = "cardledger:never-set"


@dataclass(frozen=True)
class _Setting:
    name: str
    wanted: str
    risk: str
    # Its name in INFO, which is often allowed where CONFIG is not.
    info_field: str | None = None
    advice: str = ""

    def warning(self, value: str) -> str:
        advice = self.advice or f"Set it to {self.wanted}."
        return f"Redis has {self.name} {value}, so {self.risk}. {advice}"


_SETTINGS = (
    _Setting(
        "maxmemory-policy",
        "noeviction",
        "it may evict games when its memory is full",
        "maxmemory_policy",
    ),
    _Setting(
        "appendonly",
        "yes",
        "a restart loses every move since its last snapshot",
        "aof_enabled",
        "First run `CONFIG SET appendonly yes` on the live server, and wait until "
        "`INFO persistence` shows aof_rewrite_in_progress:0, aof_rewrite_scheduled:0 and "
        "aof_last_bgrewrite_status:ok. Only then put it in the config file: changing the file "
        "alone and restarting erases every game.",
    ),
    _Setting("appendfsync", "always", "a power cut can lose acknowledged moves"),
)
_INFO_FLAGS = {"0": "no", "1": "yes"}


def is_outdated(version: str) -> bool:
    return _major_and_minor(version) < _major_and_minor(OLDEST_VERSION)


def outdated_version(backend: Backend) -> str | None:
    """The version of a primary that is too old, in words for a person."""
    if versions := _info(backend, "redis_version"):
        return next(filter(is_outdated, versions), None)
    try:
        # With no arguments it does nothing, and the refusal shows whether Redis knows it.
        backend.ask_primaries(("BLMOVE",))
    except StorageUnavailable as error:
        _raise_unless_refusal(error)
        if "unknown command" in str(error):
            return "it has no BLMOVE"
    return None


def check_writable(backend: Backend) -> None:
    """Raises StorageUnavailable unless every primary answers and is not read-only."""
    if isinstance(backend.topology, Cluster):
        # A node that has become a replica redirects writes to its primary.
        backend.ask_primaries(("PING",))
    else:
        # A write that changes nothing. A full Redis allows it, as it must stay open to deletes.
        backend.call("DEL", _NEVER_SET)


def durability_warnings(backend: Backend) -> list[str]:
    warnings = [
        setting.warning(value)
        for setting in _SETTINGS
        for value in sorted(_values(backend, setting) - {setting.wanted})
    ]
    with suppress(StorageUnavailable):
        if "slave" in _info(backend, "role"):
            warnings.append("Redis is a replica, so its next full sync erases every game.")
    return warnings


def unchecked_settings(backend: Backend) -> list[str]:
    """Each setting that Redis does not show, with the value that it should have."""
    return [f"{each.name} {each.wanted}" for each in _SETTINGS if not _values(backend, each)]


def note_tag_count(backend: Backend, tags: int) -> int:
    """Record the number of tags in use, and return the highest that this Redis has ever had."""
    highest = int(backend.call("GET", keys.TAG_COUNT) or 0)
    if tags > highest:
        backend.call("SET", keys.TAG_COUNT, tags)
    return max(tags, highest)


def _values(backend: Backend, setting: _Setting) -> set[str]:
    """What the primaries have it set to, as far as they tell."""
    with suppress(StorageUnavailable):
        replies = backend.ask_primaries(("CONFIG", "GET", setting.name))
        if values := {reply[1].decode() for reply in replies if reply}:
            return values
    with suppress(StorageUnavailable):
        if setting.info_field:
            return {_INFO_FLAGS.get(value, value) for value in _info(backend, setting.info_field)}
    return set()


def _info(backend: Backend, field: str) -> set[str]:
    """The primaries' values of a field of INFO. A managed Redis may forbid it, or leave it out."""
    try:
        text = b"\n".join(backend.ask_primaries(("INFO",))).decode(errors="replace")
    except StorageUnavailable as error:
        _raise_unless_refusal(error)
        return set()
    return set(re.findall(rf"^{field}:(\S+)", text, re.MULTILINE))


def _raise_unless_refusal(error: StorageUnavailable) -> None:
    if not isinstance(error.__cause__, ResponseError):
        raise error


def _major_and_minor(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:2]]
