"""Reading games. Every answer is checked against Redis, so none rests on a stale cache."""

from contextlib import suppress
from typing import Any, NamedTuple

import orjson

from domain.match.evolve import undone_by
from domain.shapes import Entry
from domain.times import format_time
from service import metrics
from service.store import keys
from service.store.backend import Backend, Script
from service.store.cache import GameCache
from service.store.clock import RedisClock
from service.store.codec import unpack, unpack_stream
from service.store.commit import Receipt, game_keys, stream_id
from service.store.errors import CorruptGame, GameNotFound
from service.store.stored import NOWHERE, GameInfo, Outline, Position, StoredGame, extended

_READ = Script.named("read")


class _Reading(NamedTuple):
    position: Position
    info: bytes
    summary: bytes
    items: list[Any]
    receipt: bytes


class GameReader:
    def __init__(
        self, backend: Backend, clock: RedisClock, cache: GameCache, keep: int | None
    ) -> None:
        self._backend = backend
        self._clock = clock
        self._cache = cache
        self._keep = keep

    def load(self, game_id: str) -> StoredGame:
        return self.load_with_receipt(game_id, b"")[0]

    def load_with_receipt(
        self, game_id: str, request_key: bytes
    ) -> tuple[StoredGame, Receipt | None]:
        """The game as it is now, and what an earlier request with this key led to."""
        game = cached = self._cache.get(game_id)
        if cached:
            # From the cached head inclusive: an undo, a delete or a failover may have removed it.
            start = stream_id(cached.match.version)
            reading = self._read(game_id, cached.position, start, request_key)
            game = self._caught_up(cached, reading)
        if game:
            metrics.CACHE_HITS.inc()
        else:
            reading = self._read(game_id, NOWHERE, "-", request_key)
            metrics.CACHE_MISSES.inc()
            game = self._folded(None, unpack_stream(reading.items), reading)
        self._cache.put(game)
        return game, Receipt.unpack(reading.receipt) if reading.receipt else None

    def is_at(self, game_id: str, position: Position) -> bool:
        """Whether nothing has changed, without folding the game."""
        return self._read(game_id, position, "").position == position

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
        summary = {"id": game_id, "status": None, "created_at": format_time(0)}
        with suppress(CorruptGame):
            info = GameInfo.unpack(reading.info)
        with suppress(orjson.JSONDecodeError):
            summary = orjson.loads(reading.summary)
        return Outline(reading.position, info, summary)

    def entries(self, game: StoredGame, after: int, limit: int) -> list[Entry]:
        """The log's entries that follow `after`, as far as the version of `game`."""
        if after + 1 >= game.recent[0]["seq"]:
            return [entry for entry in game.recent if entry["seq"] > after][:limit]
        log, last = keys.own("log", game.match.id), stream_id(game.match.version)
        return unpack_stream(
            self._backend.call("XRANGE", log, stream_id(after + 1), last, "COUNT", limit)
        )

    def history(self, game: StoredGame) -> list[Entry]:
        """Every entry as far as the version of `game`, undone ones included."""
        log, *_, undone = game_keys(game.match.id)
        version = game.match.version
        # In this order, an entry that is undone meanwhile is read twice, and never missed.
        items, taken_back = self._backend.send(
            log, [("XRANGE", log, "-", stream_id(version)), ("LRANGE", undone, 0, -1)]
        )
        entries = [*unpack_stream(items), *(unpack(it, "an undone entry") for it in taken_back)]
        by_seq = {entry["seq"]: entry for entry in entries}
        try:
            return [by_seq[seq] for seq in range(1, version + 1)]
        except KeyError as missing:
            self.outline(game.match.id)  # Raises GameNotFound if it has just been deleted.
            raise CorruptGame(f"entry {missing} is missing") from missing

    def entry(self, game: StoredGame, seq: int) -> Entry:
        """One entry, even if it has been undone."""
        found = self.entries(game, seq - 1, 1)
        return found[0] if found and found[0]["seq"] == seq else self.history(game)[seq - 1]

    def has_receipt(self, game_id: str, request_key: bytes) -> bool:
        if not keys.GAME_ID.fullmatch(game_id):
            return False
        return bool(self._backend.call("HEXISTS", keys.own("receipts", game_id), request_key))

    def invited_game(self, code: str) -> str | None:
        if not keys.INVITE_CODE.fullmatch(code):
            return None
        game_id: bytes | None = self._backend.call("GET", keys.own("invite", code))
        return game_id.decode() if game_id else None

    def _read(
        self, game_id: str, known: Position, start: str, request_key: bytes = b""
    ) -> _Reading:
        if not keys.GAME_ID.fullmatch(game_id):
            raise GameNotFound
        arguments = (bytes.fromhex(known.head), known.revision, start, request_key)
        time, head, revision, *rest = self._backend.run(_READ, game_keys(game_id), arguments)[0]
        self._clock.set(time)
        if not revision:
            self._cache.drop(game_id)
            raise GameNotFound
        return _Reading(Position(head.hex(), revision), *rest)

    def _caught_up(self, cached: StoredGame, reading: _Reading) -> StoredGame | None:
        if reading.position == cached.position:
            return cached
        if reading.position.head == cached.match.head:
            return self._folded(cached, [], reading)
        entries = unpack_stream(reading.items)
        if entries and entries[0]["hash"] == cached.match.head:
            return self._folded(cached, entries[1:], reading)
        return None

    def _folded(
        self, base: StoredGame | None, entries: list[Entry], reading: _Reading
    ) -> StoredGame:
        info = base.info if base and not reading.info else GameInfo.unpack(reading.info)
        _require_complete(entries, after=base.match.version if base else 0)
        try:
            return extended(base, entries, info, reading.position.revision, self._keep)
        except (LookupError, TypeError, ValueError) as error:
            raise CorruptGame("its log can't be replayed") from error


def _require_complete(entries: list[Entry], after: int) -> None:
    """Only an undo may leave a gap in the log."""
    last = entries[-1]["seq"] if entries else after
    if last - after == len(entries):
        return
    present = {seq for entry in entries for seq in (entry["seq"], *undone_by(entry))}
    for seq in range(after + 1, last):
        if seq not in present:
            raise CorruptGame(f"entry {seq} is missing")
