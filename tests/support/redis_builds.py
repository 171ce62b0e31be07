"""The servers that `scripts/test` installs besides the Redis on PATH."""

import os
from pathlib import Path

import pytest

TOOLS = Path(__file__).parents[2] / ".tools"
ON_PATH, OLDEST, NEWEST = "real", "redis-oldest", "redis-newest"
BUILDS = (ON_PATH, OLDEST, NEWEST, "valkey")


def put_first_on_path(build, monkeypatch):
    """So that the test starts this build, and so does any process that it starts."""
    if build == ON_PATH:
        return
    folder = TOOLS / build / "bin"
    if not any(folder.glob("*-server")):
        reason = f"{folder} has no server. scripts/test installs it with micromamba or conda."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
