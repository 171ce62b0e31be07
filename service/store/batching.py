"""Sharing round trips between callers who are waiting at the same time."""

import os
import threading
import time
from collections.abc import Sequence
from typing import Any, TypeAlias

from hiredis import pack_command
from redis import ConnectionPool
from redis.exceptions import ConnectionError as ConnectionLost
from redis.exceptions import ReadOnlyError, ResponseError
from redis.exceptions import TimeoutError as NoAnswer

Argument: TypeAlias = str | bytes | int
RedisCommand: TypeAlias = tuple[Argument, ...]

# Short beside the second after which a pool asks Sentinel again for the primary.
_KEEP_SECONDS = 0.1


class _Keeper:
    """Lends one connection again and again, since the pool probes it at each check-out."""

    def __init__(self, pool: ConnectionPool) -> None:
        self._pool = pool
        self._kept: Any = None
        self._until = 0.0
        self.disconnect = pool.disconnect
        self.update_active_connections_for_reconnect = pool.update_active_connections_for_reconnect

    def get_connection(self) -> Any:
        kept, now = self._kept, time.monotonic()
        if kept and now < self._until and self._is_usable(kept):
            return kept
        self._kept = None
        if kept:
            self._pool.release(kept)
        self._kept, self._until = self._pool.get_connection(), now + _KEEP_SECONDS
        return self._kept

    def release(self, _connection: Any) -> None:
        """It goes back to the pool when its time is up."""

    def _is_usable(self, kept: Any) -> bool:
        """Not after a failure, a fork, or any sign that the primary has changed."""
        is_ours = kept.pid == os.getpid() and self._pool.owns_connection(kept)
        return bool(is_ours and kept.is_connected and not kept.should_reconnect())


class _Request:
    def __init__(self, commands: Sequence[RedisCommand]) -> None:
        self.commands = commands
        self.outcome: list[Any] | BaseException | None = None
        # Released when the outcome is in, or when it is this caller's turn to send the next batch.
        self.turn = threading.Lock()
        self.turn.acquire()


class Batcher:
    """One round trip at a time to one server. Commands that come meanwhile make the next batch.

    A caller who is alone waits for nobody. Under load, one fsync serves many moves.
    """

    def __init__(self, pool: ConnectionPool) -> None:
        self._pool = _Keeper(pool)
        self._waiting: list[_Request] = []
        self._busy = False
        self._lock = threading.Lock()

    def send(self, commands: Sequence[RedisCommand]) -> list[Any]:
        request = _Request(commands)
        with self._lock:
            self._waiting.append(request)
            must_wait, self._busy = self._busy, True
        if must_wait:
            request.turn.acquire()
        if request.outcome is None:
            self._send_batch()
        if isinstance(request.outcome, BaseException):
            raise request.outcome
        return request.outcome or []

    def _send_batch(self) -> None:
        batch = self._take_waiting()
        try:
            commands = [command for request in batch for command in request.commands]
            replies = iter(round_trip(self._pool, commands))
            for request in batch:
                request.outcome = [next(replies) for _ in request.commands]
        except BaseException as error:
            # A server that does not answer would keep the next trip waiting as long again.
            batch += self._take_waiting() if isinstance(error, NoAnswer) else []
            for request in batch:
                request.outcome = error if isinstance(error, Exception) else ConnectionLost()
            raise
        finally:
            for request in batch:
                if request.turn.locked():
                    request.turn.release()
            with self._lock:
                self._busy = bool(self._waiting)
                if self._busy:
                    self._waiting[0].turn.release()

    def _take_waiting(self) -> list[_Request]:
        with self._lock:
            batch, self._waiting = self._waiting, []
        return batch


def round_trip(pool: ConnectionPool | _Keeper, commands: Sequence[RedisCommand]) -> list[Any]:
    """A command that Redis refuses has its ResponseError in place of a reply."""
    connection: Any = pool.get_connection()
    try:
        connection.send_packed_command([b"".join(map(pack_command, commands))])  # type: ignore[arg-type]
        replies = [_reply(connection) for _ in commands]
        if any(isinstance(reply, ReadOnlyError) for reply in replies):
            # The server is no longer the primary, and a new connection may find the one that is.
            connection.disconnect()
            pool.disconnect(inuse_connections=False)
            # The kept one is always in use, and a replica would go on answering its reads.
            pool.update_active_connections_for_reconnect()
        return replies
    except BaseException:
        # Replies may be left unread.
        connection.disconnect()
        raise
    finally:
        pool.release(connection)


def _reply(connection: Any) -> Any:
    try:
        return connection.read_response()
    except ResponseError as error:
        # Redis 6.2 wraps a script's error in a general one.
        _, read_only, reason = str(error).partition(" -READONLY ")
        return ReadOnlyError(reason.strip()) if read_only else error
