"""When each player was last erased, so that importing an older export does not undo it."""

from collections.abc import Sequence

from cardledger.service.store import keys
from cardledger.service.store.backend import Backend

ERASURES = "cardledger:erasures"


def note_erasure(backend: Backend, player_id: str) -> None:
    seconds, microseconds = backend.send(ERASURES, [("TIME",)])[0]
    now = int(seconds) * 1000 + int(microseconds) // 1000
    backend.call("HSET", ERASURES, _digest(player_id), now)


def erased_since(backend: Backend, player_ids: Sequence[str], since: int) -> set[str]:
    times = backend.call("HMGET", ERASURES, *map(_digest, player_ids)) if player_ids else []
    return {them for them, at in zip(player_ids, times, strict=True) if at and int(at) >= since}


def _digest(player_id: str) -> str:
    """Not the digest in the names of listings, which old logs and backups may show."""
    return keys.digest(f"erased:{player_id}")
