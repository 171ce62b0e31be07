"""How a log is laid out in the archive: format (1 byte), then compressed lines of canonical JSON.

Hashes don't compress, so they are left out and worked out again. That also finds any damage.
"""

import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

import orjson

from cardledger.domain.ledger.chain import hashed_part, link
from cardledger.domain.shapes import Entry
from cardledger.service.store.errors import CorruptGame

_FORMAT = b"\x01"


def pack_log(entries: Iterable[Entry]) -> bytes:
    return _FORMAT + zlib.compress(b"\n".join(map(hashed_part, entries)))


def unpack_log(packed: bytes, seed: str, head: str) -> Iterator[Entry]:
    """Raises CorruptGame, at the latest after the last entry."""
    reached = ""
    with _reading(packed):
        secret = bytes.fromhex(seed)
        for line in zlib.decompress(packed[1:]).split(b"\n"):
            entry: Entry = orjson.loads(line)
            entry["hash"] = reached = link(secret, reached, line)
            yield entry
    if reached != head:
        raise CorruptGame("its archived log does not lead to its head")


def unpack_unhashed(packed: bytes) -> list[Entry]:
    """Several times as fast, for a reader that needs no `hash`. Raises CorruptGame."""
    with _reading(packed):
        lines = zlib.decompress(packed[1:])
        entries: list[Entry] = orjson.loads(b"[%b]" % lines.replace(b"\n", b","))
    return entries


@contextmanager
def _reading(packed: bytes) -> Iterator[None]:
    if packed[:1] != _FORMAT:
        raise CorruptGame("its archived log is in an unknown format")
    try:
        yield
    except (zlib.error, ValueError, TypeError) as error:
        raise CorruptGame("its archived log can't be read") from error


def pack_request_keys(outcomes: Mapping[bytes, bytes]) -> bytes:
    """Names and outcomes in turn, each after its length. They are digests, and don't compress."""
    return b"".join(bytes([len(part)]) + part for pair in outcomes.items() for part in pair)


def unpack_request_keys(packed: bytes) -> dict[bytes, bytes]:
    parts, at = [], 0
    while at < len(packed):
        end = at + 1 + packed[at]
        parts.append(packed[at + 1 : end])
        at = end
    return dict(zip(parts[::2], parts[1::2], strict=False))
