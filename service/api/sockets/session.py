"""One socket's work, in turn: its messages, its games' news and its heartbeats.

The socket's own greenlet does whatever waits for Redis. An ordinary move doesn't wake it, but
joins those of other sockets in a batch. What the batch can't finish comes back to the greenlet.
"""

import logging
import socket
import time
from collections.abc import Callable
from functools import partial

from gevent.event import Event

from cardledger.service import logs
from cardledger.service.api.line import put_sockets_first, wait_in_line
from cardledger.service.api.services import Services
from cardledger.service.api.sockets.answers import Answers
from cardledger.service.api.sockets.connection import Closing, Connection
from cardledger.service.api.sockets.messages import Message
from cardledger.service.api.sockets.pulse import Pulse
from cardledger.service.application.batches import Report
from cardledger.service.application.playing import Played, PlayMove
from cardledger.service.application.steps import Steps
from cardledger.service.application.updates import PAUSE_WITHOUT_REDIS
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.pacing import give_way
from cardledger.service.store.stored import StoredGame

log = logging.getLogger("cardledger.sockets")

_MESSAGES_IN_A_ROW = 8


class Session:
    # To the watchers it is a listener of no game, which they end at a drain.
    game_id = ""
    seat: int | None = None

    def __init__(self, client: socket.socket, services: Services, address: str) -> None:
        self._services = services
        self._news = Event()
        self._connection = Connection(client, self._on_arrival)
        self._pulse = Pulse(self._connection, services.config)
        self._answers = Answers(services, self._connection, address, self._news.set)
        self._login = self._answers.login
        self._is_asleep = self._is_ending = False
        # The message that a batch has, and what a batch has left for the greenlet to do.
        self._batched: Message | None = None
        self._left: Callable[[], None] | None = None
        self._resume_at = 0.0

    def run(self) -> None:
        """Returns once the socket has closed."""
        services, connection = self._services, self._connection
        services.watchers.add(self)
        services.newcomers.add(self, self._turn_away)
        try:
            # What a client sent before it closed is still done, as it would be over HTTP.
            while connection.is_open or connection.arrived or self._batched or self._left:
                self._work()
        except Exception:
            log.exception("A socket failed")
        finally:
            connection.close(Closing.FAILED, "The server failed.")
            services.newcomers.discard(self)
            services.watchers.remove(self)
            self._answers.leave()
            logs.write(log, logging.INFO, "A socket closed", {"close_code": connection.close_code})
            connection.finish()

    def wake(self, game: StoredGame | None = None) -> None:
        """Notices may have been lost, which each of its follows is told too."""

    def end(self) -> None:
        self._is_ending = True
        self._connection.lose_patience()
        self._news.set()

    def move(self) -> Steps[PlayMove | None]:
        assert self._batched
        message = self._batched.parsed()
        yield
        return self._answers.move_at_once(message)

    def settle(self, move: PlayMove | None, outcome: Played | Exception | None) -> Report | None:
        message, answers = self._batched, self._answers
        assert message
        if isinstance(outcome, Exception):
            self._left = partial(answers.refuse, message, outcome)
        elif move is None or outcome is None:
            self._left = partial(answers.answer, message)
        elif not answers.acknowledge_at_once(message, move.access, outcome):
            self._left = partial(answers.acknowledge, message, move.access, outcome)
        self._batched = None
        if self._left or self._has_work():
            self._news.set()
        return None if self._left else partial(answers.log, message)

    def _on_arrival(self) -> None:
        connection = self._connection
        if self._batched:
            return
        is_idle = self._is_asleep and not (self._news.is_set() or connection.backlog)
        if is_idle and connection.arrived and self._login.caller:
            self._batched = Message(connection.take())
            self._services.batches.join(self)
            put_sockets_first()
        else:
            if connection.arrived:
                # Its first message ends in a welcome or a close, however long the line for that.
                self._services.newcomers.discard(self)
            self._news.set()

    def _turn_away(self) -> None:
        self._connection.close(Closing.TRY_AGAIN, "Too many sockets have yet to say hello.")

    def _work(self) -> None:
        connection, answers = self._connection, self._answers
        if self._batched:
            # `settle` wakes it only if there is work, so it must still wake for its timers.
            self._sleep(max(self._seconds_to_sleep(), PAUSE_WITHOUT_REDIS))
            return
        if self._left:
            left, self._left = self._left, None
            left()
        connection.await_reader(self._services.config.socket_patience_seconds)
        if self._is_ending:
            connection.close(Closing.SHUTTING_DOWN, "This server is shutting down.")
        if self._pulse.beat():
            answers.look_again()
        self._answer_some()
        if connection.is_open and answers.has_news and time.monotonic() >= self._resume_at:
            try:
                answers.send_news()
            except StorageUnavailable:
                self._resume_at = time.monotonic() + PAUSE_WITHOUT_REDIS
        if connection.arrived:
            give_way()
        elif connection.is_open and not self._is_ending:
            self._sleep(self._seconds_to_sleep())

    def _answer_some(self) -> None:
        connection, answers = self._connection, self._answers
        for _ in range(_MESSAGES_IN_A_ROW):
            if not connection.arrived or (connection.backlog and connection.is_open):
                return
            is_new = self._login.caller is None
            answers.answer(Message(connection.take()).parsed())
            if is_new and self._login.caller:
                self._pulse.start()

    def _has_work(self) -> bool:
        connection = self._connection
        is_ending = self._is_ending or not connection.is_open
        return bool(connection.arrived or is_ending or self._answers.has_news)

    def _seconds_to_sleep(self) -> float:
        if self._answers.has_news:
            return min(self._pulse.seconds_left, self._resume_at - time.monotonic())
        return min(self._pulse.seconds_left, self._login.seconds_left)

    def _sleep(self, seconds: float) -> None:
        if seconds > 0:
            self._news.clear()
            self._is_asleep = True
            self._news.wait(seconds)
            self._is_asleep = False
            if not (self._login.caller and self._connection.is_open):
                # Opening and closing are the dear parts of a socket.
                wait_in_line("greeting" if self._connection.is_open else "closing")
