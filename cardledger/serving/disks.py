"""Telling that a disk is full."""

import os
from pathlib import Path

from cardledger.serving.supervisor import Cause

# A write that fails is taken back, and so leaves a little room.
_NEARLY_NOTHING = 2**20


def full_disk(folder: Path, *, known: bool = False) -> Cause | None:
    """`known` is for a write that has said so, as it does when only a quota is used up."""
    if known or _is_full(folder):
        return Cause(f"The disk that holds {folder} is full. Free some space.", is_temporary=True)
    return None


def _is_full(folder: Path) -> bool:
    try:
        disk = os.statvfs(folder)
    except OSError:
        return False
    # A file system with no fixed limit gives a total of 0.
    no_bytes = disk.f_blocks > 0 and disk.f_bavail * disk.f_frsize < _NEARLY_NOTHING
    return no_bytes or (disk.f_files > 0 and disk.f_favail == 0)
