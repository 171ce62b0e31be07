"""How a log is laid out in the archive: format (1 byte), then compressed lines of canonical JSON.

Hashes don't compress, so they are left out and worked out again. That also finds any damage.
"""

import zlib
from collections.abc import Iterable, Iterator

import orjson

from cardledger.domain.ledger.chain import hashed_part, link
from cardledger.domain.shapes import Entry
from cardledger.service.store.errors import CorruptGame

_FORMAT = b"\x01"


def pack_log(entries: Iterable[Entry]) -> bytes:
    return _FORMAT + zlib.compress(b"\n".join(map(hashed_part, entries)))


def unpack_log(packed: bytes, seed: str, head: str) -> Iterator[Entry]:
    """Raises CorruptGame, at the latest after the last entry."""
    if packed[:1] != _FORMAT:
        raise CorruptGame("its archived log is in an unknown format")
    reached = ""
    try:
        secret = bytes.fromhex(seed)
        for line in zlib.decompress(packed[1:]).split(b"\n"):
            entry: Entry = orjson.loads(line)
            entry["hash"] = reached = link(secret, reached, line)
            yield entry
    except (zlib.error, ValueError, TypeError) as error:
        raise CorruptGame("its archived log can't be read") from error
    if reached != head:
        raise CorruptGame("its archived log does not lead to its head")
