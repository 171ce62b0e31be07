"""Deciding all the moves that have arrived, and committing them in one round trip."""

from collections.abc import Callable
from itertools import compress
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from gevent import spawn_raw
from gevent.event import AsyncResult

from cardledger.service import logs
from cardledger.service.application.callers import Caller
from cardledger.service.application.command_handler import CommandHandler, Prepared
from cardledger.service.application.playing import Played, PlayMove, count_moves, play_move

A = TypeVar("A")
B = TypeVar("B")

# Logs a move that has been acknowledged.
Report: TypeAlias = Callable[[], None]


class Sender(Protocol):
    """Whoever has a message for the next batch. No method may keep the others waiting."""

    def move(self) -> PlayMove | None:
        """None if the message is not one that a batch can take."""

    def settle(self, move: PlayMove | None, outcome: Played | Exception | None) -> Report | None:
        """With no outcome nothing was written, and the message is still to be answered."""


class _Request:
    """A sender that sleeps until its move is settled."""

    def __init__(self, batches: "Batches", move: PlayMove) -> None:
        self._batches = batches
        self._move = move
        self.outcome: AsyncResult[Played | Exception | None] = AsyncResult()

    def move(self) -> PlayMove | None:
        caller, game_id, _ = self._move.access
        return self._move if self._batches.can_take(caller, game_id) else None

    def settle(self, move: PlayMove | None, outcome: Played | Exception | None) -> None:
        self.outcome.set(outcome)


class _Ready(NamedTuple):
    sender: Sender
    move: PlayMove
    change: Prepared


class Batches:
    """A batch is whatever arrives in one turn of gevent's loop, so nothing waits for it to fill.

    Each has a greenlet, so that the next is decided while this one waits for the disk. All of its
    moves take each step in turn, which keeps that step's code in the processor's cache.
    """

    def __init__(self, commands: CommandHandler) -> None:
        self._commands = commands
        self._arrived: list[Sender] = []

    def can_take(self, caller: Caller, game_id: str) -> bool:
        """Whether a move needs nothing from Redis to be let in and decided."""
        game = self._commands.store.cache.get(game_id)
        return game is not None and (not caller.player or caller.player.is_confirmed_for(game))

    def play(self, move: PlayMove) -> Played:
        """As `play_move`, for a greenlet. Whatever the batch can't finish is played alone."""
        self.join(request := _Request(self, move))
        outcome = request.outcome.get()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome or play_move(self._commands, move)

    def join(self, sender: Sender) -> None:
        """It may be called from the event loop itself."""
        if not self._arrived:
            spawn_raw(self._decide)
        self._arrived.append(sender)

    def _decide(self) -> None:
        senders, self._arrived = self._arrived, []
        handler = self._commands
        moves = _step(lambda sender: sender.move(), {it: it for it in senders})
        decided = _step(handler.decide_on_cached, moves)
        changes = _step(lambda it: handler.prepare(*it), decided)
        by_server: dict[object, list[_Ready]] = {}
        for sender in senders:
            if change := changes.get(sender):
                server = handler.store.committer.server_of(change.pending.commit.game_id)
                by_server.setdefault(server, []).append(_Ready(sender, moves[sender], change))
            else:
                _settle(sender, None, None)
        if by_server:
            first, *others = by_server.values()
            # One node of a cluster that hangs must not hold up the games of the rest.
            for share in others:
                spawn_raw(self._commit, share)
            self._commit(first)

    def _commit(self, share: list[_Ready]) -> None:
        try:
            written = self._commands.commit_each([ready.change for ready in share])
        except Exception as error:
            for sender, move, _ in share:
                _settle(sender, move, error)
            return
        reports = [
            _settle(sender, move, Played.last_in(change.pending.game) if is_written else None)
            for (sender, move, change), is_written in zip(share, written, strict=True)
        ]
        count_moves([ready.change.pending.game for ready in compress(share, written)])
        with logs.together():
            for report in filter(None, reports):
                report()


def _step(work: Callable[[A], B | None], given: dict[Sender, A]) -> dict[Sender, B]:
    """The results of the senders who get past it."""
    results = {}
    for sender, item in given.items():
        try:
            if result := work(item):
                results[sender] = result
        except Exception:
            # `handle` will meet the same error, where it can be reported.
            continue
    return results


def _settle(
    sender: Sender, move: PlayMove | None, outcome: Played | Exception | None
) -> Report | None:
    try:
        return sender.settle(move, outcome)
    except Exception as error:
        return sender.settle(move, error)
