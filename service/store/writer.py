"""Writing games: everything that one change implies, as one commit."""

from collections.abc import Sequence

import orjson

from cardledger.domain.match.evolve import undone_by
from cardledger.domain.match.view import summary as summarise
from cardledger.domain.shapes import Entry
from cardledger.domain.times import parse_time
from cardledger.service.store import keys
from cardledger.service.store.cache import GameCache
from cardledger.service.store.codec import pack
from cardledger.service.store.commit import (
    Commit,
    Committer,
    Receipt,
    RequestKey,
    game_keys,
    stream_id,
)
from cardledger.service.store.due import TURNS, WEBHOOKS, Mark, mark_write, unmark_writes
from cardledger.service.store.listings import ended_key, index_writes, listings_of
from cardledger.service.store.stored import NOWHERE, GameInfo, Outline, StoredGame, extended


class Pending:
    """A change that is ready to commit. `game` is how things will stand if it succeeds."""

    def __init__(
        self, before: StoredGame | None, entries: list[Entry], info: GameInfo, keep: int | None
    ) -> None:
        game_id = before.match.id if before else entries[0]["events"][0]["id"]
        self.commit = commit = Commit(game_id, before.position if before else NOWHERE)
        same_info = before is not None and info is before.info
        revision = before.revision if before and same_info else commit.stamp
        self.game = extended(before, entries, info, revision, keep)

        log, details, self._receipts, _ = game_keys(game_id)
        commit.undone = [seq for entry in entries for seq in undone_by(entry)]
        for entry in entries:
            commit.seq = entry["seq"]
            packed = pack(entry, commit.stamp)
            commit.writes.append(("XADD", log, stream_id(entry["seq"]), "entry", packed))
        summary = summarise(self.game.match)
        fields = () if same_info else ("info", info.pack(), "revision", revision)
        commit.writes.append(("HSET", details, "summary", orjson.dumps(summary), *fields))

        if before and same_info and before.match.status == summary["status"]:
            return
        was = listings_of(summarise(before.match), before.info) if before else set()
        commit.writes += index_writes(summary, was, listings_of(summary, info))
        if summary["status"] == "finished":
            ended = ended_key(keys.tag_of(game_id))
            commit.writes.append(("ZADD", ended, parse_time(summary["updated_at"]), game_id))
        if info.invite_code and not before:
            commit.writes.append(("SET", keys.own("invite", info.invite_code), game_id))

    def remember(self, key: RequestKey, outcome: int) -> None:
        self.commit.request_key = key.name
        receipt = Receipt(key.fingerprint, outcome)
        self.commit.writes.append(("HSET", self._receipts, key.name, receipt.pack()))

    def mark_turn(self, due_at: int | None) -> None:
        self.commit.writes.append(mark_write(TURNS, self.commit.game_id, due_at))

    def mark_webhook(self, mark: Mark) -> None:
        self.commit.writes.append(mark_write(WEBHOOKS, mark.member, mark.due_at))


class GameWriter:
    """Each method raises Conflict if the game is no longer as it was given."""

    def __init__(self, committer: Committer, cache: GameCache, keep: int | None) -> None:
        self._committer = committer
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
        commits += [Commit(game.match.id, game.position) for game in unchanged]
        self._committer.send_together(commits)
        for pending in changes:
            self._cache.put(pending.game)

    def confirm(self, game: StoredGame) -> None:
        """Before a repeat is acknowledged, wait for replicas, which its first try may lack."""
        if self._committer.min_replicas:
            touch = ("HSET", keys.own("game", game.match.id), "revision", game.revision)
            self._committer.send(Commit(game.match.id, game.position, [touch]))

    def amend(self, outline: Outline, info: GameInfo) -> None:
        self._send_uncached([amendment(outline, info)])

    def delete(
        self, outline: Outline, webhooks: Sequence[str], amendments: Sequence[Commit] = ()
    ) -> None:
        """`amendments` take the pointers to the game out of other games, in the same commit."""
        # The deletion goes first, so that a full Redis takes the whole commit.
        self._send_uncached([_deletion(outline, webhooks), *amendments])

    def _send_uncached(self, commits: Sequence[Commit]) -> None:
        self._committer.send_together(commits)
        for commit in commits:
            self._cache.drop(commit.game_id)


def amendment(outline: Outline, info: GameInfo) -> Commit:
    """A change of a game's info that needs no replay of its log."""
    summary = outline.summary
    commit = Commit(summary["id"], outline.position)
    commit.writes = [
        ("HSET", keys.own("game", summary["id"]), "info", info.pack(), "revision", commit.stamp),
        *index_writes(summary, listings_of(summary, outline.info), listings_of(summary, info)),
    ]
    return commit


def _deletion(outline: Outline, webhooks: Sequence[str]) -> Commit:
    summary, info, game_id = outline.summary, outline.info, outline.summary["id"]
    doomed = list(game_keys(game_id))
    doomed += [keys.own("failures", member) for member in (game_id, *webhooks)]
    doomed += [keys.own("invite", info.invite_code)] if info.invite_code else []
    writes = [
        # Unlike DEL, it frees a long log in the background.
        *(("UNLINK", key) for key in doomed),
        *index_writes(summary, listings_of(summary, info), set()),
        ("ZREM", ended_key(keys.tag_of(game_id)), game_id),
        *unmark_writes(game_id),
        *(mark_write(WEBHOOKS, member, None) for member in webhooks),
    ]
    return Commit(game_id, outline.position, writes)
