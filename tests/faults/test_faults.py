"""The short round, and proof that the harness notices a service that is broken."""

import shutil
from pathlib import Path

from tests.faults.faults import FAULTS, empty_queues
from tests.faults.harness import run, schedule

ROOT = Path(__file__).parents[2]
SEED = 1


def no_fault(_stage, _rng):
    """The clients' rival moves are races enough."""


def source_with(folder, file, changes):
    """A copy of the packages, with passages of one file changed."""
    for package in ("cardledger", "domain", "service", "workers"):
        shutil.copytree(ROOT / package, folder / package, symlinks=True)
    text = (folder / file).read_text()
    for old, new in changes.items():
        assert text.count(old) == 1
        text = text.replace(old, new)
    (folder / file).write_text(text)
    return folder


def test_every_promise_holds_through_one_fault_of_each_kind(tmp_path):
    outcome = run(tmp_path, SEED, schedule(SEED, len(FAULTS)))
    assert outcome.complaints == []
    assert {episode.fault for episode in outcome.episodes} == set(FAULTS)
    entries = [entry for game in outcome.club.games for entry in game.record["entries"]]
    assert {entry["by"] for entry in entries} == {"server", "player", "bot", "timeout"}
    assert outcome.club.client.repeats
    assert outcome.club.client.socket_moves
    assert {"matched", "cancelled"} <= {ticket["status"] for ticket in outcome.tickets.values()}


def test_the_harness_finds_a_forked_log_without_the_head_check(tmp_path):
    changes = {
        "head ~= expected_head": "false",
        # Redis's refusal of an entry whose number is taken would turn the fork into a 503.
        "redis.call(ARGV[at]": "redis.pcall(ARGV[at]",
    }
    source = source_with(tmp_path / "source", "service/store/lua/commit.lua", changes)
    complaints = run(tmp_path, SEED, [no_fault] * 40, source).complaints
    assert any("has a log that forks" in complaint for complaint in complaints), complaints


def test_the_harness_fails_without_the_sweeper(tmp_path):
    source = source_with(
        tmp_path / "source", "workers/sweeper.py", {"if self.sweep() else": "if False else"}
    )
    complaints = run(tmp_path, SEED, [empty_queues], source).complaints
    assert any("did not resume" in complaint for complaint in complaints)
