"""Requests take their steps in a line, which has a share of each turn of gevent's loop.

So those that arrive together run each step while its code is in the processor's cache, and a
burst of them, as when many sockets open, does not hold up the moves on sockets that are open.
"""

import math
import time
from collections import deque
from functools import cache
from typing import Any, NamedTuple

from gevent import get_hub
from gevent.hub import Hub, Waiter


class _Share(NamedTuple):
    """Of one turn: this long, or this part of the time that the line has waited, if more."""

    seconds: float
    part: float


_USUAL = _Share(0.002, 1 / 3)
_BESIDE_SOCKETS = _Share(0.0003, 1 / 8)
# For how long after a socket's move the line keeps to its smaller share.
_SOCKETS_FIRST_SECONDS = 0.02


def wait_in_line() -> None:
    """Between two steps of a request, in its greenlet."""
    _line_of(get_hub()).wait()


def put_sockets_first() -> None:
    """A move has come on one, and needs a few short turns to be answered."""
    _line_of(get_hub()).sockets_first_until = time.monotonic() + _SOCKETS_FIRST_SECONDS


class _Line:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._waiting: deque[Waiter[None]] = deque()
        self._next_turn: Any = hub.loop.timer(0)
        # None while nobody is in the line.
        self._waiting_since: float | None = None
        self.sockets_first_until = -math.inf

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
        share = _BESIDE_SOCKETS if now < self.sockets_first_until else _USUAL
        waited = now - (self._waiting_since or now)
        stop_at = now + max(share.seconds, waited * share.part)
        try:
            while self._waiting and time.monotonic() < stop_at:
                self._waiting.popleft().switch(None)
        finally:
            self._waiting_since = None
            if self._waiting:
                self._await_turn()


_line_of = cache(_Line)
