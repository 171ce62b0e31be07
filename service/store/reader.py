"""Reading games. Every answer is checked against the store, so none rests on a stale cache."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, cast

import orjson

from cardledger.domain.match.evolve import undone_by
from cardledger.domain.match.state import Match
from cardledger.domain.shapes import Entry, Summary
from cardledger.domain.times import format_time
from cardledger.service import metrics
from cardledger.service.store import keys
from cardledger.service.store.backend import Backend, Script
from cardledger.service.store.batching import RedisCommand
from cardledger.service.store.cache import GameCache
from cardledger.service.store.clock import RedisClock
from cardledger.service.store.codec import hash_in, unpack_stream
from cardledger.service.store.commit import KeyedOutcome, game_keys, stream_id
from cardledger.service.store.departures import Departures
from cardledger.service.store.errors import CorruptGame, GameNotFound, StorageUnavailable
from cardledger.service.store.history import History
from cardledger.service.store.pacing import PAGE, give_way
from cardledger.service.store.replay import Checkpoints, Replayer
from cardledger.service.store.stored import (
    NOWHERE,
    GameInfo,
    Outline,
    Position,
    StoredGame,
    extended,
    replaying,
)

_READ = Script.named("read")
_MOST_FRESH_STARTS = 25


class _Reading(NamedTuple):
    position: Position
    info: bytes
    summary: bytes
    items: list[Any]
    keyed: bytes
    log_is_archived: bool


class GameReader:
    def __init__(
        self,
        backend: Backend,
        clock: RedisClock,
        cache: GameCache,
        keep: int | None,
        departures: Departures | None = None,
    ) -> None:
        self._backend = backend
        self._departures = departures or Departures(backend, [], None)
        self._clock = clock
        self._cache = cache
        self._keep = keep
        self._history = History(backend, self._departures)
        self._replayer = Replayer(self._history, Checkpoints())

    def load(self, game_id: str) -> StoredGame:
        return self.load_with_outcome(game_id, b"")[0]

    def load_with_outcome(
        self, game_id: str, request_key: bytes
    ) -> tuple[StoredGame, KeyedOutcome | None]:
        """The game as it is now, and what an earlier request with this key led to."""
        cached = self._cache.get(game_id)
        game, reading = self._catch_up(game_id, cached, request_key)
        (metrics.CACHE_HITS if cached and game else metrics.CACHE_MISSES).inc()
        fresh_starts = 0
        while not game:
            if (fresh_starts := fresh_starts + 1) > _MOST_FRESH_STARTS:
                raise StorageUnavailable("the game changed during every attempt to read it")
            game, reading = self._catch_up(game_id, None, request_key)
        self._cache.put(game)
        return game, KeyedOutcome.unpack(reading.keyed) if reading.keyed else None

    def is_at(self, game_id: str, position: Position) -> bool:
        """Whether nothing has changed, without folding the game."""
        return self._read(game_id, position, "").position == position

    def positions(self, game_ids: Sequence[str]) -> list[Position | None]:
        """In one round trip to each server. None where the log is not in Redis, or can't be had."""
        commands: list[RedisCommand] = []
        for log, details, *_ in map(game_keys, game_ids):
            commands += [("XREVRANGE", log, "+", "-", "COUNT", 1), ("HGET", details, "revision")]
        replies = self._backend.gather(commands, partial=True)
        return [
            Position(hash_in(newest[0][1][1]), revision) if newest and revision else None
            for newest, revision in zip(replies[::2], replies[1::2], strict=True)
        ]

    def outline(self, game_id: str) -> Outline:
        reading = self._read(game_id, NOWHERE, "")
        try:
            summary = orjson.loads(reading.summary)
        except orjson.JSONDecodeError as error:
            raise CorruptGame("its summary can't be read") from error
        return Outline(reading.position, GameInfo.unpack(reading.info), summary)

    def remains(self, game_id: str) -> Outline:
        """An outline to delete a game by, with blanks for whatever is damaged."""
        reading = self._read(game_id, NOWHERE, "")
        info = GameInfo(seed="", token_key="", occupants=())
        # Only as much as finds the game in its listings.
        summary = cast(Summary, {"id": game_id, "status": None, "created_at": format_time(0)})
        with suppress(CorruptGame):
            info = GameInfo.unpack(reading.info)
        with suppress(orjson.JSONDecodeError):
            summary = orjson.loads(reading.summary)
        return Outline(reading.position, info, summary)

    def entries(self, game: StoredGame, after: int, limit: int) -> list[Entry]:
        """The log's entries that follow `after`, as far as the version of `game`."""
        return [entry for page in self.entry_pages(game, after, limit) for entry in page]

    def entry_pages(self, game: StoredGame, after: int, limit: int) -> Iterator[list[Entry]]:
        """As `entries`. Other requests get their turn between pages."""
        return self._history.log_pages(game, after, limit)

    def history(self, game: StoredGame) -> list[Entry]:
        """Every entry as far as the version of `game`, undone ones included."""
        return [entry for page in self.history_pages(game) for entry in page]

    def history_pages(self, game: StoredGame) -> Iterator[list[Entry]]:
        """As `history`. Other requests get their turn between pages."""
        return self._history.pages(game, 1, game.match.version)

    def entry(self, game: StoredGame, seq: int) -> Entry:
        """One entry, even if it has been undone."""
        return self._history.entry(game, seq)

    def match_at(self, game: StoredGame, seq: int) -> Match:
        """The match as it stood after an entry, even one that has been undone."""
        return self._replayer.match_at(game, seq)

    def has_outcome(self, game_id: str, request_key: bytes) -> bool:
        if not keys.GAME_ID.fullmatch(game_id):
            return False
        try:
            return bool(self._read(game_id, NOWHERE, "", request_key).keyed)
        except GameNotFound:
            return False

    def invited_game(self, code: str) -> str | None:
        """By the part that all of a game's codes begin with. The caller checks the rest."""
        if not (first := keys.INVITE_CODE.match(code)):
            return None
        code = first[0]
        game_id: bytes | None = self._backend.call("GET", keys.own("invite", code))
        return game_id.decode() if game_id else self._departures.invited_game(code)

    def _read(
        self, game_id: str, known: Position, start: str, request_key: bytes = b""
    ) -> _Reading:
        if not keys.GAME_ID.fullmatch(game_id):
            raise GameNotFound
        arguments = (bytes.fromhex(known.head), known.revision, start, request_key, PAGE)
        for _ in range(_MOST_FRESH_STARTS):
            time, head, revision, *rest = self._backend.run(_READ, game_keys(game_id), arguments)[0]
            self._clock.set(time)
            if revision:
                reading = _Reading(Position(head.hex(), revision), *rest)
                break
            try:
                if details := self._departures.details(game_id):
                    reading = _Reading(
                        details.position, details.info, details.summary, [], b"", True
                    )
                    break
            except GameNotFound:
                self._cache.drop(game_id)
                raise
        else:
            # Its hash is there every time, but has lost its revision.
            raise GameNotFound
        if reading.log_is_archived and request_key and not reading.keyed:
            keyed = self._departures.archive.request_keys(game_id).get(request_key, b"")
            return reading._replace(keyed=keyed)
        return reading

    def _from_archive(
        self, game_id: str, known: StoredGame | None, reading: _Reading
    ) -> StoredGame | None:
        """None if the game has been replaced meanwhile by another of the same id."""
        head, revision = reading.position
        info = known.info if known and not reading.info else GameInfo.unpack(reading.info)
        if known and known.match.head == head:
            return extended(known, [], info, revision, self._keep)
        game, entries = None, self._departures.log(game_id, head).stream
        for start in range(0, len(entries), PAGE):
            if start:
                give_way()
            with replaying():
                game = extended(game, entries[start : start + PAGE], info, revision, self._keep)
        return game if game and game.match.head == head else None

    def _catch_up(
        self, game_id: str, game: StoredGame | None, request_key: bytes
    ) -> tuple[StoredGame | None, _Reading]:
        """Fold what follows `game`, or the whole log. None if the log no longer has its head."""
        gaps: set[int] = set()
        while True:
            # From the head inclusive: an undo, a delete or a failover may have removed it.
            known, start = (
                (game.position, stream_id(game.match.version)) if game else (NOWHERE, "-")
            )
            reading = self._read(game_id, known, start, request_key)
            if game and reading.position == known and not gaps:
                return game, reading
            if reading.log_is_archived:
                return self._from_archive(game_id, game, reading), reading
            entries = unpack_stream(reading.items)
            if game and reading.position.head != known.head:
                if not entries or entries[0]["hash"] != known.head:
                    return None, reading
                del entries[0]

            gaps = _unexplained(gaps, entries, after=game.match.version if game else 0)
            is_last = len(reading.items) < PAGE or entries[-1]["hash"] == reading.position.head
            if is_last and gaps:
                # A failover between two pages may have lost the undo, and put the entry back.
                gap = stream_id(min(gaps))
                if self._backend.call("XRANGE", keys.own("log", game_id), gap, gap):
                    return None, reading
                raise CorruptGame(f"entry {min(gaps)} is missing")
            info = game.info if game and not reading.info else GameInfo.unpack(reading.info)
            with replaying():
                game = extended(game, entries, info, reading.position.revision, self._keep)
            if is_last:
                return game, reading
            give_way()


def _unexplained(gaps: set[int], entries: list[Entry], after: int) -> set[int]:
    """The seqs missing so far. Only an undo may leave a gap, but it may be on a later page."""
    last = entries[-1]["seq"] if entries else after
    if not gaps and last - after == len(entries):
        return gaps
    present = {seq for entry in entries for seq in (entry["seq"], *undone_by(entry))}
    return gaps.union(range(after + 1, last)) - present
