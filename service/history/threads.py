"""Running blocking work on real threads, and waiting for it no longer than a caller can."""

import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


class Threads:
    """Under gevent only the calling greenlet waits, so feeds and moves go on."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool: Any = None
        self._free = threading.Semaphore(count)

    def run(self, work: Callable[[], T], seconds: float) -> T:
        """Raises TimeoutError. Work that has begun by then runs on, and keeps its thread."""
        give_up_at = time.monotonic() + seconds
        if not self._free.acquire(timeout=seconds):
            raise TimeoutError

        def outcome() -> tuple[Any, Exception | None]:
            # gevent would print an error that ended a task.
            try:
                return work(), None
            except Exception as error:
                return None, error

        left = max(0.0, give_up_at - time.monotonic())
        value: T
        value, error = (self._on_gevent if _is_patched() else self._on_threads)(outcome, left)
        if error:
            raise error
        return value

    def _on_threads(self, work: Callable[[], T], seconds: float) -> T:
        self._pool = self._pool or ThreadPoolExecutor(self._count, "database")
        future = self._pool.submit(work)
        future.add_done_callback(lambda _future: self._free.release())
        result: T = future.result(seconds)
        return result

    def _on_gevent(self, work: Callable[[], T], seconds: float) -> T:
        from gevent import Timeout, spawn
        from gevent.threadpool import ThreadPool

        if self._pool is None:
            self._pool = ThreadPool(self._count)
        task = self._pool.spawn(work)
        # A link runs in the event loop, where it can't wait for the semaphore's own lock.
        task.rawlink(lambda _task: spawn(self._free.release))
        with Timeout(seconds, TimeoutError):
            result: T = task.get()
        return result


def _is_patched() -> bool:
    monkey = sys.modules.get("gevent.monkey")
    return bool(monkey and monkey.is_module_patched("threading"))
