"""A process that logs to a pipe or a file that is in trouble."""

import json
import os
import subprocess
import sys

import pytest

from cardledger.service.log_stream import MOST_WAITING_LINES

PROLOGUE = """
import logging, os, sys
from cardledger.service import logs
logs.configure("info")
def log(count):
    for number in range(count):
        logs.write(logging.getLogger("test"), logging.INFO, "Hello", {"number": number})
"""
GEVENT = "from gevent import monkey; monkey.patch_all()"


def started(script, before="", **streams):
    command = [sys.executable, "-c", before + PROLOGUE + script]
    return subprocess.Popen(command, **{"stderr": subprocess.PIPE, **streams})


@pytest.mark.parametrize("before", ["", GEVENT], ids=["threads", "gevent"])
@pytest.mark.parametrize("how", ["if True", "with logs.together()"])
def test_what_a_late_reader_misses_is_counted(before, how):
    count = 2 * MOST_WAITING_LINES
    script = f"{how}: log({count})\nprint('done'); sys.stdin.read()"
    with started(script, before, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"done\n"
        numbers, dropped = [], 0
        while len(numbers) + dropped < count:
            line = json.loads(process.stderr.readline())
            dropped += line.get("dropped", 0)
            numbers += [line["number"]] if "number" in line else []
    assert len(numbers) + dropped == count
    assert MOST_WAITING_LINES <= len(numbers) < count
    assert numbers == sorted(set(numbers))


def test_a_process_that_crashes_exits_though_nobody_reads_its_traceback():
    with started("log(2000); raise ValueError('x' * 100_000)") as process:
        assert process.wait(30) == 1


@pytest.mark.parametrize("before", ["", GEVENT], ids=["threads", "gevent"])
def test_forked_processes_write_each_line_once_and_whole(before):
    process = started(
        "log(1); child = os.fork(); log(1500); child and os.waitpid(child, 0)", before
    )
    lines = map(json.loads, process.communicate(timeout=30)[1].splitlines())
    numbers = [line["number"] for line in lines if line["logger"] == "test"]
    assert sorted(numbers) == sorted([0, *range(1500), *range(1500)])


def test_a_closed_pipe_costs_only_the_lines():
    reader, writer = os.pipe()
    os.close(reader)
    with started("log(3); print('hello')", stdout=writer, stderr=writer) as process:
        os.close(writer)
    assert process.returncode == 0


def test_a_file_that_cannot_grow_costs_only_the_lines(tmp_path):
    script = "import resource as r; r.setrlimit(r.RLIMIT_FSIZE, (10, 10)); log(3); print('hello')"
    with (tmp_path / "log").open("wb") as file:
        assert started(script, stdout=file, stderr=file).wait(30) == 0
