"""Backing up and restoring, by the very commands in docs/operations.md."""

import os
import re
import subprocess
from pathlib import Path

from cardledger.domain.ledger.verify import verify
from tests.deployment.calls import Table, keyed
from tests.deployment.servers import PASSWORD, admin
from tests.support.club import BOT
from tests.support.processes import RedisServer, Server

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
