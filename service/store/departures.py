"""Finding games that have left Redis for the archive."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Literal, NamedTuple, TypeAlias, cast

from cardledger.domain.match.evolve import undone_by
from cardledger.domain.shapes import Entry
from cardledger.service.store import archive_keys, keys
from cardledger.service.store.archive import Archive, Details, Search
from cardledger.service.store.backend import Backend, Script
from cardledger.service.store.errors import DatabaseNeeded, GameNotFound, WrongDatabase
from cardledger.service.store.pacing import PAGE, give_way

_DEPARTURES = Script.named("departures")
_LOGS_KEPT = 16
_TRUSTED_SECONDS = 1.0

Place: TypeAlias = Literal["here", "left", "nowhere"]


class ArchivedLog(NamedTuple):
    # Entry N is at index N - 1.
    whole: list[Entry]
    # Without the undone entries, as the stream was.
    stream: list[Entry]


class Departures:
    """The database is asked only about what has most likely left, so play does not depend on it."""

    def __init__(self, backend: Backend, tags: list[str], archive: Archive | None) -> None:
        self._backend = backend
        self._tags = tags
        self._archive = archive
        self._logs: OrderedDict[tuple[str, str], ArchivedLog] = OrderedDict()
        self._lock = threading.Lock()
        self._trusted_until = -math.inf

    @property
    def archive(self) -> Archive:
        """In the wrong one, a game would seem deleted, and so escape an erasure or a revocation."""
        if self._archive is None:
            raise DatabaseNeeded
        self.check_archive()
        return self._archive

    def check_archive(self) -> None:
        """As `require_own_archive`, but cheap enough for every request."""
        if time.monotonic() >= self._trusted_until:
            self.require_own_archive()

    def require_own_archive(self) -> None:
        """Raises WrongDatabase. An empty database may take over until a game has left."""
        if self._archive is None:
            return
        own = archive_keys.owner(self._archive.name()).encode()
        owners = self._backend.gather(
            [("ZRANGEBYSCORE", archive_keys.outbox(tag), "+inf", "+inf") for tag in self._tags],
            partial=True,
        )
        found = zip(self._tags, owners, strict=True)
        if others := [tag for tag, owner in found if owner and owner != [own]]:
            if self._have_left(others):
                raise WrongDatabase
            # With a tag of its own, it has begun to take over.
            if [own] not in owners and self._archive.latest(Search(), None, 1):
                raise WrongDatabase(have_left=False)
        self._trusted_until = time.monotonic() + _TRUSTED_SECONDS

    def have_begun(self) -> bool:
        """Whether any game has ever left."""
        return self._have_left(self._tags)

    def _have_left(self, tags: Sequence[str]) -> bool:
        filters = map(archive_keys.departures, tags)
        return any(self._backend.gather([("EXISTS", key) for key in filters]))

    def note(self, names: Iterable[str]) -> None:
        """Before games leave, with their ids and invite codes."""
        by_tag: dict[str, list[int]] = {}
        for name in names:
            by_tag.setdefault(keys.tag_of(name), []).extend(_hashes(name))
        for tag, hashes in by_tag.items():
            declared = [archive_keys.departures(tag), archive_keys.nothing(tag)]
            self._backend.run(_DEPARTURES, declared, ["add", *hashes])

    def noted(self) -> int:
        """The position up to which each of the archive's games is in Redis or has been noted."""
        return int(self._backend.call("GET", archive_keys.NOTED) or 0)

    def set_noted(self, position: int) -> None:
        write = ("SET", archive_keys.NOTED, position) if position else ("DEL", archive_keys.NOTED)
        self._backend.send(archive_keys.NOTED, [write])

    def find(self, name: str) -> Place:
        """`left` is now and then said of a name that was never used."""
        declared = [
            archive_keys.departures(name),
            keys.own("game", name),
            archive_keys.outbox(name),
        ]
        arguments = ("find", *_hashes(name), archive_keys.tombstone(name))
        return cast(Place, self._backend.run(_DEPARTURES, declared, arguments)[0].decode())

    def details(self, game_id: str) -> Details | None:
        """Of a game that has left. None if it is in Redis. Raises GameNotFound."""
        place = self.find(game_id)
        if place == "here":
            return None
        if place == "left" and (found := self.archive.details([game_id]).get(game_id)):
            return found
        raise GameNotFound

    def has_left(self, game_id: str) -> bool:
        try:
            return self.details(game_id) is not None
        except GameNotFound:
            return False

    def details_of_all(self, game_ids: Sequence[str]) -> Mapping[str, Details]:
        """For games that were just found not to be in Redis. Deleted ones are left out."""
        deleted = self.deleted(game_ids)
        return self.archive.details([it for it in game_ids if it not in deleted])

    def deleted(self, game_ids: Sequence[str]) -> set[str]:
        """Those whose deletion the archive has yet to hear of."""
        scores = self._backend.gather(
            [("ZSCORE", archive_keys.outbox(it), archive_keys.tombstone(it)) for it in game_ids]
        )
        return {game_id for game_id, score in zip(game_ids, scores, strict=True) if score}

    def invited_game(self, code: str) -> str | None:
        game_id = self.archive.invited_game(code) if self.find(code) == "left" else None
        return game_id if game_id and self.find(game_id) != "nowhere" else None

    def has_log(self, game_id: str) -> bool:
        """Whether a game's log is to be looked for in the archive."""
        place = self.find(game_id)
        if place == "here":
            details = keys.own("game", game_id)
            head, revision = self._backend.call("HMGET", details, "head", "revision")
            return bool(head) or (not revision and self.find(game_id) == "left")
        return place == "left"

    def log(self, game_id: str, head: str) -> ArchivedLog:
        """The last few are kept unpacked, since a log is read in many pages."""
        if kept := self._logs.get((game_id, head)):
            return kept
        whole: list[Entry] = []
        for entry in self.archive.log(game_id):
            whole.append(entry)
            if len(whole) % PAGE == 0:
                give_way()
        undone = {seq for entry in whole for seq in undone_by(entry)}
        log = ArchivedLog(whole, [entry for entry in whole if entry["seq"] not in undone])
        with self._lock:
            self._logs[game_id, whole[-1]["hash"]] = log
            if len(self._logs) > _LOGS_KEPT:
                self._logs.popitem(last=False)
        return log


def _hashes(name: str) -> tuple[int, int]:
    """They decide which bits are set, so they can never be changed."""
    digest = sha256(name.encode()).digest()
    return int.from_bytes(digest[:5]), int.from_bytes(digest[5:10]) | 1
