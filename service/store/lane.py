"""Sharing round trips between callers who are waiting at the same time."""

import threading
from collections.abc import Sequence
from typing import Any, TypeAlias

from hiredis import pack_command
from redis import ConnectionPool
from redis.exceptions import ConnectionError as ConnectionLost
from redis.exceptions import ReadOnlyError, ResponseError
from redis.exceptions import TimeoutError as NoAnswer

Argument: TypeAlias = str | bytes | int
Command: TypeAlias = tuple[Argument, ...]


class _Rider:
    def __init__(self, commands: Sequence[Command]) -> None:
        self.commands = commands
        self.outcome: list[Any] | BaseException | None = None
        # Released when the outcome is in, or when it is this rider's turn to drive.
        self.turn = threading.Lock()
        self.turn.acquire()


class Lane:
    """One trip at a time to one server. Whoever comes meanwhile goes together on the next.

    A caller who is alone waits for nobody. Under load, one fsync serves many moves.
    """

    def __init__(self, pool: ConnectionPool) -> None:
        self._pool = pool
        self._waiting: list[_Rider] = []
        self._busy = False
        self._lock = threading.Lock()

    def send(self, commands: Sequence[Command]) -> list[Any]:
        rider = _Rider(commands)
        with self._lock:
            self._waiting.append(rider)
            must_wait, self._busy = self._busy, True
        if must_wait:
            rider.turn.acquire()
        if rider.outcome is None:
            self._drive()
        if isinstance(rider.outcome, BaseException):
            raise rider.outcome
        return rider.outcome or []

    def _drive(self) -> None:
        riders = self._board()
        try:
            replies = iter(round_trip(self._pool, [c for rider in riders for c in rider.commands]))
            for rider in riders:
                rider.outcome = [next(replies) for _ in rider.commands]
        except BaseException as error:
            # A server that does not answer would keep the next trip waiting as long again.
            riders += self._board() if isinstance(error, NoAnswer) else []
            for rider in riders:
                rider.outcome = error if isinstance(error, Exception) else ConnectionLost()
            raise
        finally:
            for rider in riders:
                if rider.turn.locked():
                    rider.turn.release()
            with self._lock:
                self._busy = bool(self._waiting)
                if self._busy:
                    self._waiting[0].turn.release()

    def _board(self) -> list[_Rider]:
        with self._lock:
            riders, self._waiting = self._waiting, []
        return riders


def round_trip(pool: ConnectionPool, commands: Sequence[Command]) -> list[Any]:
    """A command that Redis refuses has its ResponseError in place of a reply."""
    connection: Any = pool.get_connection()
    try:
        connection.send_packed_command([b"".join(map(pack_command, commands))])  # type: ignore[arg-type]
        replies = [_reply(connection) for _ in commands]
        if any(isinstance(reply, ReadOnlyError) for reply in replies):
            # The server is no longer the primary, and a new connection may find the one that is.
            connection.disconnect()
            pool.disconnect(inuse_connections=False)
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
