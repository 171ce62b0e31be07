import errno
import os
import pty
import subprocess
import sys
import termios

import orjson
import pytest

from cardledger.domain.times import parse_time
from cardledger.service.store import keys
from cardledger.service.store.listings import ended_key
from cardledger.service.store.reader import GameReader
from tests.audit.records import servers_record
from tests.support.processes import free_port

pytestmark = pytest.mark.xdist_group("archive")

ENDS = ("2026-01-30T23:59:59.999Z", "2026-01-31T00:00Z", "2026-01-31T23:30Z", "2026-02-01T00:00Z")
RECORDS = [servers_record(number, ended=parse_time(end)) for number, end in enumerate(ENDS)]
SECOND = RECORDS[1]["id"]
LOG, DETAILS = keys.own("log", SECOND), keys.own("game", SECOND)


@pytest.fixture
def folder(run, write, redis, tmp_path):
    """Where to export the four games that Redis holds."""
    for record in RECORDS:
        assert run("import", write(record)).exit_code == 0
    return tmp_path / "new" / "folder"


def found_in(folder):
    """The number of each file's record. Any other file is a failure, a hidden one included."""
    by_name = {f"{record['id']}.json": record for record in RECORDS}
    records = [by_name[path.name] for path in sorted(folder.iterdir())]
    assert [orjson.loads(path.read_bytes()) for path in sorted(folder.iterdir())] == records
    return list(map(RECORDS.index, records))


@pytest.mark.parametrize(
    ("flags", "numbers"),
    [
        ("", [0, 1, 2, 3]),
        ("--since 2026-01-31", [1, 2, 3]),
        ("--before 2026-01-31", [0]),
        ("--since 2026-01-31 --before 2026-02-01", [1, 2]),
        ("--since 2026-02-01T00:00+01:00", [2, 3]),
        ("--before 1970-01-01", []),
        ("--since 0001-01-01 --before 9999-12-31", [0, 1, 2, 3]),
    ],
)
def test_a_range_holds_its_start_and_not_its_end(run, folder, flags, numbers):
    assert run("export", folder, *flags.split()).exit_code == 0
    assert found_in(folder) == numbers


def test_a_second_run_writes_only_what_is_missing_and_clears_a_crashs_draft(run, folder):
    run("export", folder, "--before", "2026-02-01")
    inodes = {path: path.stat().st_ino for path in folder.iterdir()}
    (folder / ".cardledger-0123.part").write_text('{"form')
    assert run("export", folder).output == "4 games: exported 1, already there 3.\n"
    assert found_in(folder) == [0, 1, 2, 3]
    assert {path: path.stat().st_ino for path in inodes} == inodes


@pytest.mark.parametrize(
    ("failure", "code", "said"),
    [
        (OSError(errno.ENOSPC, "No space left"), 2, "can't be written: No space left."),
        (KeyboardInterrupt(), 130, ""),
    ],
)
def test_a_write_that_is_cut_short_leaves_no_file(run, folder, monkeypatch, failure, code, said):
    def fail_on_the_second(_descriptor):
        assert not (folder / f"{SECOND}.json").exists()
        if any(folder.glob("[!.]*")):
            raise failure

    monkeypatch.setattr(os, "fsync", fail_on_the_second)
    result = run("export", folder)
    assert (result.exit_code, result.stdout) == (code, "4 games: exported 1, not reached 3.\n")
    assert said in result.stderr
    assert found_in(folder) == [0]


def with_seed(seed):
    return lambda redis: redis.hset(
        DETAILS, "info", redis.hget(DETAILS, "info").replace(RECORDS[1]["seed"].encode(), seed)
    )


@pytest.mark.parametrize(
    "damage",
    [
        lambda redis: redis.xdel(LOG, "3-0"),
        lambda redis: redis.xdel(LOG, "5-0"),
        lambda redis: redis.xadd(LOG, {"entry": "junk"}, "6-0"),
        lambda redis: redis.delete(LOG),
        lambda redis: redis.set(LOG, "not a stream"),
        lambda redis: redis.delete(DETAILS),
        lambda redis: redis.hset(DETAILS, "info", "junk"),
        with_seed(b"junk"),
        with_seed(b"11" * 32),
    ],
)
def test_it_names_a_damaged_game_and_goes_on(run, folder, redis, damage):
    damage(redis)
    result = run("export", folder)
    assert (result.exit_code, result.stdout) == (1, "4 games: exported 3, damaged 1.\n")
    [line] = result.stderr.splitlines()
    assert line.startswith(f"{SECOND}: ")
    assert found_in(folder) == [0, 2, 3]


def test_a_game_that_is_deleted_during_the_run_is_no_failure(run, folder, redis, monkeypatch):
    def load_after_a_delete(reader, game_id, load=GameReader.load):
        redis.delete(LOG, DETAILS, ended_key(keys.tag_of(SECOND)))
        return load(reader, game_id)

    monkeypatch.setattr(GameReader, "load", load_after_a_delete)
    result = run("export", folder)
    assert (result.exit_code, result.output) == (0, "4 games: exported 3, deleted meanwhile 1.\n")


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        (["--since", "01/02/2026"], "Write it as 2027-01-31"),
        (["--since", "2026-02-01", "--before", "2026-02-01"], "must be earlier"),
        (["--redis-url", "http://127.0.0.1"], "must be a Redis URL"),
        (["--redis-url", "redis://:secret@127.0.0.1:{port}"], "Redis can't be used"),
        (["--data-dir", "{folder}"], "No games are kept in"),
        (["--data-dir", ""], "can't be empty"),
        (["--data-dir", "{folder}", "--redis-url", "redis://127.0.0.1:{port}"], "not both"),
    ],
)
def test_a_bad_flag_is_refused_before_anything_is_made(run, folder, flags, reason):
    result = run("export", folder, *(f.format(folder=folder, port=free_port()) for f in flags))
    assert result.exit_code == 2
    assert reason in result.stderr
    assert "secret" not in result.stderr
    assert not folder.exists()


@pytest.mark.usefixtures("redis")
def test_long_runs_show_progress_on_a_terminal(write, tmp_path):
    for number in range(20):
        write(servers_record(number), f"in/{number}.json")
    for command, path, tally in [("import", "in", "files"), ("export", "out", "games")]:
        screen, terminal = pty.openpty()
        termios.tcsetwinsize(terminal, (24, 80))
        arguments = [sys.executable, "-m", "cardledger", command, tmp_path / path]
        output = subprocess.check_output(arguments, stderr=terminal, text=True)
        os.close(terminal)
        assert b"0/20" in os.read(screen, 4096)
        os.close(screen)
        assert output == f"20 {tally}: {command}ed 20.\n"
