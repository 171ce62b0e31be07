"""Writing games: everything that one change implies, as one commit."""

import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from cardledger.domain.match.evolve import creation_in
from cardledger.domain.shapes import Entry
from cardledger.service.store import archive_keys, keys
from cardledger.service.store.cache import GameCache
from cardledger.service.store.codec import STAMP_BYTES
from cardledger.service.store.commit import (
    Commit,
    Committer,
    KeyedOutcome,
    RequestKey,
    game_keys,
)
from cardledger.service.store.due import TURNS, WEBHOOKS, Mark, mark_write
from cardledger.service.store.errors import Conflict
from cardledger.service.store.moving import Mover, removal_writes
from cardledger.service.store.projections import Snapshot, outbox_write, projected
from cardledger.service.store.rematches import adoption_write
from cardledger.service.store.stored import (
    NOWHERE,
    GameInfo,
    Outline,
    StoredGame,
    extended,
    undone_in,
)


class Pending:
    """A change that is ready to commit. `game` is how things will stand if it succeeds."""

    def __init__(
        self, before: StoredGame | None, entries: list[Entry], info: GameInfo, keep: int | None
    ) -> None:
        game_id = before.match.id if before else creation_in(entries[0])["id"]
        self.commit = commit = _expecting(before) if before else Commit(game_id, NOWHERE)
        # The archive knows by the revision whether it has all of a finished game.
        same_info = before is not None and info is before.info and not commit.may_have_left
        revision = before.revision if before and same_info else commit.stamp
        self.game = extended(before, entries, info, revision, keep)

        _, details, self._outcomes, _ = game_keys(game_id)
        commit.entries = entries
        commit.seq = entries[-1]["seq"] if entries else None
        commit.undone = undone_in(entries)
        if not same_info:
            commit.writes.append(("HSET", details, "info", info.pack(), "revision", revision))
        commit.players = _players(info, before.info) if before and not same_info else _players(info)
        commit.writes += projected(game_id, before, self.game)

    def remember(self, key: RequestKey, outcome: int) -> None:
        self.commit.request_key = key.name
        keyed = KeyedOutcome(key.fingerprint, outcome)
        self.commit.writes.append(("HSET", self._outcomes, key.name, keyed.pack()))

    def adopt(self, adopted: list[str]) -> None:
        """Only in a change of the game's info."""
        self.commit.writes.append(adoption_write(self.commit.game_id, adopted))

    def mark_turn(self, due_at: int | None) -> None:
        self.commit.writes.append(mark_write(TURNS, self.commit.game_id, due_at))

    def mark_webhook(self, mark: Mark) -> None:
        self.commit.writes.append(mark_write(WEBHOOKS, mark.member, mark.due_at))

    def unmark_webhook(self, member: str) -> None:
        self.commit.writes.append(mark_write(WEBHOOKS, member, None))


class GameWriter:
    """Each method raises Conflict if the game is no longer as it was given."""

    def __init__(
        self, committer: Committer, cache: GameCache, keep: int | None, mover: Mover | None = None
    ) -> None:
        self._committer = committer
        self._mover = mover
        self._cache = cache
        self._keep = keep

    def prepare(self, before: StoredGame | None, entries: list[Entry], info: GameInfo) -> Pending:
        return Pending(before, entries, info, self._keep)

    def commit(self, pending: Pending) -> StoredGame:
        self.commit_together([pending])
        return pending.game

    def commit_together(
        self, changes: Sequence[Pending], unchanged: Sequence[StoredGame] = ()
    ) -> None:
        """All or none, and only while the games in `unchanged` are still as they were read."""
        commits = [pending.commit for pending in changes]
        commits += map(_expecting, unchanged)
        self._send(commits)
        for pending in changes:
            self._cache.put(pending.game)

    def commit_each(self, changes: Sequence[Pending]) -> list[bool]:
        """Whether each was written, in place of a Conflict. Their games must share a server."""
        written = self._committer.send_each([pending.commit for pending in changes])
        for pending in compress(changes, written):
            self._cache.put(pending.game)
        return written

    def confirm(self, game: StoredGame) -> None:
        """Before a repeat is acknowledged, wait for replicas, which its first try may lack."""
        if self._committer.min_replicas:
            self._send([_rewritten(_expecting(game))])

    def confirm_endings(self, outlines: Sequence[Outline]) -> None:
        """Before finished games of one tag are sealed, wait for replicas to have them."""
        if self._committer.min_replicas:
            games = (Commit(it.summary["id"], it.position, may_have_left=True) for it in outlines)
            self._send(list(map(_rewritten, games)))

    def amend(self, outline: Outline, info: GameInfo) -> None:
        self._send_uncached([amendment(outline, info)])

    def add_seal(self, outline: Outline, seal: str) -> None:
        self._send_uncached([sealing(outline, seal)])

    def delete(
        self, outline: Outline, webhooks: Sequence[str], amendments: Sequence[Commit] = ()
    ) -> None:
        """`amendments` take the pointers to the game out of other games, in the same commit."""
        # The deletion goes first, so that a full Redis takes the whole commit.
        self._send_uncached([_deletion(outline, webhooks), *amendments])

    def _send_uncached(self, commits: Sequence[Commit]) -> None:
        self._send(commits)
        for commit in commits:
            self._cache.drop(commit.game_id)

    def _send(self, commits: Sequence[Commit]) -> None:
        try:
            self._committer.send_together(commits)
        except Conflict:
            finished = {commit.game_id for commit in commits if commit.may_have_left}
            if not (self._mover and sum(map(self._mover.bring_back, finished))):
                raise
            self._committer.send_together(commits)


def _expecting(game: StoredGame) -> Commit:
    return Commit(game.match.id, game.position, may_have_left=game.match.status == "finished")


def _rewritten(commit: Commit) -> Commit:
    """A write that changes nothing. A replica that has it has all that went before."""
    revision = commit.expected.revision
    commit.writes = [("HSET", keys.own("game", commit.game_id), "revision", revision)]
    return commit


def amendment(outline: Outline, info: GameInfo, adopted: list[str] | None = None) -> Commit:
    """A change of a game's info, and perhaps of its adopted rematches, that needs no replay."""
    summary, game_id = outline.summary, outline.summary["id"]
    commit = Commit(game_id, outline.position, may_have_left=summary["status"] == "finished")
    commit.players = _players(outline.info, info)
    commit.writes = [
        ("HSET", keys.own("game", game_id), "info", info.pack(), "revision", commit.stamp),
        *projected(game_id, Snapshot(summary, outline.info), Snapshot(summary, info)),
        *([] if adopted is None else [adoption_write(game_id, adopted)]),
    ]
    return commit


def sealing(outline: Outline, seal: str) -> Commit:
    """No view shows a seal, so listeners are not told, and the shown position stays as it is."""
    position, info, summary = outline
    game_id, sealed = summary["id"], replace(info, seal=seal)
    revision = position.revision + os.urandom(STAMP_BYTES)
    writes = [
        ("HSET", keys.own("game", game_id), "info", sealed.pack(), "revision", revision),
        *projected(game_id, Snapshot(summary, info), Snapshot(summary, sealed)),
    ]
    return Commit(game_id, position, writes, revision, announced=False, may_have_left=True)


def _deletion(outline: Outline, webhooks: Sequence[str]) -> Commit:
    game_id = outline.summary["id"]
    writes = [
        *removal_writes(outline),
        outbox_write(archive_keys.tombstone(game_id)),
        *(("UNLINK", keys.own("failures", member)) for member in webhooks),
        *(mark_write(WEBHOOKS, member, None) for member in webhooks),
    ]
    return Commit(
        game_id, outline.position, writes, may_have_left=True, players=_players(outline.info)
    )


def _players(*infos: GameInfo) -> set[str]:
    return {keys.digest(it.player_id) for info in infos for it in info.occupants if it.player_id}
