import subprocess

import pytest

from tests.support.processes import Server


@pytest.fixture
def refused(tmp_path):
    """Runs a command that must not start, and gives the one line that says why."""

    def run(command=None, **settings):
        command = command or Server(tmp_path, **settings)
        done = subprocess.run(
            command.command, env=command.environment, capture_output=True, text=True, timeout=60
        )
        assert (done.returncode, done.stdout) == (2, ""), done.stderr
        [line] = done.stderr.splitlines()
        return line

    return run
