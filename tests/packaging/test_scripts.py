"""What the scripts answer before they install anything."""

import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run(tmp_path):
    """Runs a copy that has no Python, so that one which goes on to install fails at once."""
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    tools = tmp_path / "bin"
    tools.mkdir()
    for name in ("bash", "basename", "dirname", "sed"):
        (tools / name).symlink_to(shutil.which(name))

    def run(script, *arguments):
        command = [f"scripts/{script}", *arguments]
        bare = {"PATH": str(tools), "PYTHON": "absent"}
        return subprocess.run(command, cwd=tmp_path, env=bare, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("script", ["bench", "pin", "test"])
def test_help_needs_nothing_installed(run, script):
    done = run(script, "--help")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith(f"Usage: scripts/{script} [")


def test_an_unknown_benchmark_is_answered_with_every_one_that_there_is(run):
    done = run("bench", "move")
    assert done.returncode == 2
    offered = done.stderr.partition("Choose from: ")[2].split()
    programs = [it for it in ROOT.glob("benchmarks/*.py") if '"__main__"' in it.read_text()]
    # `bare` is a server that `versus` starts.
    assert set(offered) == {it.stem for it in programs} - {"bare"}
