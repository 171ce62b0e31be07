"""A child that is a fork of its supervisor behaves as one that was run by its command."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux forks its children.")

# pytest's own process has threads, and so would not fork.
SUPERVISOR = """
import atexit, os, sys, threading, time
from cardledger.service import logs
from cardledger.serving.supervisor import Child, Supervisor

logs.configure("warning")
atexit.register(print, "the supervisor's exit handler")
lock = os.dup2(os.open(os.devnull, os.O_RDONLY), 99)
os.environ["OURS"] = "the supervisor's"

def status_of(main, then=lambda process: None):
    child = Child("helper", ["echo", "run by its command"], {"THEIRS": "1"}, main=main)
    process = supervisor.start(child).process
    then(process)
    process.wait()
    print(process.poll(), flush=True)

def describe():
    print(open("/proc/self/comm").read().strip(), os.getsid(0) == os.getpid())
    print("OURS" in os.environ, "THEIRS" in os.environ, os.path.exists(f"/proc/self/fd/{lock}"))

with Supervisor() as supervisor:
    supervisor.start(Child("storage", ["true"], os.environ, [lock]))
    exec(sys.argv[1])
"""


def supervise(program):
    command = [sys.executable, "-c", SUPERVISOR, program]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=True)
    *lines, last = done.stdout.splitlines()
    assert last == "the supervisor's exit handler"
    return lines, done.stderr


def test_it_has_its_own_name_session_variables_and_files():
    assert supervise("status_of(describe)") == (["helper True", "False True False", "0"], "")


def test_its_status_and_its_last_words_are_kept():
    lines, errors = supervise("status_of(lambda: sys.exit(69)); status_of(lambda: 1 / 0)")
    assert lines == ["69", "1"]
    assert errors.endswith("ZeroDivisionError: division by zero\n")


def test_a_signal_that_comes_at_once_ends_it():
    program = "for _ in range(5): status_of(lambda: time.sleep(20), lambda it: it.terminate())"
    assert supervise(program) == (["-15"] * 5, "")


def test_a_supervisor_with_another_thread_runs_the_command():
    thread = "threading.Thread(target=time.sleep, args=[60], daemon=True).start()"
    assert supervise(f"{thread}; status_of(describe)") == (["run by its command", "0"], "")
