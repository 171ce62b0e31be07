"""Running operations one call to Redis at a time, in an order that the test chooses."""

from contextlib import suppress
from functools import partial

from greenlet import getcurrent, greenlet

from cardledger.domain.refusal import Refusal


def stepped(backend):
    """Make the backend stop before each round trip, within a `Run`."""
    backend.send = partial(in_turn, backend.send)
    backend.gather = partial(in_turn, backend.gather)
    return backend


class Run(greenlet):
    """An operation that is stopped before its next call."""

    def __init__(self, operation):
        super().__init__()
        self._operation = operation
        # Not if it is refused or killed.
        self.succeeded = False
        self.result = None
        self.hears_reply = True
        self.switch()

    def run(self):
        with suppress(Refusal):
            self.result = self._operation()
            self.succeeded = True

    def step(self, calls=1):
        for _ in range(calls):
            if not self.dead:
                self.switch()
        return self

    def lose_reply(self):
        """Redis gets the next call, and the next step sends it again, as after a broken link."""
        self.hears_reply = False
        self.step()
        self.hears_reply = True

    def finish(self):
        while not self.dead:
            self.step()
        return self

    def kill(self):
        """As when its process dies: not even a `finally` reaches Redis."""
        while not self.dead:
            self.throw()


def in_turn(call, *arguments, **more):
    run = getcurrent()
    if not isinstance(run, Run):
        return call(*arguments, **more)
    while True:
        run.parent.switch()
        reply = call(*arguments, **more)
        if run.hears_reply:
            return reply
