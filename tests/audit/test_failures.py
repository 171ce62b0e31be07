"""Exit code 1 says that a record is false, so no failure of ours may end with it."""

import subprocess
import sys

import pytest

from tests.audit.records import eventful_record, servers_record

RECORD = eventful_record("go_fish")

# Once the command is loaded, it may have 40 MB more.
SHORT_OF_MEMORY = """
import resource, psutil, cardledger.cli, cardledger.commands.verify, cardledger.commands.replay
limit = psutil.Process().memory_info().vms + 40 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
cardledger.cli.main()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces RLIMIT_AS.")
def test_a_record_too_large_for_the_memory_is_unreadable_and_the_run_goes_on(write):
    large, small = write({**RECORD, "more": [[]] * 2_000_000}, "large.json"), write(RECORD)

    def run(*arguments):
        command = [sys.executable, "-c", SHORT_OF_MEMORY, *arguments]
        done = subprocess.run(command, capture_output=True, text=True)
        return done.returncode, (done.stdout + done.stderr).splitlines()

    complaint = f"{large}: UNREADABLE. There is not enough memory to check it."
    assert run("replay", large) == (2, [complaint])
    code, lines = run("verify", large, small)
    assert (code, lines[0]) == (2, complaint)
    assert lines[1].startswith(f"{small}: holds.")


@pytest.mark.parametrize(
    ("error", "code", "said"),
    [
        (MemoryError(), 2, "Error: There is not enough memory.\n"),
        (RecursionError("too deep"), 2, "RecursionError: too deep\n"),
        (EOFError("no more"), 2, "EOFError: no more\n"),
        (KeyboardInterrupt(), 130, ""),
    ],
    ids=repr,
)
@pytest.mark.parametrize(
    ("command", "place"),
    [
        ("verify", "cardledger.cli.import_module"),
        ("verify", "cardledger.commands.verify.say"),
        ("replay", "cardledger.commands.replay.story"),
        ("import", "cardledger.commands.import_.restore"),
        ("export", "cardledger.commands.export.work_through"),
    ],
)
def test_a_command_that_fails_gives_no_verdict(
    run, write, redis, monkeypatch, command, place, error, code, said
):
    def fail(*_, **__):
        raise error

    path = write(servers_record())
    monkeypatch.setattr(place, fail)
    result = run(command, path.parent if command == "export" else path)
    assert result.exit_code == code
    assert result.stderr.endswith(said)
