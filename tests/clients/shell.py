"""Running the commands of a page of the docs."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.support.processes import clean_environment

ROOT = Path(__file__).parents[2]


def blocks(page):
    """The language and text of each fenced block."""
    return re.findall(r"^```(\w+)\n(.*?)^```$", (ROOT / page).read_text(), re.DOTALL | re.MULTILINE)


def shell_environment(**variables):
    """With this virtual environment's programs first, and no proxy before loopback."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return clean_environment() | {"PATH": path, "no_proxy": "127.0.0.1", **variables}


def run(commands, folder, **variables):
    """What the commands print. They must succeed, and print nothing to standard error."""
    done = subprocess.run(
        ["bash", "-euo", "pipefail", "-c", commands],
        cwd=folder,
        env=shell_environment(npm_config_offline="true", **variables),
        capture_output=True,
        text=True,
        timeout=200,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout[-3000:] + done.stderr
    return done.stdout
