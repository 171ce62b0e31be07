"""Counts that all processes share: rate limits, and what workers have done."""

from collections.abc import Mapping

from cardledger.service.store import keys
from cardledger.service.store.backend import Backend, Script

LIMITS_CHANNEL = "cardledger:limits"

_COUNT = Script.named("count")
_WAIT_KEPT_SECONDS = 5


class Counters:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def add_hits(self, counter: str, hits: int, limit: int, seconds: int) -> int:
        """The new total. On reaching `limit`, the counter's name is sent on LIMITS_CHANNEL."""
        arguments = (hits, limit, seconds, LIMITS_CHANNEL, counter)
        return int(self._backend.run(_COUNT, [f"cardledger:limit:{counter}"], arguments)[0])

    def add_worker_counts(self, worker_counts: Mapping[str, int]) -> None:
        key = keys.WORKER_COUNTS
        self._backend.send(
            key, [("HINCRBY", key, name, count) for name, count in worker_counts.items()]
        )

    def worker_counts(self) -> dict[str, int]:
        flat = self._backend.call("HGETALL", keys.WORKER_COUNTS)
        return {name.decode(): int(n) for name, n in zip(flat[::2], flat[1::2], strict=True)}

    def note_unattended_wait(self, ms: int) -> None:
        self._backend.call("SET", keys.UNATTENDED_WAIT, ms, "EX", _WAIT_KEPT_SECONDS)

    def unattended_wait(self) -> int:
        """How long tables of bots now wait for their turn at a worker, or 0 if none gets one."""
        return int(self._backend.call("GET", keys.UNATTENDED_WAIT) or 0)
