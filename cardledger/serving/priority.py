"""Letting other processes go first where cores are short."""

import os
from contextlib import suppress
from pathlib import Path

_NICER_BY = 5


def lower_priority() -> None:
    niceness = os.nice(_NICER_BY)
    # Linux may share the cores out by session first, and then only the session's value counts.
    if os.getsid(0) == os.getpid():
        with suppress(OSError):
            Path("/proc/self/autogroup").write_text(str(niceness))
