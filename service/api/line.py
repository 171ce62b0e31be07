"""Requests take their steps in a line, which has a share of each turn of gevent's loop.

So those that wait for the same step run it while its code is in the processor's cache, and a
burst of them, as when many sockets open, does not hold up the moves on sockets that are open.
"""

import math
import time
from collections import deque
from functools import cache
from typing import Any, NamedTuple, TypeAlias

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
# Until it has waited this long, it passes up each turn that brings a socket's move.
_PATIENCE_SECONDS = 0.004
# A party is not split when the share runs out, so this bounds how far it overruns.
_LARGEST_PARTY = 4

_Party: TypeAlias = "list[Waiter[None]]"


def wait_in_line(step: str) -> None:
    """Before a step of a request, in its greenlet. It joins others who wait for the same step."""
    _line_of(get_hub()).wait(step)


def put_sockets_first() -> None:
    """A move has come on one, and needs a few short turns to be answered."""
    _line_of(get_hub()).socket_moved_at = time.monotonic()


class _Line:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._waiting: deque[tuple[str, _Party]] = deque()
        # By the step that it waits for.
        self._newest_party: dict[str, _Party] = {}
        self._next_turn: Any = hub.loop.timer(0)
        # None while nobody is in the line.
        self._waiting_since: float | None = None
        self.socket_moved_at = -math.inf

    def wait(self, step: str) -> None:
        party = self._newest_party.get(step)
        if party is None or len(party) == _LARGEST_PARTY:
            party = self._newest_party[step] = []
            self._waiting.append((step, party))
        waiter: Waiter[None] = Waiter(self._hub)
        party.append(waiter)
        if self._waiting_since is None:
            self._await_turn()
        waiter.get()

    def _await_turn(self) -> None:
        self._waiting_since = time.monotonic()
        self._next_turn.start(self._move_on, self.socket_moved_at)

    def _move_on(self, last_move_seen: float) -> None:
        self._next_turn.stop()
        now, moved_at = time.monotonic(), self.socket_moved_at
        waited = now - (self._waiting_since or now)
        if moved_at > last_move_seen and waited < _PATIENCE_SECONDS:
            self._next_turn.start(self._move_on, moved_at)
            return
        share = _BESIDE_SOCKETS if now < moved_at + _SOCKETS_FIRST_SECONDS else _USUAL
        stop_at = now + max(share.seconds, waited * share.part)
        try:
            while self._waiting and time.monotonic() < stop_at:
                self._let_through(*self._waiting.popleft())
        finally:
            self._waiting_since = None
            if self._waiting:
                self._await_turn()

    def _let_through(self, step: str, party: _Party) -> None:
        if self._newest_party[step] is party:
            del self._newest_party[step]
        for waiter in party:
            waiter.switch(None)


_line_of = cache(_Line)
