"""Rate limits that all processes share.

A process reports a caller's hits in batches of a fiftieth of the limit, so ordinary play costs no
round trip. Whichever process takes a caller over the limit tells the others.
"""

import threading
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from cardledger.domain.refusal import Refusal
from cardledger.service.store import keys
from cardledger.service.store.counters import LIMITS_CHANNEL
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.store import Store

WINDOW_SECONDS = 60
_BATCHES = 50
# Past this many callers in a window, each hit is reported at once and nothing more is held.
_MOST_CALLERS = 100_000


class Limit(NamedTuple):
    name: str
    # None lifts it.
    per_minute: int | None
    complaint: str


class RateLimited(Refusal):
    def __init__(self, limit: Limit, retry_after: int) -> None:
        super().__init__("rate_limited", f"{limit.complaint} Try again in {retry_after} seconds.")
        self.retry_after = retry_after


class Limiter:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._window = 0
        self._unreported: Counter[str] = Counter()
        self._used_up: set[str] = set()
        self._lock = threading.Lock()
        store.notices.on(LIMITS_CHANNEL, lambda counter: self._used_up.add(counter))

    def check(self, limit: Limit, caller: str) -> None:
        """Refuse a caller who has used up the limit, without counting a hit."""
        if limit.per_minute and self._counter(limit, caller) in self._used_up:
            raise self._refusal(limit)

    def hit(self, limit: Limit, caller: str) -> None:
        if not limit.per_minute:
            return
        counter = self._counter(limit, caller)
        if counter in self._used_up:
            raise self._refusal(limit)
        with self._lock:
            if self._hold(counter, limit.per_minute):
                return
            hits = self._unreported.pop(counter, 0) + 1
        # Without Redis the request fails anyway, and with its memory full reads should still work.
        with suppress(StorageUnavailable):
            total = self._store.counters.add_hits(counter, hits, limit.per_minute, WINDOW_SECONDS)
            if total >= limit.per_minute:
                self._used_up.add(counter)
            if total > limit.per_minute:
                raise self._refusal(limit)

    def hit_at_once(self, limit: Limit, caller: str) -> bool:
        """Count a hit that is allowed and needs no round trip. Any other is left to `hit`.

        It is for gevent's loop, where nothing runs meanwhile, and so takes no lock.
        """
        if not limit.per_minute:
            return True
        counter = self._counter(limit, caller)
        return counter not in self._used_up and self._hold(counter, limit.per_minute)

    def _hold(self, counter: str, per_minute: int) -> bool:
        hits = self._unreported[counter] + 1
        has_room = hits > 1 or len(self._unreported) < _MOST_CALLERS
        if is_held := has_room and hits < per_minute // _BATCHES:
            self._unreported[counter] = hits
        return is_held

    def _counter(self, limit: Limit, caller: str) -> str:
        window = self._store.clock.now() // 1000 // WINDOW_SECONDS
        # Readings of the clock may straddle a boundary. Further back than that, it has stepped.
        if not 0 <= self._window - window <= 1:
            self._window = window
            self._unreported = Counter()
            self._used_up = {name for name in tuple(self._used_up) if name.endswith(f":{window}")}
        return f"{limit.name}:{keys.digest(caller)}:{window}"

    def _refusal(self, limit: Limit) -> RateLimited:
        return RateLimited(limit, WINDOW_SECONDS - self._store.clock.now() // 1000 % WINDOW_SECONDS)
