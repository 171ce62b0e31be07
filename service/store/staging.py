"""Storing a whole game at once, however long its log, without holding up Redis.

A long log is built up in small commits under keys that expire, and then renamed into place.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import cast

from cardledger.service.store.backend import Backend
from cardledger.service.store.batching import RedisCommand
from cardledger.service.store.codec import unpack
from cardledger.service.store.commit import Commit, Committer, game_keys, stream_id
from cardledger.service.store.errors import Conflict, StorageUnavailable
from cardledger.service.store.stored import NOWHERE, Position

BATCH_ENTRIES = 500
BATCH_BYTES = 256 * 1024
# Counted from the latest batch.
STAGED_SECONDS = 10 * 60

_SENDINGS = 3


def is_taken(backend: Backend, game_id: str) -> bool:
    """Whether a game with this id is stored, even in part."""
    log, details, *_ = game_keys(game_id)
    return bool(backend.call("EXISTS", log, details))


def store_whole(backend: Backend, committer: Committer, creation: Commit) -> None:
    """Send the commit that creates a game. Raises Conflict if its id is taken."""
    if is_taken(backend, creation.game_id):
        raise Conflict
    appends = creation.appends()
    batches = list(_batches(appends))
    if len(batches) == 1:
        packed = replace(creation, writes=[*appends, *creation.writes], entries=())
        _send_last(backend, committer, [packed])
        return
    stage = _Stage(committer, creation)
    try:
        for batch in batches:
            stage.add(batch)
        _send_last(backend, committer, stage.publication())
    except Conflict:
        if is_taken(backend, creation.game_id):
            raise
        raise StorageUnavailable(f"it lost part of game {creation.game_id} on the way in") from None
    finally:
        with suppress(StorageUnavailable):
            backend.call("UNLINK", *game_keys(stage.name))


class _Stage:
    """Has the keys of a game, so each batch's commit fails if an earlier batch was lost."""

    def __init__(self, committer: Committer, creation: Commit) -> None:
        self.name = f"{creation.game_id}:staged:{secrets.token_hex(8)}"
        self._committer = committer
        self._creation = creation
        self._undone_ids = set(map(stream_id, creation.undone))
        self._position = NOWHERE
        self._has_undone = False

    def add(self, appends: Sequence[RedisCommand]) -> None:
        log, details, _, undone = game_keys(self.name)
        commit, newest = Commit(self.name, self._position, announced=False), None
        commit.writes.append(("HSET", details, "revision", commit.stamp))
        for append in appends:
            entry_id, packed = append[2], _packed_in(append)
            if entry_id in self._undone_ids:
                # A list that Redis has evicted must stay missing, so that its rename fails.
                commit.writes.append(("RPUSHX" if self._has_undone else "RPUSH", undone, packed))
                self._has_undone = True
            else:
                commit.writes.append(("XADD", log, entry_id, "entry", packed))
                newest = packed
        commit.writes += [("EXPIRE", key, STAGED_SECONDS) for key in (details, log, undone)]
        self._committer.send(commit)
        head = unpack(newest, "a staged entry")["hash"] if newest else self._position.head
        self._position = Position(head, commit.stamp)

    def publication(self) -> list[Commit]:
        """The small commit with which the game appears."""
        staged_log, *_, staged_undone = game_keys(self.name)
        log, *_, undone = game_keys(self._creation.game_id)
        moves = [(staged_undone, undone)] if self._has_undone else []
        writes: list[RedisCommand] = []
        for source, target in (*moves, (staged_log, log)):
            # The target is among the script's keys already, as one of the game's own.
            writes += [("RENAME", source, target), ("PERSIST", target)]
        writes += self._creation.writes
        return [
            replace(self._creation, writes=writes, entries=(), undone=()),
            Commit(self.name, self._position),
        ]


def _batches(appends: Sequence[RedisCommand]) -> Iterator[Sequence[RedisCommand]]:
    start = size = 0
    for end, append in enumerate(appends, start=1):
        size += len(_packed_in(append))
        if end - start == BATCH_ENTRIES or size >= BATCH_BYTES or end == len(appends):
            yield appends[start:end]
            start, size = end, 0


def _packed_in(append: RedisCommand) -> bytes:
    return cast(bytes, append[-1])


def _send_last(backend: Backend, committer: Committer, commits: Sequence[Commit]) -> None:
    """A commit knows its own write, so sending it again finds out what became of it."""
    for _ in range(_SENDINGS):
        try:
            return committer.send_together(commits)
        except StorageUnavailable as error:
            failure = error
    game_id = commits[0].game_id
    absent = False
    with suppress(StorageUnavailable):
        absent = not is_taken(backend, game_id)
    if absent:
        raise failure
    raise StorageUnavailable(
        f"{failure}. Game {game_id} may have been stored. Import it again to find out."
    ) from failure
