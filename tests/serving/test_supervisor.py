"""When the supervisor restarts a child, and when it gives up."""

import os
import signal

import pytest

from cardledger.serving import supervisor
from cardledger.serving.supervisor import Cause, Child, ChildFailed


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(supervisor, "_LONGEST_PAUSE", 0)


def shell(script, **more):
    return Child("helper", ["sh", "-c", script], os.environ, **more)


def run_to_its_end(child, times):
    for _ in range(times):
        child.keep_running()
        if child.process:
            child.process.wait()


@pytest.mark.parametrize(
    ("script", "said"),
    [("exit 3", "3"), ("ulimit -c 0; kill -SEGV $$", f"-11 ({signal.strsignal(signal.SIGSEGV)})")],
)
def test_five_failed_starts_in_a_row_are_the_end(script, said):
    child = shell(script, explain=lambda: Cause("Mend it."))
    run_to_its_end(child, 5)
    with pytest.raises(ChildFailed) as raised:
        child.keep_running()
    wanted = f"helper can't start: it exited with {said}, 5 times in a row. Mend it."
    assert raised.value.message == wanted


def test_a_program_that_has_gone_is_named(tmp_path):
    child = Child("helper", [str(tmp_path / "gone")], {})
    with pytest.raises(ChildFailed, match=r"could not be run.*No such file.*gone"):
        run_to_its_end(child, 5)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"exit {os.EX_UNAVAILABLE}", None),
        ("exit 0", None),
        ("kill -KILL $$", None),
        ("kill -TERM $$", None),
        ("exit 1", Cause("The disk is full.", is_temporary=True)),
    ],
)
def test_a_child_that_is_not_at_fault_is_always_restarted(script, cause, caplog):
    run_to_its_end(shell(script, explain=lambda: cause), 11)
    assert caplog.text.count("is restarted") == 10


def test_failures_after_a_good_start_do_not_add_up(monkeypatch, caplog):
    monkeypatch.setattr(supervisor, "_STARTED_AFTER", 0)
    run_to_its_end(shell("exit 1"), 11)
    assert caplog.text.count("is restarted") == 10
