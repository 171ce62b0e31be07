"""Writing a gzip file of JSON lines that is either whole or absent."""

import gzip
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeAlias

import orjson

from cardledger.audit.terminal import printable
from cardledger.settings import BadSetting

WriteLine: TypeAlias = Callable[[object], object]

STDOUT = Path("-")


@contextmanager
def json_lines(path: Path, *, level: int = 6) -> Iterator[WriteLine]:
    """The file appears, for its owner only, once the block has ended well."""
    with _whole(path) as file, gzip.GzipFile("", "wb", level, file, mtime=0) as packed:
        try:
            yield lambda value: packed.write(orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE))
        except BaseException:
            # Whoever reads a pipe can't see our exit code, so the gzip data is left invalid.
            packed.flush()
            file.write(b"\xff")
            raise


@contextmanager
def _whole(path: Path) -> Iterator[IO[bytes]]:
    if path == STDOUT:
        if sys.stdout.isatty():
            raise BadSetting("Standard output is a terminal. Name a file, or pipe it on.")
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    name = printable(str(path))
    # Hidden, so that `verify` and `import` pass over one that a crash has left.
    draft = path.parent / f".cardledger-{os.urandom(8).hex()}.draft"
    try:
        if path.exists() and not path.is_file():
            raise BadSetting(f"{name} is not a file. Name a file, or `-` for standard output.")
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.touch(0o600, exist_ok=False)
            with draft.open("wb") as file:
                yield file
                file.flush()
                # Otherwise a power cut could leave the name without the contents.
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadSetting(f"The file {name} can't be written: {error.strerror}.") from None
