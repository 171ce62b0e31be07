"""Finding and reading record files."""

import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from cardledger.audit import lines
from cardledger.audit.parsing import MOST_BYTES, parse
from cardledger.domain.ledger.faults import Unreadable
from cardledger.domain.ledger.record import require_record
from cardledger.domain.ledger.verify import Verdict, verify
from cardledger.domain.shapes import Json

STDIN = "-"
SUFFIXES = (".json", ".gz", ".jsonl", ".ndjson")

# One more than fits, so that a file that is too large is known to be.
_MOST_CHUNKS = MOST_BYTES // lines.CHUNK_BYTES + 1


class Found(NamedTuple):
    """A file or a line that should hold a record."""

    path: str
    line: int | None
    # Raises Unreadable.
    read: Callable[[], Json]

    def verified(
        self, *, head: str | None = None, commitment: str | None = None, bots: bool = False
    ) -> tuple[Json, Verdict]:
        """The record, which is empty if it can't be read, and the verdict on it."""
        # The memory is free again after the block, so the next record has its chance.
        with suppress(MemoryError):
            try:
                record = self.read()
                return record, verify(record, head=head, commitment=commitment, bots=bots)
            except Unreadable as fault:
                return {}, Verdict("unreadable", str(fault))
        return {}, Verdict("unreadable", "There is not enough memory to check it.")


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
    return _whole(_chunks(str(path)))


def holds_lines(path: str) -> bool:
    return path.lower().endswith(lines.SUFFIXES)


def records_in(paths: Iterable[str]) -> Iterator[Found]:
    """Each file's record, or each of its lines'. A file is opened only when it is needed."""
    for path in paths:
        chunks, by_line = _chunks(path), holds_lines(path)
        if path == STDIN:
            chunks, by_line = _sniffed(chunks)
        if not by_line:
            yield Found(path, None, partial(_whole, chunks))
            continue
        number = 0
        try:
            for number, line in lines.numbered_lines(chunks):
                yield Found(path, number, partial(_whole, [line]))
        except Unreadable as fault:
            yield Found(path, number + 1 if number else None, partial(_whole, _failing(fault)))


def _whole(chunks: Iterable[bytes]) -> Json:
    return require_record(parse(b"".join(islice(chunks, _MOST_CHUNKS))))


def _failing(fault: Unreadable) -> Iterator[bytes]:
    yield from ()
    raise fault


def _sniffed(chunks: Iterator[bytes]) -> tuple[Iterator[bytes], bool]:
    """The same chunks from their start, and whether they have a record on each line."""
    seen: list[bytes] = []
    rest = chunks

    def noting() -> Iterator[bytes]:
        nonlocal rest
        try:
            for chunk in islice(chunks, _MOST_CHUNKS):
                seen.append(chunk)
                yield chunk
        except Unreadable as fault:
            rest = _failing(fault)

    by_line = lines.has_several_records(noting())
    return chain(seen, rest), by_line


def _chunks(path: str) -> Iterator[bytes]:
    """In chunks, since one read would claim memory for the limit, however small the file."""
    try:
        with _opened(path) as file:
            while chunk := file.read(lines.CHUNK_BYTES):
                yield chunk
                # A terminal would wait for a second end of input.
                if len(chunk) < lines.CHUNK_BYTES:
                    return
    except OSError as error:
        raise Unreadable(f"It can't be read: {error.strerror or error}.") from None


def _opened(path: str) -> AbstractContextManager[BinaryIO]:
    if path == STDIN:
        if sys.stdin is None:
            raise Unreadable("Standard input is closed.")
        return nullcontext(sys.stdin.buffer)
    if Path(path).is_dir():
        # Listing it raises the reason why it can't be listed, if there is one.
        os.scandir(path).close()
        has = "" if _files_below(path) else " with no .json or .gz file in it"
        raise Unreadable(f"It is a folder{has}.")
    return Path(path).open("rb")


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
