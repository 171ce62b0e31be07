"""The one subscription on which a process hears from all the others."""

import logging
import random
import threading
import time
from collections.abc import Callable
from typing import Any

from redis.exceptions import TimeoutError as NoAnswer

from cardledger.service.store.backend import FAILURES, Backend
from cardledger.service.store.errors import StorageUnavailable

log = logging.getLogger("service.store.notices")

_RECONNECT_PAUSE = 0.25


class Notices:
    """Notices are lost while disconnected, so listeners are also told of each reconnection."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._listeners: dict[bytes, list[Callable[[str], None]]] = {}
        self._on_connect: list[Callable[[], None]] = []
        self._closed = False
        self.connected = threading.Event()

    def on(self, channel: str, listener: Callable[[str], None]) -> None:
        self._listeners.setdefault(channel.encode(), []).append(listener)

    def on_connect(self, listener: Callable[[], None]) -> None:
        self._on_connect.append(listener)

    def publish(self, channel: str, notice: str) -> None:
        self._backend.call("PUBLISH", channel, notice)

    def start(self) -> None:
        """Call once every listener has been added."""
        threading.Thread(target=self._run, name="notices", daemon=True).start()

    def close(self) -> None:
        self._closed = True

    def _run(self) -> None:
        while not self._closed:
            try:
                self._listen()
            except (StorageUnavailable, *FAILURES) as error:
                if self.connected.is_set():
                    log.warning("Lost the subscription to Redis: %s", error)
            except Exception:
                log.exception("A notice could not be handled")
            self.connected.clear()
            time.sleep(_RECONNECT_PAUSE)

    def _listen(self) -> None:
        topology = self._backend.topology
        topology.refresh()
        # A cluster passes each notice to all of its nodes, so any will do.
        pool = random.choice(topology.primaries())
        read_only_replies = self._backend.read_only_replies
        # A bare connection, because every move brings a notice and redis-py's PubSub is slow.
        connection: Any = pool.get_connection()
        try:
            connection.send_command("SUBSCRIBE", *self._listeners)
            while not self._closed:
                self._handle(_next_message(connection))
                if not pool.owns_connection(connection):
                    raise StorageUnavailable("Sentinel has chosen another primary")
                if self._backend.read_only_replies != read_only_replies:
                    raise StorageUnavailable("the primary has become a replica")
        finally:
            connection.disconnect()
            pool.release(connection)

    def _handle(self, message: list[Any]) -> None:
        if message[0] == b"message":
            notice = message[2].decode()
            for hear in self._listeners[message[1]]:
                hear(notice)
        elif message[0] == b"subscribe" and message[2] == len(self._listeners):
            self.connected.set()
            for listener in self._on_connect:
                listener()


def _next_message(connection: Any) -> Any:
    """After a silence, the answer to a ping. Raises if that doesn't come either."""
    try:
        return connection.read_response(disconnect_on_error=False)
    except NoAnswer:
        connection.send_command("PING")
        return connection.read_response()
