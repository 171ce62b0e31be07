"""docs/guide.md, run as it is written but for its two ports."""

import os
import re
import signal
import subprocess
from contextlib import suppress

from tests.clients.shell import ROOT, blocks, shell_environment
from tests.support.processes import free_port


def test_the_guides_commands_print_what_it_says(tmp_path):
    guide, ports = blocks("docs/guide.md"), {"8000": free_port(), "9000": free_port()}
    commands = "".join(text for language, text in guide if language == "sh")
    commands = re.sub(r"\b(8000|9000)\b", lambda port: str(ports[port[0]]), commands)
    printed = tmp_path / "printed"
    with printed.open("w") as output:
        shell = subprocess.Popen(
            ["bash", "-euo", "pipefail", "-c", commands],
            cwd=ROOT,
            env=shell_environment(TMPDIR=str(tmp_path)),
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
    try:
        with suppress(subprocess.TimeoutExpired):
            shell.wait(120)
    finally:
        # A guide that fails halfway leaves its server and receiver running.
        with suppress(ProcessLookupError):
            os.killpg(shell.pid, signal.SIGTERM)
    assert printed.read_text() == "".join(text for language, text in guide if language == "text")
    assert shell.wait() == 0
