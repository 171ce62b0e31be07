"""Instants: milliseconds since the epoch in code, RFC 3339 in the log."""

from datetime import UTC, datetime, timedelta

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)


def format_time(milliseconds: int) -> str:
    instant = _EPOCH + milliseconds * _MILLISECOND
    return instant.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def parse_time(text: str) -> int:
    return (datetime.fromisoformat(text) - _EPOCH) // _MILLISECOND
