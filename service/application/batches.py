"""Deciding all the moves that have arrived, and committing them in one round trip."""

from collections.abc import Callable
from itertools import compress
from typing import NamedTuple, Protocol, TypeAlias

from gevent import spawn_raw
from gevent.event import AsyncResult, Event

from cardledger.service import logs
from cardledger.service.application.callers import Caller
from cardledger.service.application.command_handler import CommandHandler, Prepared
from cardledger.service.application.playing import Played, PlayMove, count_moves, play_move
from cardledger.service.application.steps import Steps, in_step
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.stored import StoredGame

# Logs a move that has been acknowledged.
Report: TypeAlias = Callable[[], None]


class Sender(Protocol):
    """Whoever has a message for the next batch. No method may keep the others waiting."""

    def move(self) -> Steps[PlayMove | None]:
        """None if the message is not one that a batch can take."""

    def settle(self, move: PlayMove | None, outcome: Played | Exception | None) -> Report | None:
        """With no outcome nothing was written, and the message is still to be answered."""


class _Request:
    """A sender that sleeps until its move is settled."""

    def __init__(self, batches: "Batches", move: PlayMove) -> None:
        self._batches = batches
        self._move = move
        self.outcome: AsyncResult[Played | Exception | None] = AsyncResult()

    def move(self) -> Steps[PlayMove | None]:
        # The step in which a socket's message is parsed.
        yield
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

    The moves that are decided while one round trip waits for the disk make the next. `foresee`
    is given each game that has been written, a step before anyone is told of it.
    """

    def __init__(self, commands: CommandHandler, foresee: Callable[[StoredGame], None]) -> None:
        self._commands = commands
        self._foresee = foresee
        self._arrived: list[Sender] = []
        # Wakes the greenlet that waits to decide the next batch, if one does.
        self._arrival: Event | None = None
        # By server, since one node of a cluster that hangs must not hold up the games of the rest.
        self._decided: dict[object, list[_Ready]] = {}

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
            arrival, self._arrival = self._arrival, None
            if arrival:
                arrival.set()
            else:
                spawn_raw(self._keep_deciding)
        self._arrived.append(sender)

    def _keep_deciding(self) -> None:
        """One greenlet stays on, since Python maps fresh memory for each new one's frames."""
        self._decide()
        while self._arrival is None:
            self._arrival = Event()
            self._arrival.wait()
            self._decide()

    def _decide(self) -> None:
        senders, self._arrived = self._arrived, []
        in_step(map(self._deciding, senders))

    def _deciding(self, sender: Sender) -> Steps[None]:
        commands = self._commands
        try:
            move = yield from sender.move()
            yield
            if move and (decided := commands.decide_on_cached(move)):
                yield
                change = yield from commands.preparing(*decided)
                self._queue(_Ready(sender, move, change))
                return
        except Exception:
            # `handle` will meet the same error, where it can be reported.
            pass
        _settle(sender, None, None)

    def _queue(self, ready: _Ready) -> None:
        server = self._commands.store.committer.server_of(ready.move.access.game_id)
        if server not in self._decided:
            self._decided[server] = []
            spawn_raw(self._keep_committing, server)
        self._decided[server].append(ready)

    def _keep_committing(self, server: object) -> None:
        try:
            while share := self._take_decided(server):
                self._commit(server, share)
        finally:
            # Some are left only after a fault.
            for sender, *_ in self._decided.pop(server):
                _settle(sender, None, None)

    def _take_decided(self, server: object) -> list[_Ready]:
        share, self._decided[server] = self._decided[server], []
        return share

    def _commit(self, server: object, share: list[_Ready]) -> None:
        try:
            written = self._commands.commit_each([ready.change for ready in share])
        except Exception as error:
            if isinstance(error, StorageUnavailable):
                # A server that does not answer would keep the next trip waiting as long again.
                share += self._take_decided(server)
            for sender, move, _ in share:
                _settle(sender, move, error)
            return
        with logs.together():
            in_step(map(self._answering, share, written))
        count_moves([ready.change.pending.game for ready in compress(share, written)])

    def _answering(self, ready: _Ready, is_written: bool) -> Steps[None]:
        sender, move, change = ready
        game = change.pending.game
        if is_written:
            self._foresee(game)
        yield
        outcome: Played | Exception | None = Played.last_in(game) if is_written else None
        try:
            self._commands.tell_of(change, is_written=is_written)
        except Exception as error:
            outcome = error
        report = _settle(sender, move, outcome)
        yield
        if report:
            report()


def _settle(
    sender: Sender, move: PlayMove | None, outcome: Played | Exception | None
) -> Report | None:
    try:
        return sender.settle(move, outcome)
    except Exception as error:
        return sender.settle(move, error)
