"""The atomic commit: a list of writes, made only if each game is where it was."""

import os
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from cardledger.domain.shapes import Entry
from cardledger.service.store import keys
from cardledger.service.store.backend import Backend, Script, ScriptCall
from cardledger.service.store.batching import Argument, RedisCommand
from cardledger.service.store.clock import RedisClock
from cardledger.service.store.codec import STAMP_BYTES, pack
from cardledger.service.store.errors import Conflict, StorageUnavailable
from cardledger.service.store.stored import Position

CHANGES_CHANNEL = "cardledger:changes"
REPLICA_PATIENCE_MS = 1000

_COMMIT = Script.named("commit")


class RequestKey(NamedTuple):
    """An idempotency key: digests of the caller with its key, and of what it asked for."""

    name: bytes
    fingerprint: bytes


class KeyedOutcome(NamedTuple):
    """What a keyed request led to: an entry's seq, a seat, or a token's number."""

    fingerprint: bytes
    outcome: int

    def pack(self) -> bytes:
        return self.outcome.to_bytes(4) + self.fingerprint

    @classmethod
    def unpack(cls, packed: bytes) -> "KeyedOutcome":
        return cls(packed[4:], int.from_bytes(packed[:4]))


@dataclass(slots=True)
class Commit:
    """One game's part in a commit. With no writes, it only requires that nothing has changed."""

    game_id: str
    expected: Position
    # Each is a command whose one key has the game's tag. The first must be one that a full Redis
    # refuses, unless they only delete.
    writes: list[RedisCommand] = field(default_factory=list)
    stamp: bytes = field(default_factory=lambda: os.urandom(STAMP_BYTES))
    seq: int | None = None
    undone: Sequence[int] = ()
    request_key: bytes = b""
    # Whether its writes are news for the game's listeners.
    announced: bool = True
    # Whether the game had finished, and so may have left for the archive.
    may_have_left: bool = False
    # The digests of its players' ids, before or after, for those who follow all their games.
    players: Collection[str] = ()
    # Each is a hash with the game's tag, and a field that it must still have.
    required: list[tuple[str, str]] = field(default_factory=list)
    # They are appended to its log before any of `writes`.
    entries: Sequence[Entry] = ()
    # By an entry's hash, the text that was hashed, where it is still at hand.
    hashed_parts: dict[str, bytes] = field(default_factory=dict)

    def appends(self) -> list[RedisCommand]:
        log, stamp, hashed = game_keys(self.game_id)[0], self.stamp, self.hashed_parts.get
        return [
            ("XADD", log, stream_id(it["seq"]), "entry", pack(it, stamp, hashed(it["hash"])))
            for it in self.entries
        ]


class Committer:
    def __init__(self, backend: Backend, clock: RedisClock, min_replicas: int) -> None:
        self._backend = backend
        self._clock = clock
        self.min_replicas = min_replicas
        # Marks this process's notices, which it need not act on again.
        self.origin = os.urandom(6).hex()

    def send(self, commit: Commit) -> None:
        """Raises Conflict if the game has moved on, or the request's key has been used."""
        self.send_together([commit])

    def send_together(self, commits: Sequence[Commit]) -> None:
        """Write all of them in order, or none. Their games must share a tag.

        A game may come more than once, each time building on the last.
        """
        call = self._call(commits, [commit.appends() for commit in commits])
        wait = self.wait_for_replicas
        (time, written), *replicas = self._backend.run(_COMMIT, *call, wait)
        self._clock.set(time)
        if not written:
            raise Conflict
        self.require_replicas(replicas)

    def send_each(self, commits: Sequence[Commit]) -> list[bool]:
        """Whether each was written, by itself, in one round trip. Their games share a server.

        One that was not has changed nothing, and `send` would say why.
        """
        appends = [commit.appends() for commit in commits]
        calls = [self._call([commit], [own]) for commit, own in zip(commits, appends, strict=True)]
        replies = self._backend.run_each(_COMMIT, calls, self.wait_for_replicas)
        outcomes = [None if isinstance(it, Exception) else it for it in replies[: len(commits)]]
        if last := next(filter(None, reversed(outcomes)), None):
            self._clock.set(last[0])
        written = [bool(outcome and outcome[1]) for outcome in outcomes]
        if any(written):
            self.require_replicas(replies[len(commits) :])
        return written

    def server_of(self, game_id: str) -> object:
        return self._backend.server_of(game_keys(game_id)[0])

    def _call(self, commits: Sequence[Commit], appends: list[list[RedisCommand]]) -> ScriptCall:
        declared: list[Any] = []
        checks: list[RedisCommand] = []
        writes: list[RedisCommand] = []
        arguments: list[Argument] = [CHANGES_CHANNEL, len(commits)]
        stored_at: dict[str, Position] = {}
        for commit, own in zip(commits, appends, strict=True):
            game_id = commit.game_id
            if declared and keys.tag_of(game_id) != keys.tag_of(commits[0].game_id):
                # Only a cluster would refuse it, and so the mistake would be found late.
                raise ValueError("The games of one commit must share a tag.")
            expected = stored_at.setdefault(game_id, commit.expected)
            declared += game_keys(game_id)
            arguments += (
                bytes.fromhex(expected.head),
                expected.revision,
                commit.request_key,
                commit.stamp,
                stream_id(commit.seq) if commit.seq else "",
                " ".join(map(stream_id, commit.undone)) if commit.undone else "",
                " ".join((game_id, self.origin, *commit.players))
                if commit.announced and (commit.writes or commit.entries)
                else "",
            )
            for required in commit.required:
                checks.append(("REQUIRE", *required))
            writes += own
            writes += commit.writes
        for name, key, *rest in checks + writes:
            if key not in declared:
                declared.append(key)
            arguments += (name, declared.index(key) + 1, len(rest), *rest)
        return declared, arguments

    @property
    def wait_for_replicas(self) -> list[RedisCommand]:
        """To follow a write on its connection. `require_replicas` takes the replies."""
        return [("WAIT", self.min_replicas, REPLICA_PATIENCE_MS)] if self.min_replicas else []

    def require_replicas(self, replicas: Sequence[int | Exception]) -> None:
        for count in replicas:
            if isinstance(count, Exception):
                raise StorageUnavailable(str(count)) from count
            if count < self.min_replicas:
                raise StorageUnavailable(f"{count} of {self.min_replicas} replicas confirmed")


@lru_cache(maxsize=1024)
def game_keys(game_id: str) -> tuple[str, ...]:
    """A game's own keys, in the order that the scripts expect. The third holds KeyedOutcomes."""
    return tuple(keys.own(kind, game_id) for kind in ("log", "game", "receipts", "undone"))


def stream_id(seq: int) -> str:
    return f"{seq}-0"
