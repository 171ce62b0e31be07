"""Today's server, on the archive that each release left, and on its backup."""

import sqlite3
from contextlib import closing

import httpx
import pytest

from cardledger.service.history.engines import sqlite_url
from tests.compatibility import releases
from tests.compatibility.dump import load
from tests.compatibility.reads import as_known_to, read_again
from tests.support.playing import bearer, ok
from tests.support.processes import RedisServer
from tests.support.sites import Site

WITH_ARCHIVES = [path.parent for path in sorted(releases.FOLDER.glob("*/archive.json.gz"))]


def in_place(release, site, path):
    stores = releases.read(release / "archive.json.gz")
    load(site.redis, stores["redis"])
    with closing(sqlite3.connect(path)) as database:
        database.executescript("\n".join(stores["sql"]))


def from_backup(release, site, _path):
    restored = site.run("restore", release / "backup.gz")
    assert restored.exit_code == 0, restored.output


@pytest.mark.parametrize("bring_back", [in_place, from_backup])
@pytest.mark.parametrize("release", WITH_ARCHIVES, ids=lambda folder: folder.name)
def test_games_in_both_stores_are_as_they_were(release, bring_back, tmp_path):
    path, saved = tmp_path / "archive.sqlite3", releases.read(release / "games.json.gz")
    with RedisServer(tmp_path) as redis, closing(Site(redis.url, sqlite_url(path))) as site:
        bring_back(release, site, path)
        site.serve()
        client = httpx.Client(
            transport=httpx.WSGITransport(site.deployment.web(api_keys=(releases.API_KEY,)).app),
            base_url="http://127.0.0.1",
            headers=bearer(releases.API_KEY),
        )
        for old, new in read_again(client, saved):
            assert as_known_to(old, new) == old
        for file in release.glob("records/*-finished.json.gz"):
            record = releases.read(file)
            assert not site.redis.keys(f"*:log:{record['id']}")
            assert as_known_to(record, ok(client.get(f"/v1/games/{record['id']}/record"))) == record
        stats = ok(client.get("/v1/stats", params={"player_id": "u-zoë"}))
        counted = releases.read(release / "archive.json.gz")["zoes_stats"]["games"]
        assert as_known_to(counted, stats["games"]) == counted != []
        assert [it["pool"] for it in stats["ratings"]] == ["club"]
