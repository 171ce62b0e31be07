"""A child that starts as a copy of the supervisor, and so need not import everything again."""

import gc
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from multiprocessing import get_context
from pathlib import Path

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def can_fork() -> bool:
    """macOS's own libraries don't survive a fork, and nor does a lock that another thread holds."""
    return sys.platform == "linux" and threading.active_count() == 1


class Fork:
    """Runs `main` in a session of its own. It has as much of `Popen` as a supervisor needs."""

    def __init__(
        self,
        name: str,
        main: Callable[[], None],
        environment: Mapping[str, str],
        to_close: Sequence[int],
    ) -> None:
        # Until the child has handlers of its own, the supervisor's would swallow these.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)

        def run() -> None:
            _leave_the_supervisor(name, environment, to_close)
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
            _run_to_the_last_line(main)

        self._process = get_context("fork").Process(target=run)
        try:
            self._process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        assert self._process.pid
        self.pid = self._process.pid

    def poll(self) -> int | None:
        return self._process.exitcode

    def wait(self) -> None:
        self._process.join()

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self) -> None:
        self.send_signal(signal.SIGTERM)


def _leave_the_supervisor(
    name: str, environment: Mapping[str, str], to_close: Sequence[int]
) -> None:
    # A collection would copy the pages that the two share, and close the supervisor's connections.
    gc.freeze()
    os.setsid()
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    for descriptor in to_close:
        os.close(descriptor)
    os.environ.clear()
    os.environ.update(environment)
    # Its command line is the supervisor's, so this is how `ps` and `top` tell them apart.
    with suppress(OSError):
        Path("/proc/self/comm").write_text(name)


def _run_to_the_last_line(main: Callable[[], None]) -> None:
    """A fork runs no exit handlers, since they are the supervisor's, so it empties the log here."""
    try:
        main()
    except Exception:
        traceback.print_exc()
        sys.exit(1)
    finally:
        for stream in filter(None, (sys.stdout, sys.stderr)):
            stream.close()
