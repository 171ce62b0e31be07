"""Finding and running the compilers."""

import os
import subprocess

import pytest

from tests.clients.shell import ROOT, shell_environment

API_KEY = "a-key-for-the-native-clients"
# These programs end before the optimising compiler or a parallel collector would pay, and spend
# much of their time loading classes.
QUICK_JAVA = (
    "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms1g -Xmn600m -Xmx2g "
    "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)


def installed(name):
    path = ROOT / ".tools" / name
    if not path.exists():
        reason = f"{path} is missing. scripts/test installs it, from conda-forge or Debian."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return path


def call(folder, *command, **variables):
    """What a command prints, on either stream. It must succeed."""
    done = subprocess.run(
        list(map(str, command)),
        cwd=folder,
        env=shell_environment(**{name: str(value) for name, value in variables.items()}),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-5000:]
    return done.stdout
