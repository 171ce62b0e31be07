"""Load, decide, commit: the loop behind every change to a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from cardledger.domain.ledger.chain import seal
from cardledger.domain.match.decision import Decision
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Entry
from cardledger.service import metrics
from cardledger.service.application.callers import Access
from cardledger.service.application.schedule import Lifetimes, mark_next_work
from cardledger.service.application.webhooks import announcements
from cardledger.service.store.commit import Receipt, RequestKey
from cardledger.service.store.errors import Conflict, StorageUnavailable
from cardledger.service.store.store import Store
from cardledger.service.store.stored import GameInfo, StoredGame
from cardledger.service.store.writer import Pending

_ATTEMPTS = 25

T = TypeVar("T")


class Change(NamedTuple):
    decision: Decision | None = None
    info: GameInfo | None = None
    # What a repeat of the request needs to be told, if that is not the entry's seq.
    outcome: int | None = None
    # The entry's time, if that is not the present.
    at: int | None = None


class Done(NamedTuple):
    game: StoredGame
    outcome: int
    replayed: bool = False


class Prepared(NamedTuple):
    """A change to one game, ready to be committed alone or with others."""

    pending: Pending
    outcome: int
    needs_worker: bool

    @property
    def done(self) -> Done:
        """How things will stand if it is committed."""
        return Done(self.pending.game, self.outcome)


@dataclass
class Keeper:
    store: Store
    lifetimes: Lifetimes = field(default_factory=Lifetimes)
    webhooks: bool = False
    # The fast path to a worker. If it fails, the sweeper finds the game's mark.
    dispatch: Callable[[str], None] = lambda _game_id: None
    # Tells this process's listeners of a change, and gives them the game if it is known.
    ring: Callable[[str, StoredGame | None], None] = lambda _game_id, _game: None

    def open(self, access: Access) -> StoredGame:
        """The game as it is now, if the caller may have it."""
        access.check_credential()
        game = self.store.reader.load(access.game_id)
        access.check(game)
        return game

    def change(
        self, access: Access, key: RequestKey | None, decide: Callable[[StoredGame], Change]
    ) -> Done:
        """Commit what `decide` makes of the game, deciding again if another got in first."""
        access.check_credential()
        if cached := self.store.cache.get(access.game_id):
            # The commit checks that the cached game was current. Nothing checks a refusal.
            with suppress(Refusal, Conflict):
                access.check(cached)
                done = self.commit(cached, decide(cached), key)
                metrics.CACHE_HITS.inc()
                return done

        def attempt() -> Done:
            game, repeat = self.open_with_key(access, key)
            return repeat or self.commit(game, decide(game), key)

        return retrying(attempt)

    def open_with_key(
        self, access: Access, key: RequestKey | None
    ) -> tuple[StoredGame, Done | None]:
        """The game as it is now, and the first answer if the request is a repeat."""
        access.check_credential()
        name = key.name if key else b""
        game, receipt = self.store.reader.load_with_receipt(access.game_id, name)
        access.check(game)
        return game, self.replay(game, key, receipt) if key and receipt else None

    def is_repeat(self, game_id: str, key: RequestKey | None) -> bool:
        """Whether the game has already answered this request."""
        if key is None:
            return False
        game, receipt = self.store.reader.load_with_receipt(game_id, key.name)
        return receipt is not None and self.replay(game, key, receipt).replayed

    def replay(self, game: StoredGame, key: RequestKey, receipt: Receipt) -> Done:
        if receipt.fingerprint != key.fingerprint:
            raise Refusal(
                "idempotency_mismatch", "This Idempotency-Key was used for a different request."
            )
        self.store.writer.confirm(game)
        return Done(game, receipt.outcome, replayed=True)

    def commit(
        self, before: StoredGame | None, change: Change, key: RequestKey | None = None
    ) -> Done:
        """One try. A new game has no `before`, and its change brings its info."""
        prepared = self.prepare(before, change, key)
        game = prepared.pending.game
        with self.writing(game.match.id, game):
            self.store.writer.commit(prepared.pending)
        if prepared.needs_worker:
            self.dispatch(game.match.id)
        return prepared.done

    def commit_together(
        self, changes: Sequence[Prepared], unchanged: Sequence[StoredGame] = ()
    ) -> None:
        """One try at changing several games of a tag: all of them, or none.

        `unchanged` are the other games that the decision rests on. A change may build on the
        game that an earlier one leads to.
        """
        last = {change.pending.game.match.id: change for change in changes}
        with self.writing_all({game_id: it.pending.game for game_id, it in last.items()}):
            self.store.writer.commit_together([change.pending for change in changes], unchanged)
        for game_id, change in last.items():
            if change.needs_worker:
                self.dispatch(game_id)

    def prepare(
        self, before: StoredGame | None, change: Change, key: RequestKey | None = None
    ) -> Prepared:
        info = change.info or (before.info if before else None)
        if info is None:
            raise ValueError("A new game needs its info.")
        now = self.store.clock.now()
        entries: list[Entry] = []
        if change.decision:
            after = before.match if before else None
            at = now if change.at is None else change.at
            entries.append(seal(change.decision, after, bytes.fromhex(info.seed), at))
        pending = self.store.writer.prepare(before, entries, info)
        game = pending.game
        outcome = game.match.version if change.outcome is None else change.outcome
        if key:
            pending.remember(key, outcome)

        at_once = mark_next_work(pending, self.lifetimes, now)
        if self.webhooks and entries:
            for announcement in announcements(game.match, entries[0]):
                pending.mark_webhook(announcement.mark(now))
        return Prepared(pending, outcome, at_once)

    def writing(
        self, game_id: str, result: StoredGame | None = None
    ) -> AbstractContextManager[None]:
        return self.writing_all({game_id: result})

    @contextmanager
    def writing_all(self, results: Mapping[str, StoredGame | None]) -> Iterator[None]:
        """Around every write, because a process ignores the notices of its own."""
        try:
            yield
        except (Conflict, StorageUnavailable) as failure:
            if isinstance(failure, Conflict):
                metrics.CONFLICTS.inc()
            # A write whose reply was lost can look like a conflict the second time.
            for game_id in results:
                self.ring(game_id, None)
            raise
        for game_id, result in results.items():
            self.ring(game_id, result)


def retrying(attempt: Callable[[], T]) -> T:
    """Try again after each conflict, a bounded number of times."""
    for _ in range(_ATTEMPTS):
        with suppress(Conflict):
            return attempt()
    raise StorageUnavailable("the game changed during every attempt")
