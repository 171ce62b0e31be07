"""Standard output and error that never make a server wait for their reader, or fail."""

import atexit
import io
import os
import select
import stat
import sys
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any, TextIO

MOST_WAITING_LINES = 10_000
# Lines are written in batches, so that the thread seldom competes for the interpreter.
_BATCH_SECONDS = 0.02
_EXIT_PATIENCE_SECONDS = 1.0


def nonblocking(stream: TextIO, loss_notice: Callable[[int], str]) -> TextIO:
    """A stream to the same place. `loss_notice` words the line that says how many were dropped."""
    try:
        if isinstance(stream.buffer, _Direct):
            return stream
        descriptor = stream.fileno()
        is_file = stat.S_ISREG(os.fstat(descriptor).st_mode)
        stream.flush()
    except (AttributeError, OSError, ValueError):
        # It is closed, or in memory.
        return stream
    # A file has no reader to wait for, and gets each line even if the process is then killed.
    raw = _Direct(descriptor) if is_file else _Queued(descriptor, loss_notice)
    return io.TextIOWrapper(raw, stream.encoding, "backslashreplace", line_buffering=True)


class _Direct(io.RawIOBase):
    name = "<log>"

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor

    def fileno(self) -> int:
        return self._descriptor

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._write_all(data)
        return len(data)

    def _write_all(self, data: bytes) -> None:
        while data:
            try:
                data = data[os.write(self._descriptor, data) :]
            except BlockingIOError:
                # Another user of the pipe has made it non-blocking.
                _unpatched("time", "sleep")(_BATCH_SECONDS)
            except OSError:
                # A full disk or a closed pipe costs the line, and nothing more.
                return


class _Queued(_Direct):
    """A thread does the waiting. O_NONBLOCK would also affect all others who share the pipe."""

    def __init__(self, descriptor: int, loss_notice: Callable[[int], str]) -> None:
        super().__init__(descriptor)
        self._loss_notice = loss_notice
        self._is_exiting = False
        self._reset()
        os.register_at_fork(after_in_child=self._reset)
        atexit.register(self._finish_at_exit)

    def _reset(self) -> None:
        """A forked process has no thread, and leaves the waiting lines to its parent."""
        self._queue = _unpatched("queue", "SimpleQueue")()
        # Unlike a flag, an iterator can be tested and cleared in one step.
        self._first_use = iter([True])
        self._accepted = self._written = self._dropped = self._reported = 0

    def write(self, data: Any) -> int:
        for line in bytes(data).splitlines(keepends=True):
            if self._accepted - self._written >= MOST_WAITING_LINES:
                self._dropped += 1
                continue
            self._accepted += 1
            self._queue.put(line)
            if next(self._first_use, False):
                self._start_thread()
        return len(data)

    def close(self) -> None:
        # At exit this module may be gone, and Python would report that on the pipe, and block.
        if not self._is_exiting:
            self._finish()
        super().close()

    def _finish_at_exit(self) -> None:
        self._is_exiting = True
        self._finish()

    def _start_thread(self) -> None:
        try:
            _unpatched("_thread", "start_new_thread")(self._write_for_ever, ())
        except RuntimeError:
            # The limit on threads is reached, so the next line tries again.
            self._first_use = iter([True])

    def _write_for_ever(self) -> None:
        sleep = _unpatched("time", "sleep")
        while True:
            lines = [self._queue.get()]
            lines += [self._queue.get() for _ in range(self._queue.qsize())]
            for batch in _atomic_batches(lines):
                self._write_all(b"".join(batch))
                self._written += len(batch)
            if lost := self._dropped - self._reported:
                self._reported += lost
                self._write_all(self._loss_notice(lost).encode() + b"\n")
            sleep(_BATCH_SECONDS)

    def _finish(self) -> None:
        give_up_at = time.monotonic() + _EXIT_PATIENCE_SECONDS
        while self._written < self._accepted and time.monotonic() < give_up_at:
            _unpatched("time", "sleep")(_BATCH_SECONDS / 4)


def _atomic_batches(lines: list[bytes]) -> Iterator[list[bytes]]:
    """A pipe may mix a write of over PIPE_BUF bytes with those of other processes."""
    batch: list[bytes] = []
    size = 0
    for line in lines:
        if batch and size + len(line) > select.PIPE_BUF:
            yield batch
            batch, size = [], 0
        batch.append(line)
        size += len(line)
    yield batch


def _unpatched(module: str, name: str) -> Any:
    """gevent's threads are greenlets, and one that blocked in a write would stop them all."""
    if monkey := sys.modules.get("gevent.monkey"):
        return monkey.get_original(module, name)
    return getattr(import_module(module), name)
