"""A receiver that hangs on some webhooks and answers the rest."""

import threading

from tests.support.processes import eventually

_HANGING = 20
# Less than the time-out, so that only a worker that delivers many at once gets through.
_PATIENCE_SECONDS = 4


def hang_webhooks(stage, _rng):
    """The next 20 webhooks get no answer. Others must be delivered while those still hang."""
    receiver, released, lock = stage.receiver, threading.Event(), threading.Lock()
    held = set()

    def hangs(hook):
        name = (hook["data"]["id"], hook["data"]["version"], hook["type"])
        with lock:
            if len(held) < _HANGING:
                held.add(name)
        return name in held and released.wait()

    usual, receiver.hangs = receiver.hangs, hangs
    try:
        eventually(lambda: len(held) == _HANGING, what="webhooks to hang")
        before = len(receiver.arrived)
        eventually(
            lambda: len(receiver.arrived) > before,
            _PATIENCE_SECONDS,
            "a webhook to pass those that hang",
        )
    finally:
        receiver.hangs = usual
        released.set()
