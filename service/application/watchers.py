"""Waking the feeds and long polls of this process when their game changes."""

import queue
import threading
from collections import Counter

from cardledger.domain.refusal import Refusal
from cardledger.service import metrics
from cardledger.service.application.presence import Presence
from cardledger.service.store.commit import CHANGES_CHANNEL
from cardledger.service.store.store import Store
from cardledger.service.store.stored import StoredGame


class Watch:
    """One listener. Open it before reading the game, so that no change falls in between."""

    def __init__(self, game_id: str, holder: str | None, seat: int | None = None) -> None:
        self.game_id = game_id
        self.holder = holder
        self.seat = seat
        self.ended = False
        # Set by a long poll that is answered, since its client is about to ask again.
        self.is_expected_back = False
        # A queue is the cheapest way to sleep with a time-out, under threads and under gevent.
        self._news: queue.SimpleQueue[StoredGame | None] = queue.SimpleQueue()

    def wake(self, game: StoredGame | None = None) -> None:
        """`game` is what this process has just committed. Without it, the listener must read."""
        # Only a lone piece of news is used, so a stalled listener need not keep more.
        waiting = self._news.qsize()
        if waiting < 2:
            self._news.put(None if waiting else game)

    def end(self) -> None:
        self.ended = True
        self.wake()

    def wait(self, seconds: float) -> StoredGame | None:
        """Sleep until woken, and return the game if it came with the news."""
        try:
            news = self._news.get(timeout=seconds)
        except queue.Empty:
            return None
        return self._news.get() if self._news.qsize() else news


class Watchers:
    def __init__(self, store: Store, most: int, most_per_token: int | None) -> None:
        self._most = most
        self._most_per_token = most_per_token
        self._origin = store.committer.origin
        self._by_game: dict[str, set[Watch]] = {}
        self._by_holder: Counter[str | None] = Counter()
        self._count = 0
        self._lock = threading.Lock()
        self.draining = False
        self.presence = Presence(store.followers)
        store.notices.on(CHANGES_CHANNEL, self._noticed)
        store.notices.on_connect(self._wake_all)
        store.notices.on_connect(self.presence.doubt)

    def open(self, game_id: str, token: str | None, seat: int | None = None) -> Watch:
        """With a `seat`, its player counts as connected until the watch is closed."""
        with self._lock:
            if self.draining or self._count >= self._most:
                raise Refusal("too_many_listeners", "This server can take no more listeners.")
            if token and self._most_per_token and self._by_holder[token] >= self._most_per_token:
                raise Refusal(
                    "rate_limited",
                    f"This token has {self._most_per_token} feeds or long polls open. Close one.",
                )
            watch = Watch(game_id, token, seat)
            self._by_game.setdefault(game_id, set()).add(watch)
            self._by_holder[token] += 1
            self._count += 1
        if seat is not None:
            self.presence.arrive(game_id, seat)
        metrics.OPEN_FEEDS.inc()
        return watch

    def close(self, watch: Watch) -> None:
        with self._lock:
            watches = self._by_game[watch.game_id]
            watches.remove(watch)
            if not watches:
                del self._by_game[watch.game_id]
            self._by_holder[watch.holder] -= 1
            if not self._by_holder[watch.holder]:
                del self._by_holder[watch.holder]
            self._count -= 1
        if watch.seat is not None:
            self.presence.depart(watch.game_id, watch.seat, is_expected_back=watch.is_expected_back)
        metrics.OPEN_FEEDS.dec()

    def wake(self, game_id: str, game: StoredGame | None = None) -> None:
        for watch in tuple(self._by_game.get(game_id, ())):
            watch.wake(game)

    def drain(self) -> None:
        """End every listener, so that clients resume on another process."""
        self.draining = True
        for watches in tuple(self._by_game.values()):
            for watch in tuple(watches):
                watch.end()

    def _noticed(self, notice: str) -> None:
        game_id, origin, *_players = notice.split(" ")
        if origin != self._origin:
            self.wake(game_id)

    def _wake_all(self) -> None:
        for game_id in tuple(self._by_game):
            self.wake(game_id)
