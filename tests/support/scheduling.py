"""A pytest plug-in that says which tests xdist runs together, and in what order."""

import gc
import os
from contextlib import suppress
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
# These have long files or groups, which would keep one worker busy after the rest had finished.
_FIRST = (
    "native",
    "faults",
    "packaging",
    "api/live",
    # Its files are spread over the workers. They come in a row, so each worker starts one server
    # and one browser for all that it takes.
    "browser",
    "deployment",
    "clients",
    "serving",
)
# These have short files that never wait, and so fill the gaps at the end.
_LAST = ("api", "domain")


def pytest_configure(config):
    """Has Linux let a process finish its turn before it runs one that this has woken.

    Clients, servers and browsers then take their messages in batches, for less CPU time. Every
    process that a worker starts inherits this.
    """
    if hasattr(config, "workerinput") and hasattr(os, "SCHED_BATCH"):
        # Some sandboxes refuse.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


# Before xdist reads the groups.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if not hasattr(config, "workerinput"):
        return
    for item in items:
        if not item.get_closest_marker("xdist_group"):
            # So that what a file's tests share is made once, and not in each worker.
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}.{item.path.stem}"))
    places = {path: _place(path) for path in {item.path for item in items}}
    items.sort(key=lambda item: places[item.path])


def pytest_collection_finish():
    """The tests and all that they import last for the whole run."""
    gc.freeze()


def _place(path):
    for place, folder in (*enumerate(_FIRST, -len(_FIRST)), *enumerate(_LAST, 1)):
        if path.is_relative_to(TESTS / folder):
            return place
    return 0
