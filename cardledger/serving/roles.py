"""What each child process runs. Each imports only what it needs."""

import os
import signal
import sys
import threading

from cardledger.collector import collect_less_often


def role(name: str, *arguments: str) -> list[str]:
    """The command for a child. `-P` keeps the current folder from shadowing our packages."""
    return [sys.executable, "-P", "-m", "cardledger.serving.roles", name, *arguments]


def _web(host: str, port: str) -> None:
    # Before anything that uses a socket or a lock is imported.
    from gevent import monkey

    monkey.patch_all()
    from cardledger.serving.address import listen
    from cardledger.serving.metrics_folder import metrics_folder
    from cardledger.serving.web import serve_http

    listener = listen(host, int(port))
    with metrics_folder():
        serve_http(listener.detach())


def _worker(*queues: str) -> None:
    from redis.exceptions import NoPermissionError

    from cardledger.service.store.backend import FAILURES
    from cardledger.settings import settings_of_child
    from cardledger.wiring import queue_url
    from cardledger.wiring.turns import job_context
    from cardledger.workers.queues import WEBHOOKS
    from cardledger.workers.worker import work

    settings = settings_of_child()
    if queues == (WEBHOOKS,) and settings.webhook_url:
        from cardledger.wiring.webhooks import webhook_worker

        webhook_worker(settings).run(_set_on_sigterm())
        return
    try:
        work(queue_url(settings), queues, job_context(settings))
    except NoPermissionError:
        # Unlike an outage, it won't pass.
        raise
    except FAILURES:
        # The supervisor logs the exit, and starts another.
        sys.exit(os.EX_UNAVAILABLE)


def _set_on_sigterm() -> threading.Event:
    stop = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    return stop


def _sweeper() -> None:
    from cardledger.settings import settings_of_child
    from cardledger.wiring.turns import turn_sweeper

    # SIGTERM simply ends it: what it has claimed falls due again.
    turn_sweeper(settings_of_child()).run(threading.Event())


def _archiver() -> None:
    from cardledger.serving.priority import lower_priority
    from cardledger.settings import settings_of_child
    from cardledger.wiring.archiving import archiver

    # Nobody waits for it, so where cores are short, moves go first.
    lower_priority()
    archiver(settings_of_child()).run(_set_on_sigterm())


def _memory(port: str) -> None:
    from fakeredis import TcpFakeServer

    TcpFakeServer(("127.0.0.1", int(port))).serve_forever()


def run_role(name: str, *arguments: str) -> None:
    collect_less_often()
    roles = {
        "web": _web,
        "worker": _worker,
        "sweeper": _sweeper,
        "archiver": _archiver,
        "memory": _memory,
    }
    try:
        roles[name](*arguments)  # type: ignore[operator]
    except Exception as error:
        from cardledger.service.store.errors import StorageUnavailable
        from cardledger.serving import exit_reason

        exit_reason.report(error)
        if isinstance(error, StorageUnavailable):
            sys.exit(os.EX_UNAVAILABLE)
        raise


if __name__ == "__main__":
    run_role(*sys.argv[1:])
