"""The games that one socket follows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json
from cardledger.service.api.services import Services
from cardledger.service.api.sockets.connection import Connection
from cardledger.service.api.sockets.login import Login
from cardledger.service.api.sockets.messages import reset_message, update_message
from cardledger.service.application.callers import Access
from cardledger.service.application.playing import Played
from cardledger.service.application.updates import Follower, Update
from cardledger.service.application.views import entries_for, view_for
from cardledger.service.store.stored import StoredGame

MOST_FOLLOWED = 100
# So that an update stays well under the 1 MiB that many clients take at most.
MOST_ENTRIES = 500


class Follow:
    """One game. Whoever commits a change sends it, unless that would mean waiting for Redis."""

    __slots__ = ("_follows", "committed", "follower", "game_id", "is_held", "seat")

    def __init__(self, follows: "Follows", follower: Follower) -> None:
        self._follows = follows
        self.follower = follower
        self.game_id = follower.access.game_id
        # The seat that counts as connected because of it.
        self.seat: int | None = None
        # While a move or a catch-up has it, news waits for that.
        self.is_held = False
        # The game that this process committed, if that is all the news that waits.
        self.committed: StoredGame | None = None

    def wake(self, game: StoredGame | None = None) -> None:
        follows = self._follows
        try:
            if game and not self.is_held and follows.push(self, game, {}):
                return
        except Exception:
            # A fault in this reader's view is for its own socket to meet, and not for the mover.
            game = None
        self.committed = None if self in follows.due else game
        follows.due[self] = None
        if not self.is_held:
            follows.on_due()

    def end(self) -> None:
        """A drain ends the whole socket."""


class Follows:
    """`push`, `hold`, `release` and `acknowledge_at_once` never wait. The rest may."""

    def __init__(
        self, services: Services, connection: Connection, login: Login, on_due: Callable[[], None]
    ) -> None:
        self._login = login
        self._services = services
        self._connection = connection
        self._by_game: dict[str | None, Follow] = {}
        self.on_due = on_due
        # Those with news that has not been sent, oldest first.
        self.due: dict[Follow, None] = {}

    def start(self, access: Access, after: int, head: str | None) -> None:
        """Following a game again starts afresh from `after`."""
        if len(self._by_game) >= MOST_FOLLOWED and access.game_id not in self._by_game:
            self._services.commands.open(access)
            raise Refusal(
                "too_many_follows", f"A socket follows at most {MOST_FOLLOWED} games. Unfollow one."
            )
        self.stop(access.game_id)
        follow = Follow(self, Follower(self._services.store.reader, access, after, head))
        # Before the game is read, so that no change falls in between.
        self._by_game[access.game_id] = follow
        self._services.watchers.add(follow)
        self._login.note_follows(len(self._by_game))
        try:
            with self.holding(access.game_id):
                game = self._login.game_just_read(access.game_id)
                game = game or self._services.commands.open(access)
                follow.seat = access.caller.place_in(game)
                if follow.seat is not None:
                    self._services.watchers.presence.arrive(follow.game_id, follow.seat)
                self._catch_up(follow, game, {})
        except Exception:
            self.stop(access.game_id)
            raise

    def stop(self, game_id: str | None) -> None:
        if follow := self._by_game.pop(game_id, None):
            self.due.pop(follow, None)
            watchers = self._services.watchers
            watchers.remove(follow)
            self._login.note_follows(len(self._by_game))
            if follow.seat is not None:
                watchers.presence.depart(follow.game_id, follow.seat, is_expected_back=False)

    def stop_all(self) -> None:
        for game_id in list(self._by_game):
            self.stop(game_id)

    def look_again(self) -> None:
        for follow in self._by_game.values():
            self._services.lost_news.look_for(follow.follower, partial(self._wake, follow))

    def send_news(self, follow: Follow) -> None:
        """For one that is due. After a failure it is no longer due."""
        del self.due[follow]
        committed, follow.committed = follow.committed, None
        with self.holding(follow.game_id):
            if game := follow.follower.news(committed):
                self._catch_up(follow, game, {})

    def push(self, follow: Follow, game: StoredGame, more: Json) -> bool:
        update = None if self._login.is_in_doubt else follow.follower.step(game)
        if update:
            self._connection.send(update_message(follow.game_id, update, more))
        return update is not None

    def hold(self, game_id: str | None) -> None:
        """Before a move, so that its push and its acknowledgement are one update."""
        if follow := self._by_game.get(game_id):
            follow.is_held = True

    def release(self, game_id: str | None) -> None:
        if follow := self._by_game.get(game_id):
            follow.is_held = False

    @contextmanager
    def holding(self, game_id: str | None) -> Iterator[None]:
        self.hold(game_id)
        try:
            yield
        finally:
            self.release(game_id)

    def acknowledge_at_once(self, access: Access, played: Played, more: Json) -> bool:
        """False if the client is too far behind, which leaves it to `acknowledge`."""
        game, caller = played.game, access.caller
        if not (follow := self._by_game.get(access.game_id)):
            entries = tuple(entries_for(caller, game, [played.entry]))
            update = Update(entries, view_for(caller, game))
            self._connection.send(update_message(access.game_id, update, more))
            return True
        if not self.push(follow, game, more):
            return False
        self._forget_news_of(follow, game)
        return True

    def acknowledge(self, access: Access, played: Played, more: Json) -> None:
        if not self.acknowledge_at_once(access, played, more):
            follow = self._by_game[access.game_id]
            self._catch_up(follow, played.game, more)
            self._forget_news_of(follow, played.game)

    def _wake(self, follow: Follow) -> None:
        if self._by_game.get(follow.game_id) is follow:
            follow.wake()

    def _forget_news_of(self, follow: Follow, game: StoredGame) -> None:
        if follow.committed is game:
            follow.committed = None
            del self.due[follow]

    def _catch_up(self, follow: Follow, game: StoredGame, more: Json) -> None:
        connection, follower = self._connection, follow.follower
        for update in follower.catch_up(game, MOST_ENTRIES):
            if update.reset:
                connection.send(reset_message(follow.game_id))
            elif update.view:
                connection.send(update_message(follow.game_id, update, more))
            else:
                part = update._replace(view=view_for(follower.access.caller, game))
                connection.send(update_message(follow.game_id, part, {"more": True}))
                connection.await_reader(self._services.config.socket_patience_seconds)
                if not connection.is_open:
                    return
