"""Finding and reading record files."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from cardledger.audit.parsing import MOST_BYTES, parse
from cardledger.domain.ledger.faults import Unreadable
from cardledger.domain.ledger.record import require_record
from cardledger.domain.ledger.verify import Verdict, verify
from cardledger.domain.shapes import Json

STDIN = "-"
SUFFIXES = (".json", ".gz")

_CHUNK_BYTES = 2**20


def expand(paths: Iterable[str | Path]) -> Iterator[str]:
    """Each path, with a folder replaced by the record files below it, in order of name.

    A folder that has none, or can't be listed, stands for itself, and `read_record` says why.
    """
    for path in map(str, paths):
        # Unlike Path's, this `isdir` never raises, and does not take "" for ".".
        is_folder = path != STDIN and os.path.isdir(path)  # noqa: PTH112
        yield from (is_folder and _files_below(path)) or [path]


def read_record(path: str | Path) -> Json:
    """The record in a file, or on standard input for `-`, not yet verified. Raises Unreadable."""
    try:
        data = _read(str(path))
    except OSError as error:
        raise Unreadable(f"It can't be read: {error.strerror or error}.") from None
    return require_record(parse(data))


def verify_file(
    path: str, *, head: str | None = None, commitment: str | None = None
) -> tuple[Json, Verdict]:
    """The record, which is empty if it can't be read, and the verdict on it."""
    # The memory is free again after the block, so the next file has its chance.
    with suppress(MemoryError):
        try:
            record = read_record(path)
            return record, verify(record, head=head, commitment=commitment)
        except Unreadable as fault:
            return {}, Verdict("unreadable", str(fault))
    return {}, Verdict("unreadable", "There is not enough memory to check it.")


def _read(path: str) -> bytes:
    if path == STDIN:
        if sys.stdin is None:
            raise Unreadable("Standard input is closed.")
        return _read_to_limit(sys.stdin.buffer)
    if Path(path).is_dir():
        # Listing it raises the reason why it can't be listed, if there is one.
        os.scandir(path).close()
        has = "" if _files_below(path) else f" with no {' or '.join(SUFFIXES)} file in it"
        raise Unreadable(f"It is a folder{has}.")
    with Path(path).open("rb") as file:
        return _read_to_limit(file)


def _read_to_limit(file: BinaryIO) -> bytes:
    """In chunks, since one read would claim memory for the limit, however small the file."""
    chunks: list[bytes] = []
    while len(chunks) * _CHUNK_BYTES <= MOST_BYTES:
        chunks.append(file.read(_CHUNK_BYTES))
        if len(chunks[-1]) < _CHUNK_BYTES:
            break
    return b"".join(chunks)


def _files_below(folder: str) -> list[str]:
    found: list[str] = []
    for parent, folders, files in os.walk(folder, onerror=lambda e: found.append(e.filename)):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for name in files:
            if name.lower().endswith(SUFFIXES) and not name.startswith("."):
                found.append(str(Path(parent, name)))
    return sorted(path for path in found if not _is_special(path))


def _is_special(path: str) -> bool:
    """Whether it is a pipe or a device, which could keep a run waiting for ever."""
    try:
        mode = Path(path).stat().st_mode
    except OSError:
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))
