"""When the service was last alive, and when it was not.

In a cluster each tag has its own record of that, which moves with its games. Elsewhere all
share the first tag's, since each heartbeat is a write to disk.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple, TypeAlias

import orjson

from cardledger.service.store import keys
from cardledger.service.store.backend import FAILURES, Backend, Script
from cardledger.service.store.batching import RedisCommand
from cardledger.service.store.clock import RedisClock
from cardledger.service.store.topology import Cluster

_REPLACE = Script.named("heartbeat")
# Where a worker asks the web processes for a heartbeat.
HEARTBEATS_CHANNEL = "cardledger:heartbeats"

# Who leaves a heartbeat. A gap in the web's is an outage, and the sweeper's watches the clock.
Role: TypeAlias = Literal["web", "sweeper"]
_ROLES = ("web", "sweeper")


class Span(NamedTuple):
    start: int
    end: int


class Heartbeat(NamedTuple):
    # None if nobody has ever left one.
    at: int | None = None
    # The stretches of lost time that it has shown, oldest first.
    gaps: tuple[Span, ...] = ()
    # How often the clock has been seen to step.
    steps: int = 0


class Uptime(NamedTuple):
    tag: str
    # By the clock of the tag's own server, and read after the beats.
    now: int
    web: Heartbeat
    sweeper: Heartbeat
    # Both as they were stored, which `replace` expects to find again.
    stored: tuple[bytes, bytes] = (b"", b"")


class Uptimes:
    def __init__(self, backend: Backend, clock: RedisClock, tags: int) -> None:
        self._backend = backend
        self._clock = clock
        self._tags = keys.tags(tags)

    def tags_by_server(self) -> list[tuple[str, ...]]:
        """Tags that no server holds at present are left out."""
        topology = self._backend.topology
        shares: dict[object, list[str]] = {}
        for tag in self._tags:
            with suppress(*FAILURES):
                shares.setdefault(topology.pool_for(self._key(tag)), []).append(tag)
        return [tuple(share) for share in shares.values()]

    def of(self, tag: str) -> Uptime:
        return self.read([tag])[0]

    def read(self, tags: Sequence[str]) -> list[Uptime]:
        """One round trip, so the tags must share a server."""
        reads = {key: ("HMGET", key, *_ROLES) for key in map(self._key, tags)}
        *replies, time = self._backend.send(self._key(tags[0]), [*reads.values(), ("TIME",)])
        by_key = dict(zip(reads, replies, strict=True))
        records = [by_key[self._key(tag)] for tag in tags]
        self._clock.set(time)
        # Another thread may set the shared clock by another server.
        own_clock = RedisClock()
        own_clock.set(time)
        now = own_clock.now()
        return [
            Uptime(tag, now, _unpack(web), _unpack(sweeper), (web or b"", sweeper or b""))
            for tag, (web, sweeper) in zip(tags, records, strict=True)
        ]

    def everywhere(self) -> list[Uptime]:
        return [uptime for tags in self.tags_by_server() for uptime in self.read(tags)]

    def replace(self, role: Role, changes: Sequence[tuple[Uptime, Heartbeat]]) -> list[bool]:
        """Replace beats that were read together, and say of each whether it was still as read."""
        place = _ROLES.index(role)
        changed = [self._key(old.tag) for old, _ in changes]
        commands: dict[str, RedisCommand] = {
            key: ("EVAL", _REPLACE.source, 1, key, role, old.stored[place], _pack(new))
            for key, (old, new) in zip(changed, changes, strict=True)
        }
        if not commands:
            return []
        replies = self._backend.send(changed[0], list(commands.values()))
        written = dict(zip(commands, replies, strict=True))
        return [bool(written[key]) for key in changed]

    def _key(self, tag: str) -> str:
        in_cluster = isinstance(self._backend.topology, Cluster)
        return keys.shared(tag if in_cluster else self._tags[0], "uptime")


def _pack(beat: Heartbeat) -> bytes:
    gaps = [tuple(gap) for gap in beat.gaps]
    return orjson.dumps([beat.at, gaps, beat.steps])


def _unpack(packed: bytes | None) -> Heartbeat:
    """One that is damaged counts as none, or it would stop every timer of its tag."""
    try:
        at, gaps, steps = orjson.loads(packed or b"")
        return Heartbeat(int(at), tuple(Span(int(a), int(b)) for a, b in gaps), int(steps))
    except (TypeError, ValueError):
        return Heartbeat()
