"""Python's garbage collector, in the processes that are ours alone."""

import atexit
import gc

_YOUNG_OBJECTS = 20_000
_YOUNG_OBJECTS_IN_A_SERVER = 2000
_YOUNG_COLLECTIONS_IN_A_SERVER = 100


def collect_less_often() -> None:
    """Call it before the imports, which set off many collections that find nothing.

    A busy moment also holds thousands of objects that will free themselves.
    """
    gc.set_threshold(_YOUNG_OBJECTS)
    # Taking every module apart at the exit would cost a third as much as importing it did.
    atexit.unregister(gc.freeze)
    atexit.register(gc.freeze)


def collect_briefly() -> None:
    """For a server that has started, where every move waits out a collection."""
    # What exists now lives for ever, so the collector need not look at it again.
    gc.freeze()
    gc.set_threshold(_YOUNG_OBJECTS_IN_A_SERVER, _YOUNG_COLLECTIONS_IN_A_SERVER)
