"""Each release's records, and the keeping of its fixtures."""

import json
from importlib.metadata import version

import pytest
from click.testing import CliRunner

from cardledger import cli
from tests.compatibility import make_fixtures, releases
from tests.support.processes import RedisServer

RELEASES = sorted(releases.FOLDER.iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def run(command, *arguments):
    return CliRunner(catch_exceptions=False).invoke(command, list(map(str, arguments)))


@each_release
def test_a_releases_records_verify_replay_and_come_back_whole_from_an_import(release, tmp_path):
    files = sorted((release / "records").iterdir())
    assert f"holds {len(files)}." in run(cli.main, "verify", "--bots", *files).output
    with RedisServer(tmp_path) as redis:
        assert run(cli.main, "import", *files, "--redis-url", redis.url).exit_code == 0
        assert run(cli.main, "export", tmp_path / "out", "--redis-url", redis.url).exit_code == 0
    for file in files:
        assert run(cli.main, "replay", file).exit_code == 0
        old = releases.read(file)
        new = json.loads((tmp_path / "out" / f"{old['id']}.json").read_bytes())
        for field in ("seed", "names", "entries", "seal"):
            assert new.get(field) == old.get(field)


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda folder: folder.name)
def test_since_0_1_0_a_releases_records_are_sealed_and_name_their_bots(release, tmp_path):
    keys = tmp_path / "keys.json"
    keys.write_text(json.dumps(releases.read(release / "keys.json.gz")))
    checked = run(cli.main, "verify", "--keys", keys, "--require-seal", release / "records")
    assert checked.exit_code == 0
    records = map(releases.read, (release / "records").iterdir())
    assert any("bot" in entry for record in records for entry in record["entries"])


@each_release
def test_only_the_version_in_hand_may_be_unfrozen_and_no_frozen_file_has_changed(release):
    sums = release / releases.CHECKSUMS
    if sums.exists() or release.name != version("cardledger"):
        assert sums.read_text() == releases.checksums(release)


def test_the_version_in_hand_has_fixtures():
    assert releases.FOLDER / version("cardledger") in RELEASES


def test_a_released_versions_fixtures_are_never_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(releases, "FOLDER", tmp_path)
    release = tmp_path / version("cardledger")
    assert run(make_fixtures.main, "--release").exit_code == 0
    again = run(make_fixtures.main)
    assert (again.exit_code, "is released" in again.output) == (1, True)
    assert (release / releases.CHECKSUMS).read_text() == releases.checksums(release)
    assert "redis.json.gz" in releases.checksums(release)


@each_release
def test_a_releases_records_reach_every_way_of_writing_an_entry(release):
    records = map(releases.read, (release / "records").iterdir())
    entries = [entry for record in records for entry in record["entries"]]
    assert {entry["by"] for entry in entries} >= {"player", "bot", "timeout", "server"}
    kinds = {event["type"] for entry in entries for event in entry["events"]}
    assert kinds >= {"seat_joined", "bot_seated", "token_issued", "resigned", "undone"}
