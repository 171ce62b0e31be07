"""Python's garbage collector, in the processes that are ours alone."""

import atexit
import gc

_YOUNG_OBJECTS = 20_000


def collect_less_often() -> None:
    """Call it before the imports, which set off many collections that find nothing.

    A busy moment also holds thousands of objects that will free themselves.
    """
    gc.set_threshold(_YOUNG_OBJECTS)
    # Taking every module apart at the exit would cost a third as much as importing it did.
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)
