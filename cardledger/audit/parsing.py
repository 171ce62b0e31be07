"""From the bytes of a file to JSON, however it was saved, and within limits."""

import json
import math
import re
import zlib
from typing import Any, NoReturn

from cardledger.domain.ledger.faults import Unreadable, clipped, quoted
from cardledger.domain.ledger.record import FORMAT, NOT_A_RECORD

MOST_BYTES = 64 * 2**20
MOST_NESTING = 32
# A real record of the largest size has about half as many of each. These stop a file of nothing
# but `[],` or `0.1,` from taking gigabytes and minutes.
MOST_CONTAINERS = 3_000_000
MOST_VALUES = 8_000_000

GZIP_MAGIC = b"\x1f\x8b"
MOST_GZIP_MEMBERS = 16
_ONE_A_LINE = " If each line is a record, end its name with .jsonl or .jsonl.gz."
_LARGEST_EXACT = 2**53
_QUICK_TO_PARSE = 2**20
_ESCAPED_ASCII = re.compile(r"\\u00[2-7]")
_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}",'))
_STRING = re.compile(b'"[^"]*"')


def parse(data: bytes) -> Any:
    """The JSON value in `data`. Raises Unreadable."""
    _require_size(data)
    if data.startswith(GZIP_MAGIC):
        data = _unpack(data)
    text = _decode(data)
    if not text or text.isspace():
        raise Unreadable("It is empty.")
    _require_modest_structure(text.encode())
    # Spare a large file of other JSON the parse. An escape could be spelling the format's name.
    if len(text) > _QUICK_TO_PARSE and FORMAT not in text and not _ESCAPED_ASCII.search(text):
        raise Unreadable(NOT_A_RECORD)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        what = error.msg.removesuffix(" at").removesuffix(" starting")
        place = f"line {error.lineno}, column {error.colno}"
        advice = _ONE_A_LINE if what == "Extra data" and error.colno == 1 else ""
        raise Unreadable(f"It is not valid JSON: {what} at {place}.{advice}") from None
    except ValueError:
        raise Unreadable("It holds a number with thousands of digits.") from None


def _require_size(data: bytes | bytearray) -> None:
    if len(data) > MOST_BYTES:
        raise Unreadable(f"It is larger than the limit of {MOST_BYTES // 2**20} MiB unpacked.")


def _unpack(packed: bytes) -> bytes:
    # Not the gzip module, which takes minutes over a file of empty members or padding.
    data = bytearray()
    for _ in range(MOST_GZIP_MEMBERS):
        member = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
        try:
            data += member.decompress(packed, MOST_BYTES + 1 - len(data))
        except zlib.error:
            raise Unreadable("Its gzip data is damaged.") from None
        _require_size(data)
        if not member.eof:
            raise Unreadable("Its gzip data is cut short.")
        packed = member.unused_data.lstrip(b"\0")
        if not packed:
            return bytes(data)
    raise Unreadable(f"Its gzip data has more than the limit of {MOST_GZIP_MEMBERS} members.")


def _decode(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise Unreadable(f"It is not UTF-8 or UTF-16 text: see byte {error.start}.") from None


def _require_modest_structure(data: bytes) -> None:
    """Measure the brackets and commas outside strings, before anything is built from them."""
    unescaped = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(_SQUARE, _NOT_STRUCTURE).replace(b'""', b"")
    _require_few(marks.count(b'"') // 2, MOST_CONTAINERS, "strings with commas or brackets")
    marks = _STRING.sub(b"", marks)
    _require_few(max(marks.count(b"["), marks.count(b"]")), MOST_CONTAINERS, "lists and objects")
    _require_few(marks.count(b","), MOST_VALUES, "values")
    brackets = marks.translate(None, b',"')
    # Each pass takes off the innermost level. What is never closed stays.
    for _ in range(MOST_NESTING):
        brackets = brackets.replace(b"[]", b"")
    if b"[]" in brackets or brackets.count(b"[") > MOST_NESTING:
        raise Unreadable(f"It is nested deeper than the limit of {MOST_NESTING} levels.")


def _require_few(count: int, most: int, things: str) -> None:
    if count > most:
        raise Unreadable(f"It holds more than the limit of {most:,} {things}.")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        # Two readers could each believe a different one of them.
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise Unreadable(f"An object in it has the key {quoted(key)} twice.")
            seen.add(key)
    return fields


def _number(text: str) -> int | float:
    """RFC 8785 knows only doubles, so 7.0 and 7e0 are both 7."""
    number = float(text)
    if math.isinf(number):
        raise Unreadable(f"It holds the number {clipped(text)}, which is too large for JSON.")
    return int(number) if number.is_integer() and abs(number) <= _LARGEST_EXACT else number


def _constant(text: str) -> NoReturn:
    raise Unreadable(f"It is not valid JSON: it holds {text}.")


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_float=_number, parse_constant=_constant
)
