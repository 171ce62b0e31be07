"""Choosing among the Redis servers on PATH."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from cardledger.service.store.inspection import OLDEST_VERSION, is_outdated
from cardledger.settings import BadSetting

_NAMES = ("redis-server", "valkey-server")
_PATIENCE_SECONDS = 5


def suitable_program() -> str | None:
    """The first that is new enough, or None if there is none at all.

    If all are too old this raises, since to go on in memory would hide the games on disk.
    """
    outdated = None
    for program in _on_path():
        version = _version(program)
        if version is None or not is_outdated(version):
            return program
        outdated = outdated or f"{program} is too old ({version})"
    if outdated:
        raise BadSetting(f"{outdated}. Put Redis {OLDEST_VERSION} or newer, or Valkey, on PATH.")
    return None


def check_reads(program: str, data_dir: Path) -> None:
    """Redis 6 knows nothing of the folder that later versions append to, and would start empty."""
    if (data_dir / "appendonlydir").is_dir() and (_version(program) or "").startswith("6."):
        raise BadSetting(
            f"{program} is too old to read the games in {data_dir}. "
            "Put the Redis or Valkey that wrote them first on PATH."
        )


def _on_path() -> list[str]:
    found = (shutil.which(name, path=folder) for name in _NAMES for folder in os.get_exec_path())
    return [program for program in found if program]


def _version(program: str) -> str | None:
    """None if it does not say. It is checked again once it runs."""
    try:
        said = subprocess.run(
            [program, "--version"], capture_output=True, timeout=_PATIENCE_SECONDS, check=False
        )
    except (OSError, subprocess.TimeoutExpired):
        return None
    match = re.search(rb"\bv=(\d+\.\d+[\d.]*)", said.stdout)
    return match[1].decode() if match else None
