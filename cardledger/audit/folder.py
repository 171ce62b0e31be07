"""A folder of exported records, in which a file is either whole or absent."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import orjson

from cardledger.audit.terminal import printable
from cardledger.domain.shapes import Json
from cardledger.settings import BadSetting

# Hidden, so that `verify` and `import` pass over one that a crash has left.
_DRAFT = ".cardledger-{}.part"


class RecordFolder:
    def __init__(self, path: Path) -> None:
        self._path = path
        with self._writing():
            path.mkdir(parents=True, exist_ok=True)
            for draft in path.glob(_DRAFT.format("*")):
                draft.unlink(missing_ok=True)
            self._names = {file.name for file in path.iterdir()}

    def has(self, game_id: str) -> bool:
        """Whether its file was there at the start."""
        return f"{game_id}.json" in self._names

    def save(self, record: Json) -> None:
        draft = self._path / _DRAFT.format(os.urandom(8).hex())
        with self._writing():
            try:
                with draft.open("xb") as file:
                    file.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
                    file.flush()
                    # Otherwise a power cut could leave the name without the contents.
                    os.fsync(file.fileno())
                draft.rename(self._path / f"{record['id']}.json")
            finally:
                draft.unlink(missing_ok=True)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            name = printable(str(self._path))
            raise BadSetting(f"The folder {name} can't be written: {error.strerror}.") from None
