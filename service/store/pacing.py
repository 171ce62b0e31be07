"""Long work is done a page at a time, so that a web process's other requests can run between."""

import time

# Entries or games. A page takes about 2 ms to read and fold.
PAGE = 100


def give_way() -> None:
    """Under gevent, let every request that is ready run first.

    A call to Redis is not enough, as its reply may be there at once. Nor is `sleep(0)`, after
    which gevent need not look at its sockets.
    """
    time.sleep(1e-6)
