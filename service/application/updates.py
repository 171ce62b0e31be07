"""Following a game: pages of its log, long polls and feeds."""

import time
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from cardledger.domain.ledger.chain import hashed_part, link
from cardledger.domain.shapes import Entry, Json
from cardledger.service.application.callers import Access
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.views import entries_for, view_for
from cardledger.service.application.watchers import Watch
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.pacing import PAGE, give_way
from cardledger.service.store.stored import Position, StoredGame

_PAUSE_WITHOUT_REDIS = 1.0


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
        if game.position != seen.position or left <= 0 or watch.ended:
            watch.is_expected_back = not watch.ended
            return game
        watch.wait(_until_expiry(access, left))


def _until_expiry(access: Access, seconds: float) -> float:
    player = access.caller.player
    return min(seconds, player.seconds_left) if player else seconds


class Update(NamedTuple):
    """What a feed sends at one time. With nothing in it, it is a heartbeat."""

    entries: tuple[Entry, ...] = ()
    view: orjson.Fragment | None = None
    # Redis has lost entries that the client has seen, and the log starts again from the first.
    reset: bool = False


class Feed:
    """Holds a position and not a game, so that an idle feed costs little memory."""

    def __init__(
        self,
        commands: CommandHandler,
        access: Access,
        watch: Watch,
        after: int,
        heartbeat_seconds: float,
    ) -> None:
        self._reader = commands.store.reader
        self._access = access
        self._watch = watch
        self._heartbeat_seconds = heartbeat_seconds
        self._seq = after
        # The hash of entry `_seq`, once this feed has sent it.
        self._hash: str | None = None
        self._position: Position | None = None

    def __iter__(self) -> Iterator[Update]:
        """Raises a Refusal when the token is revoked or the game is deleted."""
        quiet_since, pause = time.monotonic(), 0.0
        while not self._watch.ended:
            try:
                for update in self._catch_up(self._watch.wait(_until_expiry(self._access, pause))):
                    yield update
                    # Or an idle feed would keep its last entries and view.
                    del update
                    quiet_since = time.monotonic()
                pause = self._heartbeat_seconds
            except StorageUnavailable:
                self._position = None
                pause = _PAUSE_WITHOUT_REDIS
            quiet_for = time.monotonic() - quiet_since
            if quiet_for >= self._heartbeat_seconds:
                yield Update()
                quiet_since = time.monotonic()
            else:
                pause = min(pause, self._heartbeat_seconds - quiet_for)

    def _catch_up(self, game: StoredGame | None) -> Iterator[Update]:
        if self._watch.ended:
            return
        player = self._access.caller.player
        if game is None or game.match.version <= self._seq:
            if player:
                player.confirm()
            if self._position and self._reader.is_at(self._access.game_id, self._position):
                return
            game = self._reader.load(self._access.game_id)
        # Only a new revision can revoke a seat's token.
        if player or not self._position or self._position.revision != game.revision:
            self._access.check(game)
        caller, version = self._access.caller, game.match.version

        if not self._continues(game):
            self._seq, self._hash = 0, None
            yield Update(reset=True)
        while True:
            entries = self._reader.entries(game, self._seq, PAGE)
            if entries:
                self._seq, self._hash = entries[-1]["seq"], entries[-1]["hash"]
            shown = tuple(entries_for(caller, game, entries))
            if len(entries) < PAGE or self._seq == version:
                break
            yield Update(shown)
            give_way()
        self._position = game.position
        yield Update(shown, view_for(caller, game))

    def _continues(self, game: StoredGame) -> bool:
        if self._seq > game.match.version:
            return False
        if self._hash is None or self._hash in [entry["hash"] for entry in game.recent]:
            return True
        # The last entry sent may have been undone, and is then dearer to find than the next.
        for entry in self._reader.entries(game, self._seq, 1):
            if entry["seq"] == self._seq + 1:
                return bool(link(game.seed, self._hash, hashed_part(entry)) == entry["hash"])
        return bool(self._reader.entry(game, self._seq)["hash"] == self._hash)
