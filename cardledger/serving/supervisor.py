"""Keeping child processes running, and leaving none behind."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from types import FrameType
from typing import Self

log = logging.getLogger(__name__)

# Together they stay inside the ten seconds that Docker allows after SIGTERM.
_DRAIN_SECONDS = 7.0
_STORAGE_STOP_SECONDS = 2.5

_TICK = 0.05
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 1.0
_SETTLED_AFTER = 5.0
_PR_SET_PDEATHSIG = 1


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str]
    descriptors: Sequence[int] = ()
    # Storage stops last, because the others need it to finish their work.
    is_storage: bool = False
    process: "subprocess.Popen[bytes] | None" = field(default=None, init=False)
    _started_at: float = field(default=0.0, init=False)
    _restart_at: float = field(default=0.0, init=False)
    _pause: float = field(default=0.0, init=False)

    def keep_running(self) -> None:
        now = time.monotonic()
        if self.process and self.process.poll() is not None:
            log.warning("%s exited with %d, and is restarted", self.name, self.process.returncode)
            self.kill()
            settled = now - self._started_at > _SETTLED_AFTER
            self._pause = 0 if settled else min(max(2 * self._pause, _FIRST_PAUSE), _LONGEST_PAUSE)
            self._restart_at = now + self._pause
        if self.process is None and now >= self._restart_at:
            self._started_at = now
            # In a session of its own, so that Ctrl-C reaches only the supervisor.
            self.process = subprocess.Popen(
                self.command,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                pass_fds=self.descriptors,
                start_new_session=True,
                preexec_fn=_stop_with_parent,
            )
            log.debug("%s started", self.name, extra={"fields": {"pid": self.process.pid}})

    @property
    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def kill(self) -> None:
        """End it and whatever it started."""
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            self.process = None


class Stopped(Exception):
    """A signal asked the supervisor to stop."""


class Supervisor:
    """A context whose exit stops every child. SIGINT, SIGTERM and SIGHUP lead to that exit."""

    def __init__(self) -> None:
        self._children: list[Child] = []
        self._stopping = False

    def __enter__(self) -> Self:
        signal.signal(signal.SIGINT, self._stop_soon)
        signal.signal(signal.SIGTERM, self._stop_soon)
        # Under nohup it is ignored, and must stay so.
        if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self._stop_soon)
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> bool:
        _stop([child for child in self._children if not child.is_storage], _DRAIN_SECONDS)
        _stop([child for child in self._children if child.is_storage], _STORAGE_STOP_SECONDS)
        return kind is Stopped

    def start(self, child: Child) -> Child:
        self._children.append(child)
        child.keep_running()
        return child

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        while not until():
            self.tick()

    def tick(self) -> None:
        """Pause, and restart children that have died. Raises Stopped after a signal."""
        time.sleep(_TICK)
        if self._stopping:
            raise Stopped
        for child in self._children:
            child.keep_running()

    def _stop_soon(self, _signal: int, _frame: FrameType | None) -> None:
        self._stopping = True


def _stop(children: list[Child], seconds: float) -> None:
    for child in children:
        if child.process:
            child.process.terminate()
    give_up_at = time.monotonic() + seconds
    while any(child.is_running for child in children) and time.monotonic() < give_up_at:
        time.sleep(_TICK)
    for child in children:
        child.kill()


def _stop_with_parent() -> None:
    """Runs in the child. Only Linux can tell it that the supervisor was killed outright."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)
