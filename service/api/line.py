"""Requests take their steps in a line, which has a share of each turn of gevent's loop.

So those that arrive together run each step while its code is in the processor's cache, and a
burst of them, as when many sockets open, does not hold up the moves on sockets that are open.
"""

import time
from collections import deque
from functools import cache
from typing import Any

from gevent import get_hub
from gevent.hub import Hub, Waiter

# In each turn the line has this long, or this share of the time for which it has waited.
_LEAST_SECONDS = 0.002
_LEAST_SHARE = 1 / 3


def wait_in_line() -> None:
    """Between two steps of a request, in its greenlet."""
    _line_of(get_hub()).wait()


class _Line:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._waiting: deque[Waiter[None]] = deque()
        self._next_turn: Any = hub.loop.timer(0)
        # None while nobody is in the line.
        self._waiting_since: float | None = None

    def wait(self) -> None:
        waiter: Waiter[None] = Waiter(self._hub)
        self._waiting.append(waiter)
        if self._waiting_since is None:
            self._await_turn()
        waiter.get()

    def _await_turn(self) -> None:
        self._waiting_since = time.monotonic()
        self._next_turn.start(self._move_on)

    def _move_on(self) -> None:
        self._next_turn.stop()
        now = time.monotonic()
        waited = now - (self._waiting_since or now)
        stop_at = now + max(_LEAST_SECONDS, waited * _LEAST_SHARE)
        try:
            while self._waiting and time.monotonic() < stop_at:
                self._waiting.popleft().switch(None)
        finally:
            self._waiting_since = None
            if self._waiting:
                self._await_turn()


_line_of = cache(_Line)
