"""Following a game: pages of its log, long polls and feeds."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from cardledger.domain.ledger.chain import hashed_part, link
from cardledger.domain.shapes import Entry, Json
from cardledger.service.application.callers import OPERATOR, Access
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.views import entries_as, entries_for, view_as, view_for
from cardledger.service.application.watchers import Watch
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.pacing import PAGE, give_way
from cardledger.service.store.reader import GameReader
from cardledger.service.store.stored import Position, StoredGame

PAUSE_WITHOUT_REDIS = 1.0


def page(
    commands: CommandHandler, access: Access, game: StoredGame, after: int, limit: int
) -> Json:
    entries: list[Entry] = []
    for part in commands.store.reader.entry_pages(game, after, limit):
        entries += entries_for(access.caller, game, part)
    return {
        "entries": entries,
        "more": len(entries) == limit and entries[-1]["seq"] < game.match.version,
        "view": view_for(access.caller, game),
    }


def await_news(
    commands: CommandHandler, access: Access, watch: Watch, seen: StoredGame, seconds: float
) -> StoredGame:
    """The game once it differs from `seen`, or else when the time is up."""
    give_up_at = time.monotonic() + seconds
    while True:
        game, left = commands.open(access), give_up_at - time.monotonic()
        if game.position.shown != seen.position.shown or left <= 0 or watch.ended:
            watch.is_expected_back = not watch.ended
            return game
        watch.wait(access.caller.until_expiry(left))


class Update(NamedTuple):
    """What a feed or a socket sends at one time. With nothing in it, it is a heartbeat."""

    entries: tuple[Entry, ...] = ()
    view: orjson.Fragment | None = None
    # Redis has lost entries that the client has seen, and the log starts again from the first.
    reset: bool = False


class Follower:
    """How much of a game one client has been sent.

    It holds a position and not a game, so that an idle one costs little memory.
    """

    def __init__(
        self, reader: GameReader, access: Access, after: int, head: str | None = None
    ) -> None:
        self.access = access
        self._reader = reader
        self._seq = after
        # The hash of entry `_seq`, if the client gave it or has been sent it.
        self._hash = head if after else None
        self._position: Position | None = None

    def is_at(self, position: Position | None) -> bool:
        return position is not None and position == self._position

    def step(self, game: StoredGame) -> Update | None:
        """The update to a game that is a few entries on. None if that needs `catch_up`."""
        if not self._is_admitted_to(game):
            return None
        for sent in range(len(game.recent) - 1, 0, -1):
            if game.recent[sent - 1]["hash"] == self._hash:
                return self._arrive(game, list(game.recent[sent:]))
        return None

    def news(self, committed: StoredGame | None) -> StoredGame | None:
        """The game to catch up with, or None if nothing has changed. `committed` saves a read."""
        if committed and committed.match.version > self._seq:
            return committed
        if self._position and self._reader.is_at(self.access.game_id, self._position):
            return None
        game = self._reader.load(self.access.game_id)
        if self._position and self._position.shown == game.position.shown:
            self._position = game.position
            return None
        return game

    def catch_up(self, game: StoredGame, most: int) -> Iterator[Update]:
        """`most` entries at a time. Only the last update has the view.

        Raises a Refusal if the token has been revoked.
        """
        # A player's token is also revoked apart from any game.
        if self.access.caller.player or not self._is_admitted_to(game):
            self.access.check(game)
        self._position = None
        if not self._continues(game):
            self._seq, self._hash = 0, None
            yield Update(reset=True)
        while True:
            entries = self._reader.entries(game, self._seq, most)
            if len(entries) < most or entries[-1]["seq"] == game.match.version:
                break
            yield Update(self._send(game, self.access.caller.sees_as(game), entries))
            give_way()
        yield self._arrive(game, entries)

    def lose_track(self) -> None:
        """The next catch-up sends the view, whether or not it has changed."""
        self._position = None

    def _is_admitted_to(self, game: StoredGame) -> bool:
        """As far as is known without Redis.

        Whatever ends a token's access to a live game, but expiry, gives it a new revision.
        """
        caller, position = self.access.caller, self._position
        if position is None:
            return False
        if position.revision == game.revision:
            return not (caller.player and caller.player.seconds_left == 0)
        return caller.token is not None and caller.token.opens(game)

    def _arrive(self, game: StoredGame, entries: list[Entry]) -> Update:
        caller = self.access.caller
        seat = caller.sees_as(game)
        view = view_as(game, seat, for_operator=caller.role == OPERATOR)
        update = Update(self._send(game, seat, entries), view)
        self._position = game.position
        return update

    def _send(self, game: StoredGame, seat: int | None, entries: list[Entry]) -> tuple[Entry, ...]:
        shown = entries_as(game, seat, entries)
        if entries:
            self._seq, self._hash = entries[-1]["seq"], entries[-1]["hash"]
        return shown

    def _continues(self, game: StoredGame) -> bool:
        if self._seq > game.match.version:
            return False
        if self._hash is None:
            return True
        for entry in game.recent:
            if entry["seq"] == self._seq:
                return entry["hash"] == self._hash
        # The last entry sent may have been undone, and is then dearer to find than the next.
        for entry in self._reader.entries(game, self._seq, 1):
            if entry["seq"] == self._seq + 1:
                return bool(link(game.seed, self._hash, hashed_part(entry)) == entry["hash"])
        return bool(self._reader.entry(game, self._seq)["hash"] == self._hash)


class Feed:
    """A follower's updates as they come, with heartbeats between."""

    def __init__(
        self,
        commands: CommandHandler,
        access: Access,
        watch: Watch,
        after: int,
        heartbeat_seconds: float,
        head: str | None = None,
    ) -> None:
        self._access = access
        self._follower = Follower(commands.store.reader, access, after, head)
        self._watch = watch
        self._heartbeat_seconds = heartbeat_seconds

    def __iter__(self) -> Iterator[Update]:
        """Raises a Refusal when the token is revoked or the game is deleted."""
        quiet_since, pause = time.monotonic(), 0.0
        while not self._watch.ended:
            try:
                pause = self._access.caller.until_expiry(pause)
                for update in self._catch_up(self._watch.wait(pause)):
                    yield update
                    # Or an idle feed would keep its last entries and view.
                    del update
                    quiet_since = time.monotonic()
                pause = self._heartbeat_seconds
            except StorageUnavailable:
                self._follower.lose_track()
                pause = PAUSE_WITHOUT_REDIS
            quiet_for = time.monotonic() - quiet_since
            if quiet_for >= self._heartbeat_seconds:
                yield Update()
                quiet_since = time.monotonic()
            else:
                pause = min(pause, self._heartbeat_seconds - quiet_for)

    def _catch_up(self, committed: StoredGame | None) -> Iterator[Update]:
        if self._watch.ended:
            return
        player = self._access.caller.player
        if player:
            # Before Redis is asked, which may be down.
            player.require_unexpired()
        if committed and not player and (update := self._follower.step(committed)):
            yield update
        elif game := self._follower.news(committed):
            yield from self._follower.catch_up(game, PAGE)
        elif player:
            player.confirm()
