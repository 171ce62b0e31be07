"""Waking the feeds, long polls and sockets of this process when their game changes."""

import queue
import threading
from collections import Counter
from typing import Protocol

from cardledger.domain.refusal import Refusal
from cardledger.service import metrics
from cardledger.service.application.presence import Presence
from cardledger.service.application.views import view_as
from cardledger.service.store.commit import CHANGES_CHANNEL
from cardledger.service.store.store import Store
from cardledger.service.store.stored import StoredGame


class Watcher(Protocol):
    """Whatever is told of a game's changes. It is woken by whoever has the news."""

    game_id: str
    # The seat whose views it is sent, if any.
    seat: int | None

    def wake(self, game: StoredGame | None = None) -> None: ...

    def end(self) -> None: ...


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
        self._by_game: dict[str, set[Watcher]] = {}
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
        self.take_place(token)
        watch = Watch(game_id, token, seat)
        self.add(watch)
        if seat is not None:
            self.presence.arrive(game_id, seat)
        return watch

    def close(self, watch: Watch) -> None:
        self.remove(watch)
        if watch.seat is not None:
            self.presence.depart(watch.game_id, watch.seat, is_expected_back=watch.is_expected_back)
        self.leave_place(watch.holder)

    def require_room(self) -> None:
        if self.draining:
            refusal = Refusal("too_many_listeners", "This server is shutting down.")
            # The next try may well reach another.
            refusal.retry_after = 1
            raise refusal
        if self._count >= self._most:
            raise Refusal("too_many_listeners", "This server can take no more listeners.")

    def take_place(self, token: str | None) -> None:
        """A socket takes one, however many games it follows."""
        with self._lock:
            self.require_room()
            if token and self._most_per_token and self._by_holder[token] >= self._most_per_token:
                raise Refusal(
                    "rate_limited",
                    f"This token has {self._most_per_token} feeds, long polls or sockets open. "
                    "Close one.",
                )
            self._by_holder[token] += 1
            self._count += 1
        metrics.OPEN_FEEDS.inc()

    def leave_place(self, token: str | None) -> None:
        with self._lock:
            self._by_holder[token] -= 1
            if not self._by_holder[token]:
                del self._by_holder[token]
            self._count -= 1
        metrics.OPEN_FEEDS.dec()

    def add(self, watcher: Watcher) -> None:
        with self._lock:
            self._by_game.setdefault(watcher.game_id, set()).add(watcher)
        if self.draining:
            watcher.end()

    def remove(self, watcher: Watcher) -> None:
        with self._lock:
            watchers = self._by_game[watcher.game_id]
            watchers.remove(watcher)
            if not watchers:
                del self._by_game[watcher.game_id]

    def foresee(self, game: StoredGame) -> None:
        """Make the views that they are about to send."""
        try:
            for watcher in self._by_game.get(game.match.id, ()):
                if watcher.seat is not None:
                    view_as(game, watcher.seat, for_operator=False)
        except Exception:
            # Whoever asks for that view will meet the same error, where it can be reported.
            return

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
