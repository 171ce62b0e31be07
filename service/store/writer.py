"""Writing games: everything that one change implies, as one commit."""

from collections.abc import Sequence

from cardledger.domain.match.evolve import creation_in, undone_by
from cardledger.domain.match.view import summary as summarise
from cardledger.domain.shapes import Entry
from cardledger.service.store import keys
from cardledger.service.store.cache import GameCache
from cardledger.service.store.codec import pack
from cardledger.service.store.commit import (
    Commit,
    Committer,
    KeyedOutcome,
    RequestKey,
    game_keys,
    stream_id,
)
from cardledger.service.store.due import TURNS, WEBHOOKS, Mark, mark_write, unmark_writes
from cardledger.service.store.projections import Snapshot, projected
from cardledger.service.store.rematches import adoption_write
from cardledger.service.store.stored import NOWHERE, GameInfo, Outline, StoredGame, extended


class Pending:
    """A change that is ready to commit. `game` is how things will stand if it succeeds."""

    def __init__(
        self, before: StoredGame | None, entries: list[Entry], info: GameInfo, keep: int | None
    ) -> None:
        game_id = before.match.id if before else creation_in(entries[0])["id"]
        self.commit = commit = Commit(game_id, before.position if before else NOWHERE)
        same_info = before is not None and info is before.info
        revision = before.revision if before and same_info else commit.stamp
        self.game = extended(before, entries, info, revision, keep)

        log, details, self._outcomes, _ = game_keys(game_id)
        commit.undone = [seq for entry in entries for seq in undone_by(entry)]
        for entry in entries:
            commit.seq = entry["seq"]
            packed = pack(entry, commit.stamp)
            commit.writes.append(("XADD", log, stream_id(entry["seq"]), "entry", packed))
        if not same_info:
            commit.writes.append(("HSET", details, "info", info.pack(), "revision", revision))
        was = Snapshot(summarise(before.match), before.info) if before else None
        commit.writes += projected(game_id, was, Snapshot(summarise(self.game.match), info))

    def remember(self, key: RequestKey, outcome: int) -> None:
        self.commit.request_key = key.name
        keyed = KeyedOutcome(key.fingerprint, outcome)
        self.commit.writes.append(("HSET", self._outcomes, key.name, keyed.pack()))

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


def amendment(outline: Outline, info: GameInfo, adopted: list[str] | None = None) -> Commit:
    """A change of a game's info, and perhaps of its adopted rematches, that needs no replay."""
    summary, game_id = outline.summary, outline.summary["id"]
    commit = Commit(game_id, outline.position)
    commit.writes = [
        ("HSET", keys.own("game", game_id), "info", info.pack(), "revision", commit.stamp),
        *projected(game_id, Snapshot(summary, outline.info), Snapshot(summary, info)),
        *([] if adopted is None else [adoption_write(game_id, adopted)]),
    ]
    return commit


def _deletion(outline: Outline, webhooks: Sequence[str]) -> Commit:
    game_id = outline.summary["id"]
    failures = (keys.own("failures", member) for member in (game_id, *webhooks))
    writes = [
        # Unlike DEL, it frees a long log in the background.
        *(("UNLINK", key) for key in (*game_keys(game_id), *failures)),
        *projected(game_id, Snapshot(outline.summary, outline.info), None),
        *unmark_writes(game_id),
        *(mark_write(WEBHOOKS, member, None) for member in webhooks),
    ]
    return Commit(game_id, outline.position, writes)
