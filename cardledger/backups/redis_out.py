"""Copying Redis during play. Each game is read in one transaction, and no more is held up."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cardledger.backups.values import decoded, encoded, fields_of, read_command
from cardledger.domain.shapes import Json
from cardledger.service.store import archive_keys, keys
from cardledger.service.store.backend import FAILURES, Backend
from cardledger.service.store.batching import RedisCommand, round_trip
from cardledger.service.store.due import TICKETS, TURNS, UNATTENDED, WEBHOOKS, due_key
from cardledger.service.store.errors import CorruptGame, StorageUnavailable
from cardledger.service.store.keyring import KEYRING
from cardledger.service.store.stored import GameInfo

# A game's own keys and their types, and the sets in which it has a mark.
OWN_KEYS = {"game": "hash", "log": "stream", "undone": "list", "receipts": "hash"}
MARKS = (TURNS, UNATTENDED)

_TAGGED = r"cardledger:\{[0-9a-f]{2}\}:"
_OF_A_GAME = re.compile(rf"{_TAGGED}(?:{'|'.join(OWN_KEYS)}):({keys.GAME_ID.pattern})")
# A restore makes the indexes again from the games, so the two can't disagree.
_INDEXES = rf"{_TAGGED}(listing:.*|invite:.*|ended|live|archive:departures|due:({'|'.join(MARKS)}))"
# Rate limits, and the state of work that is under way.
_PASSING = r"cardledger:limit:.*|.*:staged:.*|.*:returning|.*:followers(:.*)?"
# A ticket that was copied while searching could get a second seat, beside a game copied later.
_TICKETS = rf"{_TAGGED}(match:.*|due:{TICKETS})"
_LEFT_OUT = re.compile(
    "|".join(
        (_INDEXES, _TICKETS, archive_keys.NOTED, _PASSING, archive_keys.ARCHIVER, keys.RESTORING)
    )
)


class _Copied(NamedTuple):
    revision: bytes | None
    # None if the game is gone, or has left its log in the database.
    newest_entry: bytes | None


def all_keys(backend: Backend) -> Iterator[str]:
    """Every key of ours that is there throughout, some perhaps twice."""
    try:
        for pool in backend.topology.primaries():
            cursor = b"0"
            while True:
                [reply] = round_trip(
                    pool, [("SCAN", cursor, "MATCH", "cardledger:*", "COUNT", 500)]
                )
                if isinstance(reply, Exception):
                    raise reply
                cursor, found = reply
                yield from (key.decode() for key in found)
                if cursor == b"0":
                    break
    except FAILURES as error:
        raise StorageUnavailable(str(error)) from error


class RedisCopy:
    """Gives a backup's items, in the order of its methods. A game's last item counts."""

    def __init__(self, backend: Backend, tags: Sequence[str]) -> None:
        self._backend = backend
        self._tags = tags
        self._copied: dict[str, _Copied] = {}
        self._others = {KEYRING, *(due_key(WEBHOOKS, tag) for tag in tags)}
        # Games that were ahead of the database at the start.
        self._unarchived: set[str] = set()
        # Games that came back from the database to be changed, and left their logs there.
        self._returned: set[str] = set()
        self.damaged: set[str] = set()

    @property
    def games(self) -> int:
        return sum(any(copied) for copied in self._copied.values())

    def outboxes(self) -> Iterator[Json]:
        """First, since a delete that the database has yet to hear of is known only here."""
        for tag in self._tags:
            for item in self._key(archive_keys.outbox(tag)):
                self._unarchived.update(it.decode() for it in decoded(item["value"][::2]))
                yield item

    def find_games(self) -> set[str]:
        game_ids = set()
        for key in all_keys(self._backend):
            if of_a_game := _OF_A_GAME.fullmatch(key):
                game_ids.add(of_a_game[1])
            elif not _LEFT_OUT.fullmatch(key):
                self._others.add(key)
        return game_ids

    def game(self, game_id: str) -> Iterator[Json]:
        if game_id not in self._copied:
            yield from self._with_neighbours(game_id, lambda _game_id: True)

    def has_copied(self, game_id: str) -> bool:
        return game_id in self._copied

    def again_if_changed(self, archived: set[str]) -> Iterator[Json]:
        """Redis outranks the database, so its copy of an `archived` game must not be the older."""

        def may_lack_log(game_id: str) -> bool:
            return game_id in archived and game_id not in self._unarchived

        for game_id in list(self._copied):
            if game_id in archived:
                if self._copied[game_id] != self._position(game_id):
                    yield from self._with_neighbours(game_id, may_lack_log)
            elif game_id in self._returned:
                # It has been deleted, and its log with it.
                self._copied[game_id] = _Copied(None, None)
                yield {"item": "game", "id": game_id, "values": {}}

    def other_keys(self) -> Iterator[Json]:
        """After the games, so that a webhook that one of them called for is sent or pending."""
        for key in sorted(self._others - set(map(archive_keys.outbox, self._tags))):
            yield from self._key(key)

    def _key(self, key: str) -> Iterator[Json]:
        kind = self._backend.call("TYPE", key).decode()
        if kind != "none":
            value, ms = self._at_once(key, [read_command(kind, key), ("PTTL", key)])
            if isinstance(value, bytes | list) and ms != -2:
                yield {"item": "key", "key": key, "type": kind, "ms": ms, "value": encoded(value)}

    def _with_neighbours(self, first: str, may_lack_log: Callable[[str], bool]) -> Iterator[Json]:
        """The game, and then each neighbour in its chain of rematches that is not up to date.

        One commit can link, unlink or revoke along a chain, and must not be copied by halves.
        """
        waiting = [first]
        while waiting:
            game_id = waiting.pop()
            found = self._read(game_id)
            # Otherwise it left after the database was copied, and the earlier copy is all there is.
            if "log" not in found and not may_lack_log(game_id):
                continue
            details = fields_of(found.get("game", []))
            newest = found["log"][-1][0] if "log" in found else None
            self._copied[game_id] = _Copied(details.get(b"revision"), newest)
            if b"head" in details:
                self._returned.add(game_id)
            else:
                self._returned.discard(game_id)
            values = {name: encoded(reply) for name, reply in found.items()}
            yield {"item": "game", "id": game_id, "values": values}
            for other in _neighbours(details):
                copied = self._copied.get(other)
                # Moves leave a revision alone, so play can't keep this going.
                if not copied or copied.revision != self._position(other).revision:
                    waiting.append(other)

    def _read(self, game_id: str) -> dict[str, Any]:
        reads = [read_command(kind, keys.own(name, game_id)) for name, kind in OWN_KEYS.items()]
        reads += [("ZSCORE", due_key(kind, game_id), game_id) for kind in MARKS]
        replies = self._at_once(keys.own("game", game_id), reads)
        if any(isinstance(reply, Exception) for reply in replies):
            self.damaged.add(game_id)
        return {
            name: reply
            for name, reply in zip((*OWN_KEYS, *MARKS), replies, strict=True)
            if reply and not isinstance(reply, Exception)
        }

    def _position(self, game_id: str) -> _Copied:
        details, log = keys.own("game", game_id), keys.own("log", game_id)
        reads: list[RedisCommand] = [
            ("HGET", details, "revision"),
            ("XREVRANGE", log, "+", "-", "COUNT", 1),
        ]
        revision, newest = (
            None if isinstance(reply, Exception) else reply
            for reply in self._at_once(details, reads)
        )
        return _Copied(revision, newest[0][0] if newest else None)

    def _at_once(self, key: str, reads: Sequence[RedisCommand]) -> list[Any]:
        """A key of the wrong type has an exception for its reply."""
        replies: list[Any] = self._backend.send(key, [("MULTI",), *reads, ("EXEC",)])[-1]
        return replies


def _neighbours(details: dict[bytes, bytes]) -> list[str]:
    found = details.get(b"adopted", b"").decode().split()
    with suppress(CorruptGame):
        info = GameInfo.unpack(details.get(b"info", b""))
        found += filter(None, (info.rematch_id, info.rematch_of))
    return found
