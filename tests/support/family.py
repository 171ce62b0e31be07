"""The processes that a `cardledger` command has started, found only among its descendants."""

import signal
from contextlib import suppress

import psutil

from cardledger.workers.queues import BOT_QUEUES, WEBHOOKS
from tests.support.processes import eventually

# A fork has the supervisor's command line, and only its name is its own.
_FORKS = {
    "sweeper": ["sweeper"],
    "archiver": ["archiver"],
    "bot worker": ["worker", *BOT_QUEUES],
    "webhook worker": ["worker", WEBHOOKS],
}


def descendants(started):
    return [
        process
        for process in psutil.Process(started.process.pid).children(recursive=True)
        if is_alive(process)
    ]


def in_role(started, word):
    """Those with a word in their role: `web`, `sweeper`, `worker`, or a queue's name."""
    return [process for process in descendants(started) if word in _role_of(process)]


def web_workers(started):
    """The processes that answer requests, without the one that forks them."""
    return [p for p in in_role(started, "web") if _parent_id(p) not in (started.process.pid, None)]


def is_alive(process):
    try:
        # A process shows as a zombie while its other threads, and so its sockets, are still there.
        is_gone = process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
        return process.is_running() and not is_gone
    except psutil.NoSuchProcess:
        return False


def send(process, how):
    with suppress(psutil.NoSuchProcess):
        process.send_signal(how)


def kill(processes):
    for process in processes:
        send(process, signal.SIGKILL)
    await_exit(processes)


def await_exit(processes, seconds=10):
    eventually(lambda: not any(map(is_alive, processes)), seconds, f"the end of {processes}")


def _parent_id(process):
    with suppress(psutil.NoSuchProcess):
        return process.ppid()


def _role_of(process):
    with suppress(psutil.NoSuchProcess):
        command = process.cmdline()
        return command if "cardledger.serving.roles" in command else _FORKS.get(process.name(), [])
    return []
