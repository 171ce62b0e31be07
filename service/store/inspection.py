"""Checking at start that a Redis is fit to hold games."""

from contextlib import suppress

from service.store import keys
from service.store.backend import Backend
from service.store.errors import StorageUnavailable

_RISKS = (
    ("maxmemory-policy", "noeviction", "it may evict games when its memory is full"),
    ("appendonly", "yes", "a restart loses every move since its last snapshot"),
    ("appendfsync", "always", "a power cut can lose acknowledged moves"),
)


def durability_warnings(backend: Backend) -> list[str]:
    warnings = []
    # Managed services forbid CONFIG.
    with suppress(StorageUnavailable):
        for setting, wanted, risk in _RISKS:
            replies = backend.ask_primaries(("CONFIG", "GET", setting))
            for value in {reply[1].decode() for reply in replies if reply} - {wanted}:
                warnings.append(f"Redis has {setting} {value}, so {risk}. Set it to {wanted}.")
    return warnings


def note_tag_count(backend: Backend, tags: int) -> int:
    """Record the number of tags in use, and return the highest that this Redis has ever had."""
    highest = int(backend.call("GET", keys.TAG_COUNT) or 0)
    if tags > highest:
        backend.call("SET", keys.TAG_COUNT, tags)
    return max(tags, highest)
