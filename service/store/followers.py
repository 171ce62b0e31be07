"""Which seats are following their games, on any web process.

For each tag, a process keeps one set of its own. So one expiry covers all of its listeners.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.batching import RedisCommand
from cardledger.service.store.clock import RedisClock

# How long a process's followers count after its last report.
LEASE_MS = 10_000


class Report(NamedTuple):
    """What has changed among one process's followers in one tag."""

    came: Collection[str]
    went: Collection[str] = ()
    # Whether `came` is all of them, and replaces what Redis has.
    is_whole: bool = False


def follower(game_id: str, seat: int) -> str:
    return f"{game_id}:{seat}"


class Followers:
    def __init__(self, backend: Backend, clock: RedisClock, origin: str) -> None:
        self._backend = backend
        self._clock = clock
        self._origin = origin

    def report(self, reports: Mapping[str, Report]) -> dict[str, int | None]:
        """By tag, how many Redis now holds for this process, or None if its server failed."""
        commands: list[RedisCommand] = []
        counted_at: dict[str, int] = {}
        now = self._clock.now()
        for tag, (came, went, is_whole) in reports.items():
            own, processes = _set_of(tag, self._origin), _processes(tag)
            commands += [("UNLINK", own)] if is_whole else []
            commands += [("SREM", own, *went)] if went else []
            commands += [("SADD", own, *came)] if came else []
            commands += [
                ("PEXPIRE", own, LEASE_MS),
                ("ZADD", processes, now, self._origin),
                ("ZREMRANGEBYSCORE", processes, "-inf", now - LEASE_MS),
                ("PEXPIRE", processes, LEASE_MS),
                ("SCARD", own),
            ]
            counted_at[tag] = len(commands) - 1
        replies = self._backend.gather(commands, partial=True) if commands else []
        return {tag: replies[place] for tag, place in counted_at.items()}

    def has(self, game_id: str, seat: int) -> bool:
        tag, wanted = keys.tag_of(game_id), follower(game_id, seat)
        origins = self._backend.call("ZRANGE", _processes(tag), 0, -1)
        looks = [("SISMEMBER", _set_of(tag, origin.decode()), wanted) for origin in origins]
        return bool(looks) and any(self._backend.send(_processes(tag), looks))


def _processes(tag: str) -> str:
    return keys.shared(tag, "followers")


def _set_of(tag: str, origin: str) -> str:
    return keys.shared(tag, f"followers:{origin}")
