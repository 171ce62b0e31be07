"""The archive under the real commands."""

import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from redis import Redis

from cardledger.domain.ledger.verify import verify
from cardledger.service.history.engines import sqlite_url
from tests.compatibility import releases
from tests.compatibility.dump import load
from tests.deployment.calls import Table, metric
from tests.support.archived import RESIGN, person, redis_mentions
from tests.support.processes import Cardledger, RedisServer, Server, eventually
from tests.support.retrying import bearer


def test_a_data_folder_needs_no_set_up_and_a_locked_database_stalls_no_move(tmp_path):
    folder = tmp_path / "data"
    (tmp_path / "worker").mkdir()
    worker = Cardledger(tmp_path / "worker", "worker", data_dir=folder, archive_after_seconds=0)
    with Server(tmp_path, bot_workers=0) as server, worker, server.client() as client:
        table = Table(client, [person("ada"), person("bob")])
        client.post(f"{table.path}/moves", json=RESIGN, headers=bearer(table.tokens[0]))
        view = table.view(client)
        with Redis(unix_socket_path=str(folder / "redis.sock")) as redis:
            eventually(lambda: not redis_mentions(redis, table.id))
        assert table.view(client) == view
        assert (folder / "history.sqlite3").stat().st_mode & 0o777 == 0o600

        with closing(sqlite3.connect(folder / "history.sqlite3")) as rival:
            rival.execute("BEGIN IMMEDIATE")
            with ThreadPoolExecutor() as threads:
                erasure = threads.submit(client.delete, "/v1/players/ada")
                # The erasure has brought the game back, and must now wait for the lock.
                eventually(lambda: table.view(client)["seats"][0]["name"] is None)
                Table(client).move(client)
                assert not erasure.done()
                rival.rollback()
                assert erasure.result().status_code == 204


def test_the_finished_games_of_the_first_release_are_taken_in(tmp_path):
    release = releases.FOLDER / "0.1.0"
    settings = {
        "database_url": sqlite_url(tmp_path / "history.sqlite3"),
        "archive_after_seconds": 0,
        "idle_days": 100_000,
        "waiting_days": 100_000,
        "api_keys": releases.API_KEY,
    }
    with RedisServer(tmp_path) as stored, Redis.from_url(stored.url) as redis:
        load(redis, releases.read(release / "redis.json.gz"))
        ended = {it.decode() for key in redis.keys("*:ended") for it in redis.zrange(key, 0, -1)}
        server = Server(tmp_path, redis_url=stored.url, **settings)
        with server, server.client(releases.API_KEY) as client:
            eventually(lambda: not any(redis.keys(f"*{game_id}") for game_id in ended))
            listed = client.get("/v1/games", params={"status": "finished"}).json()["games"]
            assert {game["id"] for game in listed} >= ended != set()
            assert metric(client, "archive_rejected_games") == 0
            for game_id in ended:
                assert verify(client.get(f"/v1/games/{game_id}/record").json()).holds


def test_games_are_not_told_to_leave_with_nowhere_to_go(tmp_path):
    server = Server(tmp_path, redis_url=f"unix://{tmp_path}/unused", archive_after_seconds=60)
    done = subprocess.run(server.command, env=server.environment, capture_output=True, timeout=60)

    assert done.returncode == 2
    assert b"needs CARDLEDGER_DATABASE_URL" in done.stderr
