"""Which webhooks go next: the oldest, except that retries never take every place."""

from collections.abc import Mapping

from cardledger.service.store.due import Mark
from cardledger.service.store.outbox import WebhookOutbox
from cardledger.workers.webhooks.retries import is_retry

_PAGE = 100
# A mark is dated before it is committed, so it can appear behind marks that have been read.
_COMMIT_MS = 1000


class Selector:
    """A retry is likely to hang again, so half of the places are kept for first attempts."""

    def __init__(self, outbox: WebhookOutbox, places: int) -> None:
        self._outbox = outbox
        self._places = places
        self._retry_places = max(1, places // 2)
        # Only retries are due before this time, so a backlog of them is read just once.
        self._searched_to = 0

    def select(self, now: int, in_flight: Mapping[str, Mark]) -> list[Mark]:
        """No more than there are free places."""
        free = self._places - len(in_flight)
        if not free:
            return []
        oldest = [mark for mark in self._outbox.due(now, free) if mark.member not in in_flight]
        room = self._retry_places - sum(map(is_retry, in_flight.values()))
        held_back = [mark for mark in oldest if is_retry(mark)][room:]
        chosen = [mark for mark in oldest if mark not in held_back]
        if not held_back:
            return chosen
        behind = self._first_attempts(now)
        chosen += [mark for mark in behind if mark not in chosen and mark.member not in in_flight]
        return chosen[:free]

    def _first_attempts(self, now: int) -> list[Mark]:
        """The oldest of them, however many retries are due before."""
        self._searched_to = since = min(self._searched_to, now)
        while True:
            page = self._outbox.due(now, _PAGE, since)
            found = [mark for mark in page if not is_retry(mark)]
            if found or len(page) < _PAGE:
                self._searched_to = min(found[0].due_at if found else now, now - _COMMIT_MS)
                return found
            since = max(page[-1].due_at, since + 1)
