"""The folder in which a machine's web processes keep their metrics."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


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
