"""Redis's time, so that machines whose clocks differ still agree on deadlines."""

import math
import time
from collections.abc import Sequence

_JUST_SECONDS = 0.1


class RedisClock:
    """Runs on locally from the last TIME that a script brought back, at no round trip.

    It runs on the monotonic clock, so a step of this machine's own clock does not move it.
    """

    def __init__(self) -> None:
        self._offset = time.time() - time.monotonic()
        self._set_at = -math.inf

    @property
    def was_just_set(self) -> bool:
        return time.monotonic() < self._set_at + _JUST_SECONDS

    def now(self) -> int:
        """Milliseconds since the epoch."""
        return int((time.monotonic() + self._offset) * 1000)

    def set(self, reply: Sequence[bytes]) -> None:
        seconds, microseconds = reply
        self._set_at = time.monotonic()
        self._offset = int(seconds) + int(microseconds) / 1e6 - self._set_at
