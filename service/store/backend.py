"""Sending commands to Redis, with one policy for time-outs, retries and failures."""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha1
from importlib.resources import files
from typing import Any, Self, TypeAlias

from redis import ConnectionPool
from redis import exceptions as redis_errors

from cardledger.service.store.batching import Argument, Batcher, RedisCommand, round_trip
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.topology import Topology, discover

FAILURES = (redis_errors.RedisError, redis_errors.RedisClusterException, OSError)
MOST_CONNECTIONS = 64

# A slot that is being moved turns callers away until it has arrived.
_REDIRECTS = (redis_errors.AskError, redis_errors.TryAgainError)
_REDIRECT_PATIENCE = 2.0
_REDIRECT_PAUSE = 0.05
_CONNECTION_PATIENCE = 1.0
# After these, a new connection may reach the primary.
_WRONG_CONNECTION = (redis_errors.ConnectionError, redis_errors.ReadOnlyError)

# A script's keys and arguments.
ScriptCall: TypeAlias = tuple[Sequence[str], Sequence[Argument]]


@dataclass(frozen=True)
class Script:
    source: str
    sha: str

    @classmethod
    def named(cls, name: str) -> Self:
        source = files("cardledger.service.store").joinpath("lua", f"{name}.lua").read_text()
        return cls(source, sha1(source.encode(), usedforsecurity=False).hexdigest())


class Backend:
    """Replies are raw RESP2, and every failure is StorageUnavailable.

    A command whose connection breaks, or leads to a replica, is sent once more, so each must be
    safe to repeat. A counter may then count twice.
    """

    def __init__(self, find_topology: Callable[[], Topology]) -> None:
        self._find_topology = find_topology
        self._topology: Topology | None = None
        self._batchers: dict[ConnectionPool, Batcher] = {}
        self._connections = threading.BoundedSemaphore(MOST_CONNECTIONS)
        # A subscription is never refused by a replica, so it watches this count instead.
        self.read_only_replies = 0

    @classmethod
    def at(cls, url: str) -> Self:
        """Connects on first use, so that a process can start while Redis is down."""
        return cls(lambda: discover(url))

    @property
    def topology(self) -> Topology:
        if self._topology is None:
            try:
                self._topology = self._find_topology()
            except FAILURES as error:
                raise StorageUnavailable(str(error)) from error
        return self._topology

    def call(self, name: str, key: str, *arguments: Argument) -> Any:
        return self.send(key, [(name, key, *arguments)])[0]

    def run(
        self,
        script: Script,
        keys: Sequence[str],
        arguments: Sequence[Argument],
        then: Sequence[RedisCommand] = (),
    ) -> list[Any]:
        """The replies to a script, and to the commands that follow it on the same connection."""
        call = (len(keys), *keys, *arguments)
        try:
            return self.send(keys[0], [("EVALSHA", script.sha, *call), *then])
        except StorageUnavailable as error:
            if not isinstance(error.__cause__, redis_errors.NoScriptError):
                raise
        return self.send(keys[0], [("EVAL", script.source, *call), *then])

    def run_each(
        self, script: Script, calls: Sequence[ScriptCall], then: Sequence[RedisCommand] = ()
    ) -> list[Any]:
        """As `run`, for several calls in one round trip to the server of the first.

        A call that the server refuses, or redirects, has the error in place of its reply.
        """
        commands = [("EVALSHA", script.sha, len(keys), *keys, *rest) for keys, rest in calls]
        return self.send(calls[0][0][0], [*commands, *then], keep_errors=True)

    def server_of(self, key: str) -> object:
        """The same for keys that can share a round trip, and None while that is unknown."""
        try:
            return self.topology.pool_for(key)
        except (StorageUnavailable, *FAILURES):
            return None

    def send(
        self, key: str, commands: Sequence[RedisCommand], *, keep_errors: bool = False
    ) -> list[Any]:
        """One round trip to the server that holds `key`."""
        topology, resent = self.topology, False
        give_up_at = time.monotonic() + _REDIRECT_PATIENCE
        while True:
            try:
                exchange = self._replies if keep_errors else self._exchange
                return exchange(topology.pool_for(key), commands)
            except redis_errors.NoScriptError as error:
                raise StorageUnavailable(str(error)) from error
            except FAILURES as error:
                topology.refresh()
                if time.monotonic() > give_up_at:
                    raise StorageUnavailable(str(error)) from error
                if isinstance(error, _REDIRECTS):
                    time.sleep(_REDIRECT_PAUSE)
                elif isinstance(error, _WRONG_CONNECTION) and not resent:
                    resent = True
                else:
                    raise StorageUnavailable(str(error)) from error

    def gather(self, commands: Sequence[RedisCommand], *, partial: bool = False) -> list[Any]:
        """The replies to commands on any keys, with one round trip to each server.

        With `partial`, a server that fails gives None for its share.
        """
        topology = self.topology
        replies: list[Any] = [None] * len(commands)
        shares: dict[ConnectionPool | None, list[int]] = {}
        for index, command in enumerate(commands):
            try:
                pool = topology.pool_for(str(command[1]))
            except FAILURES:
                pool = None
            shares.setdefault(pool, []).append(index)
        for share in shares.values():
            batch = [commands[index] for index in share]
            try:
                for index, reply in zip(share, self._send_share(batch), strict=True):
                    replies[index] = reply
            except StorageUnavailable:
                if not partial:
                    raise
        return replies

    def ask_primaries(self, command: RedisCommand) -> list[Any]:
        topology = self.topology
        try:
            return [self._exchange(pool, [command])[0] for pool in topology.primaries()]
        except FAILURES as error:
            topology.refresh()
            raise StorageUnavailable(str(error)) from error

    def _send_share(self, batch: Sequence[RedisCommand]) -> list[Any]:
        try:
            return self._exchange(self.topology.pool_for(str(batch[0][1])), batch)
        except redis_errors.TimeoutError as error:
            self.topology.refresh()
            raise StorageUnavailable(str(error)) from error
        except FAILURES:
            # These keys may no longer share a server.
            return [self.send(str(command[1]), [command])[0] for command in batch]

    def _exchange(self, pool: ConnectionPool, commands: Sequence[RedisCommand]) -> list[Any]:
        replies = self._replies(pool, commands)
        for reply in replies:
            if isinstance(reply, Exception):
                if isinstance(reply, redis_errors.ReadOnlyError):
                    self.read_only_replies += 1
                raise reply
        return replies

    def _replies(self, pool: ConnectionPool, commands: Sequence[RedisCommand]) -> list[Any]:
        if commands[-1][0] == "WAIT":
            return self._send_alone(pool, commands)
        batcher = self._batchers.get(pool) or self._batchers.setdefault(pool, Batcher(pool))
        return batcher.send(commands)

    def _send_alone(self, pool: ConnectionPool, commands: Sequence[RedisCommand]) -> list[Any]:
        """For a command that blocks, and would hold up a batch."""
        if not self._connections.acquire(timeout=_CONNECTION_PATIENCE):
            raise StorageUnavailable("every connection to Redis is busy")
        try:
            return round_trip(pool, commands)
        finally:
            self._connections.release()
