"""Backing up and restoring, by the very commands in docs/operations.md."""

import os
import re
import subprocess
import sys
from pathlib import Path

from redis import Redis

from cardledger.domain.ledger.verify import verify
from cardledger.service.history.engines import sqlite_url
from cardledger.service.store import keys
from cardledger.serving.private_redis import private_url
from tests.deployment.calls import Table, bots_play_a_game, keyed
from tests.deployment.servers import PASSWORD, admin, cluster, url_of
from tests.support.club import BOT
from tests.support.processes import RedisServer, Server, clean_environment, eventually

OPERATIONS = Path(__file__).parents[2] / "docs" / "operations.md"


def follow(heading, folder, **variables):
    """Runs the first block of commands under a heading."""
    section = OPERATIONS.read_text().partition(f"### {heading}\n")[2]
    commands = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1]
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    subprocess.run(["bash", "-euc", commands], cwd=folder, env=environment, check=True, timeout=60)


def test_a_data_folder_is_backed_up_during_play_and_restored(tmp_path):
    backup, old, new = tmp_path / "games.rdb", tmp_path / (" long" * 25), tmp_path / "new"
    with Server(tmp_path, data_dir=old, bot_workers=0) as server, server.client() as client:
        people, bots = Table(client), Table(client, [BOT, BOT])
        move = keyed(people.next_move(client), "before the backup")
        entry = client.post(**move).json()["entry"]
        follow("Back up a data folder", tmp_path, DATA_DIR=old, BACKUP=backup)
        people.move(client)
    assert backup.stat().st_mode & 0o077 == 0

    follow("Restore", tmp_path, NEW_DIR=new, BACKUP=backup)
    with Server(tmp_path, data_dir=new) as server, server.client() as client:
        assert people.view(client)["head"] == entry["hash"]
        assert client.post(**move).json()["entry"] == entry
        people.move(client)
        bots.await_end(client)
        assert verify(client.get(f"{bots.path}/record").json()).holds


def test_a_redis_of_your_own_is_backed_up_and_restored(tmp_path):
    backup, new = tmp_path / "games.rdb", tmp_path / "new"
    settings = {"requirepass": PASSWORD, "appendonly": "yes", "repl_diskless_sync_delay": 0}
    with RedisServer(tmp_path / "old", **settings) as redis:
        admin(redis).xadd("log", {"entry": "first"}, "1-0")
        address = {"HOST": "127.0.0.1", "PORT": redis.port, "PASSWORD": PASSWORD}
        follow("Back up your own Redis", tmp_path, BACKUP=backup, **address)

    follow("Restore", tmp_path, NEW_DIR=new, BACKUP=backup)
    with RedisServer(new, **settings) as redis:
        assert admin(redis).xrange("log") == [("1-0", {"entry": "first"})]


def test_both_stores_go_from_a_running_folder_to_a_cluster_and_on_to_a_folder(tmp_path):
    def cardledger(*arguments, **settings):
        command = [sys.executable, "-m", "cardledger", *map(str, arguments)]
        return subprocess.check_output(command, env=clean_environment(**settings), text=True)

    old, new, first, second = (tmp_path / name for name in ("old", "new", "first", "second"))
    with (
        Server(tmp_path, data_dir=old, archive_after_seconds=0) as server,
        server.client() as client,
    ):
        finished, playing = bots_play_a_game(client), Table(client)
        record = client.get(f"{finished.path}/record").json()
        with Redis.from_url(private_url(old)) as redis:
            eventually(lambda: not redis.exists(keys.own("log", finished.id)), what="its leaving")
        entry = playing.move(client)
        said = cardledger("backup", first, "--data-dir", old)
    assert said == "Backed up 1 game in Redis and 1 in the database.\n"

    with cluster(tmp_path / "cluster") as nodes:
        stores = {"redis_url": url_of(*nodes), "database_url": sqlite_url(tmp_path / "history")}
        cardledger("restore", first, **stores)
        assert cardledger("backup", second, **stores) == said
    cardledger("restore", second, "--data-dir", new)
    with Server(tmp_path, data_dir=new) as server, server.client() as client:
        assert client.get(f"{finished.path}/record").json() == record
        assert playing.view(client)["head"] == entry["hash"]
        playing.move(client)
