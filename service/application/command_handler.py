"""Load, decide, append, and try again on a conflict: the path of every change to a game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol, TypeVar

from cardledger.domain.ledger.chain import next_link
from cardledger.domain.match.decision import Decision
from cardledger.domain.match.state import Match
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Entry
from cardledger.service import metrics
from cardledger.service.application.callers import Access, Caller
from cardledger.service.application.schedule import Lifetimes, mark_next_work
from cardledger.service.application.steps import Steps, alone
from cardledger.service.application.webhooks import (
    DEFAULT_EVENTS,
    Announcement,
    News,
    announcements,
    expiry_warning,
)
from cardledger.service.store.commit import KeyedOutcome, RequestKey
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
    # Webhooks, besides those that its entry calls for.
    news: Sequence[News] = ()


class Command(Protocol):
    """A request to change one game, whatever transport brought it."""

    @property
    def access(self) -> Access: ...

    @property
    def key(self) -> RequestKey | None: ...

    def decide(self, game: StoredGame) -> Change:
        """Raises a Refusal. It may be called several times, so it changes nothing itself."""


class Decided(NamedTuple):
    """What `prepare` and `commit` take."""

    before: StoredGame
    change: Change
    key: RequestKey | None


class Done(NamedTuple):
    game: StoredGame
    # The `outcome` of the change, the first time that this request was made.
    outcome: int
    is_repeat: bool = False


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
class CommandHandler:
    store: Store
    lifetimes: Lifetimes = field(default_factory=Lifetimes)
    webhooks: bool = False
    # The fast path to a worker. If it fails, the sweeper finds the game's mark.
    dispatch: Callable[[str], None] = lambda _game_id: None
    # Tells this process's listeners of a change, and gives them the game if it is known.
    notify: Callable[[str, StoredGame | None], None] = lambda _game_id, _game: None
    webhook_events: Sequence[str] = DEFAULT_EVENTS

    def announces(self, kind: str) -> bool:
        return self.webhooks and kind in self.webhook_events

    def handle(self, command: Command) -> Done:
        access, key = command.access, command.key
        if decided := self.decide_on_cached(command):
            with suppress(Conflict):
                done = self.commit(*decided)
                metrics.CACHE_HITS.inc()
                return done
        for _ in range(_ATTEMPTS):
            with suppress(Conflict):
                game, repeat = self.open_with_key(access, key)
                return repeat or self.commit(game, command.decide(game), key)
        raise _never_still()

    def decide_on_cached(self, command: Command) -> Decided | None:
        """The cached game saves a trip to Redis, and the commit fails if it was stale.

        A refusal has no commit to find that out, so it gives None, as does a game not cached.
        """
        access = command.access
        if not (cached := self.store.cache.get(access.game_id)):
            return None
        try:
            access.check_credential()
            access.check(cached)
            return Decided(cached, command.decide(cached), command.key)
        except Refusal:
            return None

    def commit_each(self, changes: Sequence[Prepared]) -> list[bool]:
        """One try at each change of a cached game, in one round trip to their server.

        Says which were written. Each is still to be given to `tell_of`, and the commands of the
        others to `handle`.
        """
        try:
            written = self.store.writer.commit_each([change.pending for change in changes])
        except StorageUnavailable:
            for change in changes:
                self.notify(change.pending.commit.game_id, None)
            raise
        metrics.CACHE_HITS.inc(sum(written))
        return written

    def tell_of(self, change: Prepared, *, is_written: bool) -> None:
        """A write whose reply was lost can look like a conflict, so that is news too."""
        game = change.pending.game
        self.notify(game.match.id, game if is_written else None)
        if is_written and change.needs_worker:
            self.dispatch(game.match.id)

    def open(self, access: Access) -> StoredGame:
        """The game as it is now, if the caller may have it."""
        access.check_credential()
        game = self.store.reader.load(access.game_id)
        access.check(game)
        return game

    def open_with_key(
        self, access: Access, key: RequestKey | None
    ) -> tuple[StoredGame, Done | None]:
        """The game as it is now, and the first answer if the request is a repeat."""
        access.check_credential()
        name = key.name if key else b""
        game, keyed = self.store.reader.load_with_outcome(access.game_id, name)
        access.check(game)
        return game, self.repeat_of(game, key, keyed) if key and keyed else None

    def key_owner(self, access: Access) -> Caller:
        """Whose idempotency keys a request uses. The deal fixes seats, so the cache will do."""
        if access.caller.player is None:
            return access.caller
        game = self.store.cache.get(access.game_id)
        if game is None or game.match.status == "waiting":
            game = self.open(access)
        return access.caller.key_owner_in(game)

    def repeat_of(self, game: StoredGame, key: RequestKey, keyed: KeyedOutcome) -> Done:
        if keyed.fingerprint != key.fingerprint:
            raise key_reused()
        self.store.writer.confirm(game)
        return Done(game, keyed.outcome, is_repeat=True)

    def commit(
        self, before: StoredGame | None, change: Change, key: RequestKey | None = None
    ) -> Done:
        """One try. A new game has no `before`, and its change brings its info."""
        return self._commit_prepared(self.prepare(before, change, key))

    def _commit_prepared(self, prepared: Prepared) -> Done:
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
        return alone(self.preparing(before, change, key))

    def preparing(
        self, before: StoredGame | None, change: Change, key: RequestKey | None
    ) -> Steps[Prepared]:
        info = change.info or (before.info if before else None)
        if info is None:
            raise ValueError("A new game needs its info.")
        now = self.store.clock.now()
        entries: list[Entry] = []
        hashed_parts: dict[str, bytes] = {}
        if change.decision:
            after = before.match if before else None
            at = now if change.at is None else change.at
            entry, hashed = next_link(change.decision, after, bytes.fromhex(info.seed), at)
            entries.append(entry)
            hashed_parts[entry["hash"]] = hashed
            if change.decision.events[-1]["type"] == "game_finished":
                info = replace(info, finished_here=True)
        yield
        pending = self.store.writer.prepare(before, entries, info)
        pending.commit.hashed_parts = hashed_parts
        yield
        game = pending.game
        outcome = game.match.version if change.outcome is None else change.outcome
        if key:
            pending.remember(key, outcome)
        at_once = mark_next_work(pending, self.lifetimes, now)
        if self.webhooks:
            self._announce(pending, before.match if before else None, entries, change.news, now)
        return Prepared(pending, outcome, at_once)

    def _announce(
        self,
        pending: Pending,
        before: Match | None,
        entries: list[Entry],
        news: Sequence[News],
        now: int,
    ) -> None:
        match, wanted = pending.game.match, self.webhook_events
        due = [Announcement.of(item, match, now) for item in news if item.kind in wanted]
        for entry in entries:
            due += announcements(match, entry, wanted, before)
        for announcement in due:
            pending.mark_webhook(announcement.mark(now))
        if "turn.expiring" in wanted:
            old, new = expiry_warning(before) if before else None, expiry_warning(match)
            if old and old != new:
                pending.unmark_webhook(old.member)
            if new and old != new:
                pending.mark_webhook(new.mark(new.at))

    def writing(
        self, game_id: str, result: StoredGame | None = None
    ) -> AbstractContextManager[None]:
        return self.writing_all({game_id: result})

    @contextmanager
    def writing_all(self, results: Mapping[str, StoredGame | None]) -> Iterator[None]:
        """Wakes this process's listeners, which ignore Redis's notices of its own writes."""
        try:
            yield
        except (Conflict, StorageUnavailable) as failure:
            if isinstance(failure, Conflict):
                metrics.CONFLICTS.inc()
            # A write whose reply was lost can look like a conflict the second time.
            for game_id in results:
                self.notify(game_id, None)
            raise
        for game_id, result in results.items():
            self.notify(game_id, result)


def retrying(attempt: Callable[[], T]) -> T:
    """Try again after each conflict, a bounded number of times."""
    for _ in range(_ATTEMPTS):
        with suppress(Conflict):
            return attempt()
    raise _never_still()


def key_reused() -> Refusal:
    return Refusal("idempotency_mismatch", "This Idempotency-Key was used for a different request.")


def _never_still() -> StorageUnavailable:
    return StorageUnavailable("the game changed during every attempt")
