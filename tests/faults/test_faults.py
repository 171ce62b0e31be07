"""The short round, and proof that the harness notices a service that is broken."""

import shutil
from pathlib import Path

from tests.faults.faults import FAULTS, empty_queues, kill_worker
from tests.faults.harness import run, schedule

ROOT = Path(__file__).parents[2]
SEED = 1


def source_with(folder, file, old, new):
    """A copy of the packages, with one passage changed."""
    for package in ("cardledger", "domain", "service", "workers"):
        shutil.copytree(ROOT / package, folder / package)
    text = (folder / file).read_text()
    assert text.count(old) == 1
    (folder / file).write_text(text.replace(old, new))
    return folder


def test_every_promise_holds_through_one_fault_of_each_kind(tmp_path):
    outcome = run(tmp_path, SEED, schedule(SEED, len(FAULTS)))
    assert outcome.complaints == []
    assert {episode.fault for episode in outcome.episodes} == set(FAULTS)
    entries = [entry for game in outcome.club.games for entry in game.record["entries"]]
    assert {entry["by"] for entry in entries} == {"server", "player", "bot", "timeout"}
    assert outcome.club.client.repeats


def test_the_harness_fails_without_the_head_check(tmp_path):
    source = source_with(
        tmp_path / "source", "service/store/lua/commit.lua", "head ~= expected_head", "false"
    )
    # Redis still refuses an entry whose number is taken, so a race ends in a 503 and not a fork.
    complaints = run(tmp_path, SEED, [kill_worker] * 20, source).complaints
    assert any("got a 503 while nothing was wrong" in complaint for complaint in complaints)


def test_the_harness_fails_without_the_sweeper(tmp_path):
    source = source_with(
        tmp_path / "source", "workers/sweeper.py", "if self.sweep() else", "if False else"
    )
    complaints = run(tmp_path, SEED, [empty_queues], source).complaints
    assert any("did not resume" in complaint for complaint in complaints)
