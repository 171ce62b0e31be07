"""Deciding all the commands that have arrived, and committing them in one round trip."""

from contextlib import suppress
from typing import NamedTuple, Protocol

from gevent import spawn_raw

from cardledger.service.application.command_handler import Command, CommandHandler, Done, Prepared


class Sender(Protocol):
    """Whoever has a command for the next batch. Neither method may keep the others waiting."""

    def command(self) -> Command | None: ...

    def settle(self, command: Command | None, outcome: Done | Exception | None) -> None:
        """With no outcome nothing was written, and the command is still to be given to `handle`."""


class _Decided(NamedTuple):
    sender: Sender
    command: Command
    change: Prepared


class Batches:
    """A batch is whatever arrives in one turn of gevent's loop, so nothing waits for it to fill.

    Each has a greenlet, so that the next is decided while this one waits for the disk.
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
        committer = self._commands.store.committer
        by_server: dict[object, list[_Decided]] = {}
        for sender in senders:
            if decided := self._decided(sender):
                server = committer.server_of(decided.command.access.game_id)
                by_server.setdefault(server, []).append(decided)
            else:
                _settle(sender, None, None)
        if by_server:
            first, *others = by_server.values()
            # One node of a cluster that hangs must not hold up the games of the rest.
            for share in others:
                spawn_raw(self._commit, share)
            self._commit(first)

    def _decided(self, sender: Sender) -> _Decided | None:
        # `handle` will meet the same error, where it can be reported.
        with suppress(Exception):
            command = sender.command()
            if command and (change := self._commands.prepare_on_cached(command)):
                return _Decided(sender, command, change)
        return None

    def _commit(self, share: list[_Decided]) -> None:
        try:
            written = self._commands.commit_each([decided.change for decided in share])
        except Exception as error:
            for sender, command, _ in share:
                _settle(sender, command, error)
            return
        for (sender, command, change), is_written in zip(share, written, strict=True):
            _settle(sender, command, change.done if is_written else None)


def _settle(sender: Sender, command: Command | None, outcome: Done | Exception | None) -> None:
    try:
        sender.settle(command, outcome)
    except Exception as error:
        sender.settle(command, error)
