"""Logs as JSON lines, each with the request or job that it belongs to."""

import logging
import re
import sys
from contextvars import ContextVar
from types import MappingProxyType
from typing import Any

import orjson

from domain.times import format_time

# Fields for every line of the current request or job, such as `request_id` and `game_id`.
context: ContextVar[Any] = ContextVar("log_context", default=MappingProxyType({}))

# Our own lines hold no credential. This catches one that a library quotes.
_CREDENTIAL = re.compile(r"(clt_|access_token=|/v1/invites/)[^\s\"'&]+")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": format_time(int(record.created * 1000)),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": _without_credentials(record.getMessage()),
            **context.get(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = _without_credentials(self.formatException(record.exc_info))
        return orjson.dumps(line, default=repr).decode()


def configure(level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=level.upper(), handlers=[handler], force=True)
    # No line shows these, and the logging HOWTO gives this as the way not to gather them.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging.captureWarnings(capture=True)
    # At `debug`, it would log the webhook's address, which may hold a secret.
    logging.getLogger("urllib3").setLevel(logging.ERROR)


def _without_credentials(text: str) -> str:
    return _CREDENTIAL.sub(r"\1…", text.encode(errors="backslashreplace").decode())
