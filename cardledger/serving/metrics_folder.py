"""The folder in which a machine's web processes keep their metrics."""

import logging
import os
import shutil
import signal
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from cardledger.serving.disks import full_disk
from cardledger.serving.supervisor import Cause, Child
from cardledger.settings import BadSetting

log = logging.getLogger(__name__)

_TOUCH_EVERY = 600.0


class MetricsFolder:
    """The supervisor's side: it makes the folder, and guards it against temp cleaners."""

    def __init__(self) -> None:
        try:
            self.path = Path(tempfile.mkdtemp(prefix="cardledger-metrics-"))
        except OSError as error:
            raise BadSetting(
                f"No temporary folder can be made: {error.strerror}. Free space, or set TMPDIR."
            ) from None
        self._counters: set[Path] = set()
        self._touch_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.path, ignore_errors=True)

    def explain(self) -> Cause | None:
        """The files are mapped into memory, so a full disk shows only as a bus error."""
        return full_disk(self.path)

    def check(self, web: Child) -> None:
        # Failing that, the next check tries again.
        with suppress(OSError):
            files = set(self.path.glob("*.db"))
            if not self._is_ours() or not self._counters <= files:
                self._renew(web)
                return
            # A live gauge's file is rightly removed when its process ends.
            self._counters = {file for file in files if not file.name.startswith("gauge_live")}
            if time.monotonic() >= self._touch_at:
                # Cleaners go by age, and a write through mapped memory may not show in it.
                for path in (self.path, *files):
                    os.utime(path)
                self._touch_at = time.monotonic() + _TOUCH_EVERY

    def _is_ours(self) -> bool:
        try:
            owner = self.path.lstat().st_uid
        except FileNotFoundError:
            return False
        if owner != os.getuid():
            raise BadSetting(f"{self.path} was removed, and now belongs to another user.")
        return True

    def _renew(self, web: Child) -> None:
        # All must go, because Prometheus would take a sum that fell partway for a sudden rise.
        shutil.rmtree(self.path, ignore_errors=True)
        self.path.mkdir(mode=0o700, parents=True)
        self._counters = set()
        log.warning("Files were removed from %s, so metrics start again at 0", self.path)
        if web.process:
            # gunicorn starts new workers, which make new files, and drains the old ones.
            web.process.send_signal(signal.SIGHUP)


@contextmanager
def metrics_folder() -> Iterator[None]:
    """Clears up after processes that were killed outright."""
    folder = Path(os.environ["PROMETHEUS_MULTIPROC_DIR"])
    # The feeds of an earlier web process would be counted as open for ever.
    for gauge in folder.glob("gauge_live*"):
        gauge.unlink()
    supervisor, master = os.getppid(), os.getpid()
    try:
        yield
    finally:
        # gunicorn's forked workers come this way too.
        if os.getpid() == master and os.getppid() != supervisor:
            shutil.rmtree(folder, ignore_errors=True)
