"""Doing things at the same moment."""

import threading
from concurrent.futures import ThreadPoolExecutor


def at_once(act, subjects):
    """What `act` returns for each subject, with all of the calls released together."""
    subjects = list(subjects)
    ready = threading.Barrier(len(subjects))

    def when_all_are_ready(subject):
        ready.wait(30)
        return act(subject)

    with ThreadPoolExecutor(len(subjects)) as threads:
        return list(threads.map(when_all_are_ready, subjects))
