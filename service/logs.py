"""Logs as JSON lines, each with the request or job that it belongs to."""

import logging
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import MappingProxyType
from typing import Any

import orjson

from cardledger.domain.shapes import Json
from cardledger.domain.times import format_time
from cardledger.service.log_stream import nonblocking

# Fields for every line of the current request or job, such as `request_id` and `game_id`.
context: ContextVar[Any] = ContextVar("log_context", default=MappingProxyType({}))

# Our own lines hold no credential. This catches one that a library quotes.
_CREDENTIAL = re.compile(r"(cl[tp]_|access_token=|/v1/invites/)[^\s\"'&]+")

_gathered: ContextVar[list[str] | None] = ContextVar("gathered_lines", default=None)
_handler: logging.Handler | None = None


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = dict(getattr(record, "fields", {}))
        if record.exc_info:
            fields["exception"] = without_credentials(self.formatException(record.exc_info))
        return _line(record.levelno, record.name, without_credentials(record.getMessage()), fields)


def write(logger: logging.Logger, level: int, message: str, fields: Json) -> None:
    """For the line that every request has, where `logging`'s own work would show."""
    if not logger.isEnabledFor(level):
        return
    if logging.root.handlers != [_handler]:
        # An embedding app has set logging up in its own way.
        fields = {**context.get(), **fields}
        logger.log(level, "%s %s", message, orjson.dumps(fields).decode(), extra={"fields": fields})
        return
    line, gathered = _line(level, logger.name, message, fields), _gathered.get()
    if gathered is None:
        _write_lines([line])
    else:
        gathered.append(line)


@contextmanager
def together() -> Iterator[None]:
    """What is given to `write` meanwhile goes out at the end, in one system call."""
    lines: list[str] = []
    before = _gathered.set(lines)
    try:
        yield
    finally:
        _gathered.reset(before)
        if lines:
            _write_lines(lines)


def _write_lines(lines: list[str]) -> None:
    try:
        sys.stderr.write("\n".join(lines) + "\n")
    except OSError:
        # A log that can't be written must not fail a move that has been stored.
        return


def configure(level: str) -> None:
    # The streams themselves are replaced, since a traceback or a library's print could block too.
    sys.stdout = nonblocking(sys.stdout, _loss_notice)
    sys.stderr = nonblocking(sys.stderr, _loss_notice)
    global _handler
    _handler = logging.StreamHandler(sys.stderr)
    _handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=level.upper(), handlers=[_handler], force=True)
    logging.captureWarnings(capture=True)
    # At `debug`, it would log the webhook's address, which may hold a secret.
    logging.getLogger("urllib3").setLevel(logging.ERROR)


def _loss_notice(count: int) -> str:
    message = "Lines were dropped, because the log was not read in time"
    return _line(logging.WARNING, "cardledger", message, {"dropped": count})


def _line(level: int, logger: str, message: str, fields: Json) -> str:
    line = {
        "time": format_time(int(time.time() * 1000)),
        "level": logging.getLevelName(level).lower(),
        "logger": logger,
        "message": message,
        **context.get(),
        **fields,
    }
    return orjson.dumps(line, default=repr).decode()


def without_credentials(text: str) -> str:
    return _CREDENTIAL.sub(r"\1…", text.encode(errors="backslashreplace").decode())
