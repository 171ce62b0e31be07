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
from functools import partial
from types import FrameType
from typing import NamedTuple, Self

from cardledger.serving import exit_reason
from cardledger.serving.forking import Fork, can_fork
from cardledger.settings import BadSetting

log = logging.getLogger(__name__)

# Together they stay inside the ten seconds that Docker allows after SIGTERM.
_DRAIN_SECONDS = 7.0
_STORAGE_STOP_SECONDS = 2.5

_TICK = 0.05
_FIRST_PAUSE, _LONGEST_PAUSE = 0.1, 1.0
_SETTLED_AFTER = 5.0
_PR_SET_PDEATHSIG = 1
_WATCH_EVERY = 0.5

# Longer than a start takes on a very busy machine.
_STARTED_AFTER = 30.0
_MOST_FAILED_STARTS = 5
# These say nothing against the child: it was told to stop, was killed, or is waiting for Redis.
_BLAMELESS_EXITS = (0, os.EX_UNAVAILABLE, -signal.SIGTERM, -signal.SIGKILL, -signal.SIGHUP)


class Cause(NamedTuple):
    text: str
    # Whether it may pass while the child is restarted, as a full disk does.
    is_temporary: bool = False


class ChildFailed(BadSetting):
    """A child can't start. To go on would hide that from whatever runs the supervisor."""


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str]
    descriptors: Sequence[int] = ()
    # Storage stops last, because the others need it to finish their work.
    is_storage: bool = False
    # Asked after each failure.
    explain: Callable[[], Cause | None] = lambda: None
    # While this is off, any exit ends the supervisor.
    restarts: bool = True
    # Does what the command does, in a fork of the supervisor, which starts sooner.
    main: Callable[[], None] | None = None
    process: "subprocess.Popen[bytes] | Fork | None" = field(default=None, init=False)
    # Other children's, which a fork would otherwise keep open.
    foreign_descriptors: Sequence[int] = field(default=(), init=False)
    _started_at: float = field(default=0.0, init=False)
    _restart_at: float = field(default=0.0, init=False)
    _pause: float = field(default=0.0, init=False)
    _failed_starts: int = field(default=0, init=False)
    _reasons: exit_reason.ReasonPipe = field(default_factory=exit_reason.ReasonPipe, init=False)

    def keep_running(self) -> None:
        """Raises ChildFailed when another restart is of no use."""
        if self.process and (status := self.process.poll()) is not None:
            self.kill()
            failed = status not in _BLAMELESS_EXITS
            self._plan_restart(_describe_exit(status), self._reasons.take(), failed=failed)
        if self.process is None and time.monotonic() >= self._restart_at:
            self._started_at = time.monotonic()
            try:
                self._spawn()
            except OSError as error:
                self._plan_restart("could not be run", str(error), failed=True)

    def _spawn(self) -> None:
        """In a session of its own, so that Ctrl-C reaches only the supervisor."""
        environment = {**self.environment, exit_reason.VARIABLE: str(self._reasons.writer)}
        if self.main and can_fork():
            main = partial(_run_while_parent_lives, self.main, os.getpid())
            self.process = Fork(self.name, main, environment, self.foreign_descriptors)
        else:
            self.process = subprocess.Popen(
                self.command,
                env=environment,
                stdin=subprocess.DEVNULL,
                pass_fds=[*self.descriptors, self._reasons.writer],
                start_new_session=True,
                preexec_fn=_stop_with_parent,
            )
        log.debug("%s started", self.name, extra={"fields": {"pid": self.process.pid}})

    def _plan_restart(self, what: str, reason: str, *, failed: bool) -> None:
        now = time.monotonic()
        lived = now - self._started_at
        cause = self.explain() if failed else None
        why = " ".join(filter(None, [reason and reason.rstrip(".") + ".", cause and cause.text]))
        if not self.restarts:
            raise ChildFailed(f"{self.name} {what} at start. {why}".strip())
        counts = failed and lived < _STARTED_AFTER and not (cause and cause.is_temporary)
        self._failed_starts = self._failed_starts + 1 if counts else 0
        if self._failed_starts >= _MOST_FAILED_STARTS:
            times = f"{self._failed_starts} times in a row"
            raise ChildFailed(f"{self.name} can't start: it {what}, {times}. {why}".strip())
        log.warning("%s %s, and is restarted%s", self.name, what, why and f". {why}")
        settled = lived > _SETTLED_AFTER
        self._pause = 0 if settled else min(max(2 * self._pause, _FIRST_PAUSE), _LONGEST_PAUSE)
        self._restart_at = now + self._pause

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
        self._checks: list[Callable[[], None]] = []
        self._check_at = 0.0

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
        child.foreign_descriptors = [it for other in self._children for it in other.descriptors]
        self._children.append(child)
        child.keep_running()
        return child

    def watch(self, check: Callable[[], None]) -> None:
        """Call `check` twice a second."""
        self._checks.append(check)

    def run(self, until: Callable[[], bool] = lambda: False) -> None:
        while not until():
            self.tick()

    def tick(self) -> None:
        """Pause, and restart children that have died. Raises Stopped after a signal."""
        time.sleep(_TICK)
        if self._stopping:
            raise Stopped
        if time.monotonic() >= self._check_at:
            self._check_at = time.monotonic() + _WATCH_EVERY
            for check in self._checks:
                check()
        for child in self._children:
            child.keep_running()

    def _stop_soon(self, _signal: int, _frame: FrameType | None) -> None:
        self._stopping = True


def _describe_exit(status: int) -> str:
    cause = signal.strsignal(-status) if status < 0 else None
    return f"exited with {status}" + (f" ({cause})" if cause else "")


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


def _run_while_parent_lives(main: Callable[[], None], parent: int) -> None:
    _stop_with_parent()
    if os.getppid() == parent:
        main()
