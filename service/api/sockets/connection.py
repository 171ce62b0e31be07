"""A WebSocket's frames. The event loop reads them, and anyone may send without waiting."""

import logging
import socket
import ssl
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from typing import Any

from gevent import get_hub
from gevent.event import Event
from websockets.frames import Frame, Opcode
from websockets.protocol import SEND_EOF, State
from websockets.server import ServerProtocol

from cardledger.service.api.reading import LARGEST_BODY_BYTES

# What may wait for a client, beyond the kernel's buffer.
LARGEST_BACKLOG_BYTES = 1024 * 1024
# Pings, pongs and fragments in a minute. They are no messages, so no rate limit counts them.
MOST_OTHER_FRAMES = 1000

# A whole TLS record, so that none of it is left where the event loop can't see it.
_READ_BYTES = 16 * 1024
_MOST_UNANSWERED = 8
_LINGER_SECONDS = 1
_READABLE, _WRITABLE = 1, 2
_NOT_READY = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)

# At `debug`, the library would log each frame, with its tokens and cards.
frames_log = logging.getLogger("cardledger.frames")
frames_log.setLevel(logging.WARNING)


class Closing(IntEnum):
    """The close codes that we choose. The library adds 1002 and 1009."""

    SHUTTING_DOWN = 1001
    NOT_TEXT = 1003
    NOT_UTF8 = 1007
    OVER_A_LIMIT = 1008
    FAILED = 1011
    TRY_AGAIN = 1013
    UNAUTHORIZED = 4401


class Connection:
    """`on_news` is called when a message arrives or the connection closes. It must not block."""

    def __init__(self, client: socket.socket, on_news: Callable[[], None]) -> None:
        client.settimeout(0)
        self._client = client
        self._on_news = on_news
        self._protocol = ServerProtocol(
            state=State.OPEN, max_size=LARGEST_BODY_BYTES, logger=frames_log
        )
        self.is_open = True
        self.heard_at = self._minute_began = time.monotonic()
        self.arrived: deque[bytes] = deque()
        self.backlog = bytearray()
        self._fragments = bytearray()
        self._other_frames = 0
        self._is_gone = self._must_shut = False
        self._is_patient = True
        self._progress = Event()
        loop = get_hub().loop
        self._readable: Any = loop.io(client.fileno(), _READABLE)
        self._writable: Any = loop.io(client.fileno(), _WRITABLE)
        self._readable.start(self._read)

    @property
    def close_code(self) -> int | None:
        close = self._protocol.close_sent
        return int(close.code) if close else None

    def take(self) -> bytes:
        """The oldest message that has arrived."""
        message = self.arrived.popleft()
        if not self.arrived and self.is_open and not self._readable.active:
            self._readable.start(self._read)
        return message

    def send(self, message: bytes) -> None:
        """A client that is too far behind is closed, so that it never misses a message."""
        if len(self.backlog) > LARGEST_BACKLOG_BYTES:
            self._close_as_slow()
        if self.is_open:
            self._protocol.send_text(message)
            self._flush()

    def ping(self) -> None:
        if self.is_open:
            self._protocol.send_ping(b"")
            self._flush()

    def await_reader(self, patience: float) -> None:
        """For the connection's own greenlet, before it makes more to send."""
        while self.backlog and self.is_open and self._is_patient:
            self._progress.clear()
            if not self._progress.wait(patience):
                self._close_as_slow()

    def lose_patience(self) -> None:
        """`await_reader` returns now, and waits no more."""
        self._is_patient = False
        self._progress.set()

    def close(self, code: Closing, reason: str) -> None:
        """Messages that have not been taken are dropped."""
        self.arrived.clear()
        if self.is_open:
            self._protocol.send_close(code, reason)
            self._flush()
            self._note_closing()

    def finish(self) -> None:
        """Closing with unread input would reset the connection, and lose the last frames."""
        give_up_at = time.monotonic() + _LINGER_SECONDS
        while not self._is_gone and (self.backlog or not self._protocol.close_rcvd):
            self._readable.start(self._read)
            self._progress.clear()
            left = give_up_at - time.monotonic()
            if left <= 0 or not self._progress.wait(left):
                break
        self._lose()
        self._readable.close()
        self._writable.close()
        # Or the connection and its owner would wait for the collector.
        self._on_news = _nobody

    def _read(self) -> None:
        try:
            data = self._client.recv(_READ_BYTES)
        except _NOT_READY:
            return
        except OSError:
            data = b""
        if not data:
            self._lose()
            return
        self.heard_at = time.monotonic()
        self._protocol.receive_data(data)
        for frame in self._protocol.events_received():
            if self.is_open and isinstance(frame, Frame):
                self._receive(frame)
        self._flush()
        if self._protocol.state is not State.OPEN:
            self._note_closing()
        elif self.arrived:
            if len(self.arrived) > _MOST_UNANSWERED:
                self._readable.stop()
            self._on_news()

    def _receive(self, frame: Frame) -> None:
        if frame.opcode is Opcode.TEXT and frame.fin:
            self._arrive(bytes(frame.data))
        elif frame.opcode is Opcode.BINARY:
            self._fail(Closing.NOT_TEXT, "Messages are JSON text.")
        elif frame.opcode is Opcode.CONT and frame.fin:
            self._arrive(bytes(self._fragments + frame.data))
            self._fragments.clear()
        else:
            if frame.opcode in (Opcode.TEXT, Opcode.CONT):
                self._fragments += frame.data
            self._count_other_frame()

    def _arrive(self, message: bytes) -> None:
        try:
            message.decode()
        except UnicodeDecodeError:
            self._fail(Closing.NOT_UTF8, "Text must be UTF-8.")
        else:
            self.arrived.append(message)

    def _count_other_frame(self) -> None:
        if self.heard_at > self._minute_began + 60:
            self._minute_began, self._other_frames = self.heard_at, 0
        self._other_frames += 1
        if self._other_frames > MOST_OTHER_FRAMES:
            self._fail(Closing.OVER_A_LIMIT, "Too many pings or fragments.")

    def _fail(self, code: Closing, reason: str) -> None:
        """As `close`, and nothing more is parsed."""
        self._protocol.fail(code, reason)
        self._note_closing()

    def _close_as_slow(self) -> None:
        self.close(Closing.TRY_AGAIN, "You are not reading fast enough.")

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._must_shut |= data == SEND_EOF
            self.backlog += data
        if (self.backlog or self._must_shut) and not (self._is_gone or self._writable.active):
            self._write()

    def _write(self) -> None:
        try:
            del self.backlog[: self._client.send(self.backlog) if self.backlog else 0]
        except _NOT_READY:
            pass
        except OSError:
            self._lose()
            return
        if self._writable.active:
            self._progress.set()
            if not self.backlog:
                self._writable.stop()
        elif self.backlog:
            self._writable.start(self._write)
        if self._must_shut and not self.backlog:
            self._must_shut = False
            with suppress(OSError):
                self._client.shutdown(socket.SHUT_WR)

    def _lose(self) -> None:
        self._is_gone = True
        self.backlog.clear()
        self._readable.stop()
        self._writable.stop()
        self._note_closing()

    def _note_closing(self) -> None:
        self.is_open = False
        self._progress.set()
        self._on_news()


def _nobody() -> None:
    pass
