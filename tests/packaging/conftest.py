import os
import re
import shutil
from pathlib import Path

import pytest

from tests.clients.shell import ROOT, run


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A new virtual environment, made by the commands of the Dockerfile's first stage.

    They build a wheel from only the files that .dockerignore lets through, and install it.
    """
    source, venv = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("venv")
    for name in re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        (source / name).parent.mkdir(exist_ok=True)
        if (ROOT / name).is_dir():
            # As Docker does, copy a link as a link.
            ignore = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / name, source / name, symlinks=True, ignore=ignore)
        else:
            shutil.copy(ROOT / name, source / name)
    build_stage = (ROOT / "Dockerfile").read_text().split("FROM ")[1]
    commands = "\n".join(re.findall(r"^RUN (.+)", build_stage, re.MULTILINE))
    links = f"{_wheels_built_here(tmp_path_factory)} {os.environ.get('PIP_FIND_LINKS', '')}"
    commands = f"exec 2>&1\n{commands}".replace("/opt/cardledger", str(venv))
    # Most of what pip would compile is never imported.
    run(commands, source, PIP_COMPILE="0", PIP_FIND_LINKS=links)
    shutil.rmtree(source)
    return venv


def _wheels_built_here(tmp_path_factory):
    """Where gunicorn's C parser has no wheel, pip or uv compiled it for the tests themselves."""
    folder = tmp_path_factory.mktemp("wheels")
    # It fails where the cache is turned off.
    listed = run("pip cache list gunicorn_h1c --format abspath 2>/dev/null || true", folder)
    uv_cache = Path(run("uv cache dir", folder).strip())
    for wheel in (*listed.splitlines(), *uv_cache.glob("sdists-*/*/gunicorn-h1c/*/*/*.whl")):
        shutil.copy(wheel, folder)
    return folder
