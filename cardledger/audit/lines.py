"""A file with a record on each line, read a line at a time so that its size does not matter."""

import codecs
import json
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

from cardledger.audit.parsing import GZIP_MAGIC, MOST_BYTES, MOST_GZIP_MEMBERS
from cardledger.domain.ledger.faults import Unreadable

SUFFIXES = (".jsonl", ".jsonl.gz", ".ndjson", ".ndjson.gz")
CHUNK_BYTES = 2**16

# Files may be joined with `cat`, so members are limited only where they hold next to nothing.
_LEAST_BYTES_A_MEMBER = 64
_BLANK = b" \t\r" + codecs.BOM_UTF8


def numbered_lines(chunks: Iterator[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each line that is not blank, in UTF-8. Raises Unreadable where the rest can't be read."""
    first = next(chunks, b"")
    if not first:
        raise Unreadable("It is empty.")
    chunks = chain([first], chunks)
    lines = _split(_as_utf8(_unpacked(chunks) if first.startswith(GZIP_MAGIC) else chunks))
    for number, line in enumerate(lines, start=1):
        bare = line.strip(_BLANK)
        # Or each of its thousands of lines would be reported.
        if number == 1 and (bare == b"{" or bare.startswith(b"[")):
            raise Unreadable("It is not one record on each line. `jq -c` can make it so.")
        if bare:
            yield number, line


def has_several_records(chunks: Iterator[bytes]) -> bool:
    """For a pipe, which has no name to go by: whether one object fills a line, and more follow."""
    try:
        lines = (line.strip(_BLANK) for _, line in numbered_lines(chunks))
        first = next(lines, b"")
        return first[:1] + first[-1:] == b"{}" and next(lines, b"").startswith(b"{")
    except Unreadable:
        return False


def _unpacked(chunks: Iterable[bytes]) -> Iterator[bytes]:
    member, members, size = None, 0, 0
    for packed in chunks:
        while packed := packed if member else packed.lstrip(b"\0"):
            if member is None:
                member, members = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16), members + 1
                if members > MOST_GZIP_MEMBERS + size // _LEAST_BYTES_A_MEMBER:
                    raise Unreadable("Its gzip data has too many empty members.")
            try:
                data = member.decompress(packed, 16 * CHUNK_BYTES)
            except zlib.error:
                raise Unreadable("Its gzip data is damaged.") from None
            size += len(data)
            yield data
            packed = member.unused_data if member.eof else member.unconsumed_tail
            member = None if member.eof else member
    if member:
        raise Unreadable("Its gzip data is cut short.")


def _as_utf8(chunks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(filter(None, chunks), b"")
    encoding = json.detect_encoding(first)
    if encoding.startswith("utf-8"):
        # Not decoded here, so that a bad byte spoils only its own line.
        yield from chain([first], chunks)
        return
    try:
        yield from map(str.encode, codecs.iterdecode(chain([first], chunks), encoding))
    except UnicodeError:
        raise Unreadable("It is not UTF-8 or UTF-16 text.") from None


def _split(chunks: Iterable[bytes]) -> Iterator[bytes]:
    line = bytearray()
    for chunk in chunks:
        *ends, rest = chunk.split(b"\n")
        for end in ends:
            yield bytes(line + end) if line else end
            line.clear()
        line += rest
        if len(line) > MOST_BYTES:
            raise Unreadable(f"A line is longer than the limit of {MOST_BYTES // 2**20} MiB.")
    yield bytes(line)
