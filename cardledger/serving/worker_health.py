"""A container's health check: whether a worker of this host is registered with RQ."""

import os
import socket
import sys

from rq import Worker

from cardledger.service.store.backend import FAILURES
from cardledger.service.store.topology import client_for
from cardledger.settings import Settings


def problem(settings: Settings) -> str | None:
    """A worker stays registered only while it sends heartbeats."""
    try:
        workers = Worker.all(client_for(str(settings.queue_url or settings.redis_url)))
    except FAILURES as error:
        return f"Redis can't be used: {error}"
    if socket.gethostname() not in [worker.hostname for worker in workers]:
        return "No worker of this host is registered."
    return None


if __name__ == "__main__":
    sys.exit(problem(Settings.read(os.environ)))
