"""The processes that a `cardledger` command has started, found only among its descendants."""

import signal
from contextlib import suppress

import psutil

from tests.support.processes import eventually


def descendants(started):
    return [
        process
        for process in psutil.Process(started.process.pid).children(recursive=True)
        if is_alive(process)
    ]


def in_role(started, word):
    """Those with a word in their command: `web`, `sweeper`, `worker`, or a queue's name."""
    found = []
    for process in descendants(started):
        with suppress(psutil.NoSuchProcess):
            command = process.cmdline()
            if "cardledger.serving.roles" in command and word in command:
                found.append(process)
    return found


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
