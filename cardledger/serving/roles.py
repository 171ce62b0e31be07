"""What each child process runs. Each imports only what it needs."""

import os
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def role(name: str, *arguments: str) -> list[str]:
    """The command for a child. `-P` keeps the current folder from shadowing our packages."""
    return [sys.executable, "-P", "-m", "cardledger.serving.roles", name, *arguments]


def _web(host: str, port: str) -> None:
    # Before anything that uses a socket or a lock is imported.
    from gevent import monkey

    monkey.patch_all()
    from cardledger.serving.address import listen
    from cardledger.serving.web import serve_http
    from cardledger.settings import BadSetting

    try:
        listener = listen(host, int(port))
    except BadSetting as taken:
        sys.exit(taken.message)
    with _tidy_metrics(Path(os.environ["PROMETHEUS_MULTIPROC_DIR"])):
        serve_http(listener.detach())


@contextmanager
def _tidy_metrics(folder: Path) -> Iterator[None]:
    """Clears up after processes that were killed outright."""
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


def _worker(*queues: str) -> None:
    from cardledger import wiring
    from cardledger.settings import settings_of_child
    from service.store.backend import FAILURES
    from workers.worker import work

    settings = settings_of_child()
    try:
        work(wiring.queue_url(settings), queues, wiring.workshop(settings))
    except FAILURES:
        # The supervisor logs the exit, and starts another.
        sys.exit(os.EX_UNAVAILABLE)


def _sweeper() -> None:
    from cardledger import wiring
    from cardledger.settings import settings_of_child
    from workers.queues import Queues
    from workers.sweeper import Sweeper

    settings = settings_of_child()
    # SIGTERM simply ends it: what it has claimed falls due again.
    Sweeper(wiring.keeper(settings), Queues(wiring.queue_url(settings))).run(threading.Event())


def _memory(port: str) -> None:
    from fakeredis import TcpFakeServer

    TcpFakeServer(("127.0.0.1", int(port))).serve_forever()


if __name__ == "__main__":
    roles = {"web": _web, "worker": _worker, "sweeper": _sweeper, "memory": _memory}
    roles[sys.argv[1]](*sys.argv[2:])  # type: ignore[operator]
