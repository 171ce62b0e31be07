"""Why the private Redis exited, and what to do about it."""

import os
import re
import shlex
from pathlib import Path

from cardledger.serving.disks import full_disk
from cardledger.serving.supervisor import Cause

_LOG_TAIL_BYTES = 2**14
_BLOCK_BYTES = 2**16
_NO_ROOM = re.compile("No space left on device|quota exceeded", re.IGNORECASE)
_DAMAGED = re.compile("check-aof|Bad file format reading|Unexpected end of file reading")
_WARNING = re.compile(r"^\d+:\w [^#*\n]+ # (?!WARNING|Warning)(.+)", re.MULTILINE)


class RedisFailures:
    def __init__(self, program: str, data_dir: Path, log_file: Path) -> None:
        self._program = Path(program)
        self._data_dir = data_dir
        self._log_file = log_file
        self._read_up_to = 0
        self._new_log_text()

    def explain(self) -> Cause:
        said = self._new_log_text()
        if _DAMAGED.search(said):
            return Cause(self._repair_steps(said))
        # On a full disk, Redis may be unable to log that it is full.
        if cause := full_disk(self._data_dir, known=bool(_NO_ROOM.search(said))):
            return cause
        warnings = _WARNING.findall(said)
        last = f'Its last warning was "{warnings[-1]}". ' if warnings else ""
        return Cause(f"{last}See {self._log_file}.")

    def _new_log_text(self) -> str:
        """Only what is new, so that an earlier failure is not taken for this one."""
        try:
            with self._log_file.open("rb") as log:
                size = log.seek(0, os.SEEK_END)
                start = self._read_up_to if self._read_up_to <= size else 0
                self._read_up_to = size
                log.seek(max(start, size - _LOG_TAIL_BYTES))
                return log.read().decode(errors="replace")
        except OSError:
            return ""

    def _repair_steps(self, said: str) -> str:
        # Before version 7, Redis kept one file and no manifest.
        manifest = self._data_dir / "appendonlydir" / "appendonly.aof.manifest"
        target = manifest if manifest.exists() else self._data_dir / "appendonly.aof"
        last = _last_file(target)
        zeros = _trailing_zeros(last)
        # Given the manifest, Valkey's checker may take its own snapshot for damage, and give up.
        if zeros or f"append only file {last.name}" in said:
            target = last
        checker = self._program.with_name(self._program.name.replace("server", "check-aof"))
        copy = shlex.join(["cp", "-Rp", str(self._data_dir), f"{self._data_dir}.damaged"])
        fix = shlex.join([str(checker), "--fix", str(target)])
        if zeros:
            return (
                f"Its append-only file ends in {zeros} zero bytes, as after a power cut. "
                f"To keep a copy and cut them off, run `{copy} && {fix}`. "
                "If that offers to cut much more, say no and restore a backup."
            )
        return (
            "Its append-only file is damaged. Restore a backup, or keep a copy and "
            f"LOSE every move after the damage: `{copy} && {fix}`."
        )


def _last_file(target: Path) -> Path:
    parts = target.parent.glob("appendonly.aof.[0-9]*.incr.aof")
    return max(parts, key=lambda part: int(part.name.split(".")[2]), default=target)


def _trailing_zeros(path: Path) -> int:
    try:
        with path.open("rb") as file:
            size = end = file.seek(0, os.SEEK_END)
            while end:
                start = file.seek(max(0, end - _BLOCK_BYTES))
                if kept := len(file.read(end - start).rstrip(b"\0")):
                    return size - start - kept
                end = start
            return size
    except OSError:
        return 0
