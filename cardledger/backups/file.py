"""A backup's file: gzip, with a header, a JSON object for each item, and a last line."""

import gzip
import secrets
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import orjson

from cardledger.audit.terminal import printable
from cardledger.audit.whole_file import WriteLine, json_lines
from cardledger.domain.shapes import Json
from cardledger.settings import BadSetting

FORMAT = "cardledger-backup"
FORMAT_VERSION = 1

_END = {"item": "end"}
_LONGEST_HEADER = 4096
# Most of it is compressed already.
_LEVEL = 1


@contextmanager
def new_backup(path: Path, **facts: object) -> Iterator[WriteLine]:
    with json_lines(path, level=_LEVEL) as write:
        name = secrets.token_hex(16)
        write({"format": FORMAT, "format_version": FORMAT_VERSION, "id": name, **facts})
        yield write
        write(_END)


class Backup:
    def __init__(self, path: Path) -> None:
        """Reads the file through, so that nothing is restored from one that is not whole."""
        self._path = path
        self._name = printable(str(path))
        with self._opened() as file:
            self.header = self._header_in(file)
            last = b""
            for line in file:
                last = line
        if last.strip() != orjson.dumps(_END):
            raise BadSetting(f"{self._name} is cut short.")

    def items(self, *kinds: str) -> Iterator[Json]:
        # `item` is each line's first field, so the others need no parsing.
        starts = tuple(b'{"item":"%s"' % kind.encode() for kind in kinds)
        with self._opened() as file:
            yield from (orjson.loads(line) for line in file if line.startswith(starts))

    def _header_in(self, file: gzip.GzipFile) -> Json:
        try:
            header = orjson.loads(file.readline(_LONGEST_HEADER))
        except (orjson.JSONDecodeError, gzip.BadGzipFile):
            header = None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise BadSetting(
                f"{self._name} is not a file as `cardledger backup` wrote it. "
                "For exported records, use `cardledger import`."
            )
        if header.get("format_version") != FORMAT_VERSION:
            raise BadSetting(f"{self._name} is from a newer cardledger. Upgrade this one.")
        return header

    @contextmanager
    def _opened(self) -> Iterator[gzip.GzipFile]:
        try:
            if self._path.exists() and not self._path.is_file():
                raise BadSetting(f"{self._name} must be a file, since it is read more than once.")
            with gzip.GzipFile(self._path) as file:
                yield file
        except EOFError:
            raise BadSetting(f"{self._name} is cut short.") from None
        except (gzip.BadGzipFile, zlib.error):
            raise BadSetting(f"{self._name} is damaged.") from None
        except OSError as error:
            raise BadSetting(f"{self._name} can't be read: {error.strerror}.") from None
