"""Finding and reading record files."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from cardledger.audit.parsing import MOST_BYTES, parse
from domain.ledger.faults import Unreadable
from domain.ledger.record import require_record
from domain.shapes import Json

STDIN = "-"
SUFFIXES = (".json", ".gz")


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


def _read(path: str) -> bytes:
    if path == STDIN:
        if sys.stdin is None:
            raise Unreadable("Standard input is closed.")
        return sys.stdin.buffer.read(MOST_BYTES + 1)
    if Path(path).is_dir():
        # Listing it raises the reason why it can't be listed, if there is one.
        os.scandir(path).close()
        has = "" if _files_below(path) else f" with no {' or '.join(SUFFIXES)} file in it"
        raise Unreadable(f"It is a folder{has}.")
    with Path(path).open("rb") as file:
        return file.read(MOST_BYTES + 1)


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
