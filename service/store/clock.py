"""Redis's time, so that machines whose clocks differ still agree on deadlines."""

import time
from collections.abc import Sequence


class RedisClock:
    """Runs on locally from the last TIME that a script brought back, at no round trip.

    It runs on the monotonic clock, so a step of this machine's own clock does not move it.
    """

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()

    def now(self) -> int:
        """Milliseconds since the epoch."""
        return int((time.monotonic() + self._offset) * 1000)

    def set(self, reply: Sequence[bytes]) -> None:
        seconds, microseconds = reply
        self._offset = int(seconds) + int(microseconds) / 1e6 - time.monotonic()
