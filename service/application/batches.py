"""Deciding all the commands that have arrived, and committing them in one round trip."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar

from gevent import spawn_raw

from cardledger.service.application.command_handler import Command, CommandHandler, Done, Prepared

A = TypeVar("A")
B = TypeVar("B")


class Sender(Protocol):
    """Whoever has a command for the next batch. Neither method may keep the others waiting."""

    def command(self) -> Command | None: ...

    def settle(self, command: Command | None, outcome: Done | Exception | None) -> None:
        """With no outcome nothing was written, and the command is still to be given to `handle`."""


class _Ready(NamedTuple):
    sender: Sender
    command: Command
    change: Prepared


class Batches:
    """A batch is whatever arrives in one turn of gevent's loop, so nothing waits for it to fill.

    Each has a greenlet, so that the next is decided while this one waits for the disk. All of its
    commands take each step in turn, which keeps that step's code in the processor's cache.
    """

    def __init__(self, commands: CommandHandler) -> None:
        self._commands = commands
        self._arrived: list[Sender] = []

    def join(self, sender: Sender) -> None:
        """It may be called from the event loop itself."""
        if not self._arrived:
            spawn_raw(self._decide)
        self._arrived.append(sender)

    def _decide(self) -> None:
        senders, self._arrived = self._arrived, []
        handler = self._commands
        commands = _step(lambda sender: sender.command(), {it: it for it in senders})
        decided = _step(handler.decide_on_cached, commands)
        changes = _step(lambda it: handler.prepare(*it), decided)
        by_server: dict[object, list[_Ready]] = {}
        for sender in senders:
            if change := changes.get(sender):
                server = handler.store.committer.server_of(change.pending.commit.game_id)
                by_server.setdefault(server, []).append(_Ready(sender, commands[sender], change))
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
            for sender, command, _ in share:
                _settle(sender, command, error)
            return
        for (sender, command, change), is_written in zip(share, written, strict=True):
            _settle(sender, command, change.done if is_written else None)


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


def _settle(sender: Sender, command: Command | None, outcome: Done | Exception | None) -> None:
    try:
        sender.settle(command, outcome)
    except Exception as error:
        sender.settle(command, error)
