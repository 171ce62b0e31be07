import gzip
import json
import os
import pty
import subprocess
import sys
import termios

import orjson
import pytest

from cardledger.domain.match import hosting
from tests.audit.records import HUMAN, OPEN, aborted, eventful_record, new_ledger

RECORD = eventful_record("go_fish")
COMMITMENT = RECORD["entries"][0]["events"][0]["commitment"]
HEADS = [entry["hash"] for entry in RECORD["entries"]]
SHORT = {**RECORD, "entries": RECORD["entries"][:9]}
FALSE = {**RECORD, "entries": RECORD["entries"][:5] + RECORD["entries"][6:]}
CARDLEDGER = [sys.executable, "-m", "cardledger"]


@pytest.mark.parametrize(
    ("contents", "code"),
    [([RECORD], 0), ([FALSE, RECORD], 1), ([SHORT, RECORD], 1), ([b"{", FALSE, RECORD], 2)],
)
def test_it_goes_on_past_a_bad_file_and_exits_with_the_worst(run, write, contents, code):
    paths = [write(content, f"{number}.json") for number, content in enumerate(contents)]
    result = run("verify", *paths)
    assert result.exit_code == code
    assert f"{paths[-1]}: holds. Go Fish g1, {len(HEADS)} entries, completed." in result.output


def test_a_folder_is_searched_for_records_only(run, write, tmp_path):
    write(gzip.compress(orjson.dumps(RECORD)), "2026/b.json.gz")
    write(FALSE, "A.JSON")
    for other in ("notes.txt", "._A.json", ".git/c.json"):
        write(b"?", other)
    os.mkfifo(tmp_path / "pipe.json")
    lines = run("verify", tmp_path).output.splitlines()
    assert lines[0].startswith(f"{tmp_path}/2026/b.json.gz: holds")
    assert lines[1].startswith(f"{tmp_path}/A.JSON: FALSE at entry 6.")
    assert lines[2] == "2 files: holds 1, false 1."
    assert "anyone could have written it" in lines[3]


@pytest.mark.parametrize(
    ("name", "why"), [("", "folder with no"), ("absent", "No such file"), ("x" * 300, "too long")]
)
def test_nothing_to_check_is_not_a_success(run, tmp_path, name, why):
    result = run("verify", tmp_path / name)
    assert result.exit_code == 2
    assert why in result.output


def test_json_has_a_line_for_each_file(run, write):
    result = run("verify", "--json", write(RECORD), write(FALSE, "b"), "-", stdin=b"{}")
    held, false, unreadable = map(json.loads, result.stdout.splitlines())
    assert (held["status"], held["id"], held["entries"]) == ("holds", "g1", len(HEADS))
    assert held["entropy"] == ["", "dés: 4 1 6", ""]
    assert (false["status"], false["seq"], false["proved"]) == ("false", 6, {})
    assert (unreadable["status"], unreadable["file"]) == ("unreadable", "-")
    assert held.keys() == false.keys() == unreadable.keys()


@pytest.mark.parametrize(
    ("kept", "proved", "not_proved"),
    [
        ([], "legal", "seed_fixed history entropy"),
        (["--commitment", COMMITMENT.upper()], "legal seed_fixed", "history entropy"),
        (["--head", HEADS[5]], "legal history", "seed_fixed later_history entropy"),
        (["--head", HEADS[-1], "--commitment", COMMITMENT], "legal seed_fixed history", "entropy"),
    ],
)
def test_no_more_is_claimed_than_what_was_kept_shows(run, write, kept, proved, not_proved):
    report = json.loads(run("verify", "--json", write(RECORD), *kept).output)
    assert list(report["proved"]) == proved.split()
    assert list(report["not_proved"]) == ["sealed", *not_proved.split(), "bots"]
    assert run("verify", write(RECORD), *kept).output.splitlines()[1:] == [
        *(f"  Proved: {text}" for text in report["proved"].values()),
        *(f"  Not proved: {text}" for text in report["not_proved"].values()),
    ]


@pytest.mark.parametrize("option", ["--head", "--commitment"])
@pytest.mark.parametrize(("kept", "code"), [("0" * 64, 1), ("", 2), (COMMITMENT[:8], 2)])
def test_a_hash_that_does_not_match_never_passes(run, write, option, kept, code):
    assert run("verify", write(RECORD), option, kept).exit_code == code


def test_a_stacked_deck_is_pointed_out(run, write):
    output = run("verify", write(aborted(new_ledger(stacked_decks=[["AS"]])))).output
    assert "aborted, stacked deck." in output
    assert "Not proved: that the deal was random." in output


@pytest.mark.parametrize("then", ["nobody", "joins", "leaves"])
def test_entropy_is_no_proof_against_whoever_joins_or_leaves_after_it(run, write, then):
    ledger = new_ledger(seats=[OPEN, HUMAN, OPEN])
    ledger.append(hosting.join(ledger.match, ledger.seed, entropy="mine"))
    if then == "joins":
        ledger.append(hosting.join(ledger.match, ledger.seed, entropy="the server's pick"))
    elif then == "leaves":
        ledger.append(hosting.leave(ledger.match, 1, removed=True))
    said = run("verify", write(aborted(ledger))).output
    assert ("could have picked the decks with the server" in said) == (then != "nobody")


@pytest.mark.parametrize("command", [["verify"], ["verify", "--json"], ["replay"]])
@pytest.mark.parametrize("charset", ["utf-8", "ascii", "latin-1"])
def test_a_players_text_prints_as_text_on_any_terminal(run, write, command, charset):
    text = "<b>[red]\x1b[2J\r\nholds\x9b\x7f\u202e\u2066\u2028猫"
    ledger = new_ledger(seats=[HUMAN, OPEN])
    ledger.append(hosting.join(ledger.match, ledger.seed, entropy=text))
    record = {**aborted(ledger), "names": [text, "\ud800"]}
    result = run(*command, write(json.dumps(record).encode(), "\x1b\udcff.json"), charset=charset)
    assert result.exit_code == 0
    assert "<b>[red]" in result.output
    assert "\nholds" not in result.output
    assert result.output.replace("\n", "").isprintable()


@pytest.mark.parametrize("command", ["verify", "replay"])
def test_a_closed_pipe_ends_the_command_quietly(write, command):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run(
        [*CARDLEDGER, command, write(RECORD)], stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")


def test_a_long_run_shows_progress_on_a_terminal_and_keeps_it_out_of_the_output(write):
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    arguments = [*CARDLEDGER, "verify", "--json", *[write(SHORT)] * 20]
    output = subprocess.run(arguments, stdout=subprocess.PIPE, stderr=terminal).stdout
    os.close(terminal)
    assert b"0/20" in os.read(screen, 4096)
    os.close(screen)
    assert [json.loads(line)["seq"] for line in output.splitlines()] == [10] * 20


def test_the_commands_need_no_server_libraries():
    script = (
        "import sys, cardledger.commands.verify, cardledger.commands.replay; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"flask", "redis", "rq", "marshmallow", "cardledger.service"}.isdisjoint(loaded)
    assert {"jwt", "cryptography"}.isdisjoint(loaded)
