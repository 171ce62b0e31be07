"""A socket's timers: the wait for its `hello`, and then its pings."""

import math
import time

from cardledger.service.api.config import ApiConfig
from cardledger.service.api.sockets.connection import Closing, Connection


class Pulse:
    def __init__(self, connection: Connection, config: ApiConfig) -> None:
        self._connection = connection
        self._config = config
        self._hello_by = time.monotonic() + config.socket_patience_seconds
        self._beat_at = math.inf
        # When the oldest ping was sent that nothing has been heard since.
        self._pinged_at = math.inf

    def start(self) -> None:
        """Once the client has said hello."""
        self._hello_by = math.inf
        self._beat_at = time.monotonic() + self._config.heartbeat_seconds

    @property
    def seconds_left(self) -> float:
        return min(self._hello_by, self._beat_at) - time.monotonic()

    def beat(self) -> bool:
        """Whether a heartbeat was due. Closes a connection that has been silent for too long."""
        connection, now = self._connection, time.monotonic()
        if now >= self._hello_by and not connection.arrived:
            connection.close(Closing.OVER_A_LIMIT, "No `hello` came in time.")
        if now < self._beat_at:
            return False
        self._beat_at = now + self._config.heartbeat_seconds
        # A client whose messages still wait is not being read, so its answer would not be heard.
        if connection.heard_at > self._pinged_at or connection.arrived:
            self._pinged_at = math.inf
        if now >= self._pinged_at + self._config.socket_patience_seconds:
            connection.close(Closing.OVER_A_LIMIT, "A ping was not answered in time.")
        self._pinged_at = min(self._pinged_at, now)
        connection.ping()
        return True
