"""The oldest Redis that we support works, and an older one is refused or passed over."""

import os
import shutil
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from hiredis import Reader

from cardledger.serving.redis_programs import suitable_program
from cardledger.settings import BadSetting, variable
from tests.deployment.calls import bots_play_a_game, log_lines
from tests.support import redis_builds
from tests.support.processes import Cardledger, RedisServer, Server, eventually
from tests.support.receiver import SECRET, Receiver

ROOT = Path(__file__).parents[2]


@contextmanager
def old_redis():
    """Answers INFO as Ubuntu 22.04's Redis does, and all else with OK. Gives what it was sent."""
    info, heard = b"redis_version:6.0.16\r\ncluster_enabled:0\r\n", set()

    def answer(listener):
        with suppress(OSError), listener.accept()[0] as client:
            reader = Reader()
            while data := client.recv(1 << 16):
                reader.feed(data)
                while command := reader.gets():
                    heard.add(command[0].decode())
                    is_info = command[0] == b"INFO"
                    client.sendall(b"$%d\r\n%s\r\n" % (len(info), info) if is_info else b"+OK\r\n")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=answer, args=(listener,), daemon=True).start()
        yield f"redis://127.0.0.1:{listener.getsockname()[1]}", heard


def program(folder, name, version):
    """All that it can do is give its version."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\necho 'Redis server v={version} sha=00000000:0'\n")
    (folder / name).chmod(0o755)
    return folder / name


def path_of(*programs):
    return os.pathsep.join(str(each.parent) for each in programs)


@pytest.mark.parametrize(("command", "setting"), [("serve", "redis_url"), ("worker", "queue_url")])
def test_an_older_redis_is_refused_before_anything_is_written(tmp_path, refused, command, setting):
    with RedisServer(tmp_path) as redis, old_redis() as (url, heard):
        settings = {"port": 0, "redis_url": redis.url, setting: url}
        line = refused(Cardledger(tmp_path, command, **settings))
    assert f"{variable(setting)} is too old (6.0.16)" in line
    assert "6.2 or newer" in line
    assert heard <= {"CLIENT", "INFO"}


def test_bots_and_webhooks_work_on_the_oldest_redis(tmp_path, monkeypatch):
    redis_builds.put_first_on_path(redis_builds.OLDEST, monkeypatch)
    with (
        Receiver() as receiver,
        Server(tmp_path, webhook_url=receiver.url, webhook_secret=SECRET) as server,
    ):
        bots_play_a_game(server.client())
        eventually(lambda: receiver.deliveries, what="a webhook")
    assert "version=6.2." in (tmp_path / "data" / "redis.log").read_text()
    assert [line for line in log_lines(server) if line["level"] != "info"] == []


def test_the_oldest_redis_does_not_start_empty_on_the_folder_of_a_newer_one(
    tmp_path, monkeypatch, refused
):
    redis_builds.put_first_on_path(redis_builds.NEWEST, monkeypatch)
    with RedisServer(tmp_path / "data", appendonly="yes"):
        pass
    redis_builds.put_first_on_path(redis_builds.OLDEST, monkeypatch)
    assert "too old to read the games" in refused()
    assert not (tmp_path / "data" / "appendonly.aof").exists()


@pytest.mark.parametrize(
    ("name", "version"),
    [("redis-server", "6.2.0"), ("redis-server", "10.0.1"), ("valkey-server", "8.1.0")],
)
def test_an_older_program_on_path_is_passed_over(tmp_path, monkeypatch, name, version):
    old = program(tmp_path / "old", "redis-server", "6.0.16")
    new = program(tmp_path / "new", name, version)
    monkeypatch.setenv("PATH", path_of(old, new))
    assert suitable_program() == str(new)


def test_with_only_an_older_program_there_is_a_refusal_and_with_none_no_program(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert suitable_program() is None
    program(tmp_path, "redis-server", "6.0.16")
    with pytest.raises(BadSetting, match=r"redis-server is too old \(6.0.16\)"):
        suitable_program()


class TestScripts:
    """`scripts/lib.sh` on a machine whose installers only record what they are asked for."""

    @pytest.fixture
    def run(self, tmp_path):
        for tool in ("sed", "sort", "head", "rm"):
            (tmp_path / tool).symlink_to(shutil.which(tool))

        def run(script, **environment):
            command = f'set -euo pipefail; source "{ROOT}/scripts/lib.sh"; {script}'
            environment |= {"ROOT": str(tmp_path), "PATH": str(tmp_path)}
            return subprocess.run(
                [shutil.which("bash"), "-c", command],
                env=environment,
                capture_output=True,
                text=True,
                timeout=30,
            )

        return run

    @pytest.mark.parametrize(
        ("on_path", "in_apt", "asked"),
        [
            ("6.2.6", "5:7.0.15-1", []),
            ("10.0.1", "5:7.0.15-1", []),
            ("6.0.16", "5:6.0.16-1ubuntu1", ["conda"]),
            (None, "5:6.0.16-1ubuntu1", ["conda"]),
            (None, "5:7.0.15-1", ["apt"]),
        ],
    )
    def test_a_redis_is_installed_only_if_needed_and_only_a_recent_one(
        self, run, tmp_path, on_path, in_apt, asked
    ):
        if on_path:
            program(tmp_path, "redis-server", on_path)
        done = run(
            f"apt_update() {{ :; }}; apt-cache() {{ echo '  Candidate: {in_apt}'; }};"
            "apt_install() { echo apt; }; conda_install() { echo conda; }; ensure_redis"
        )
        assert (done.stdout.split(), done.stderr) == (asked, "")

    @pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
    def test_other_builds_that_cannot_be_installed_are_named_and_fail_ci(self, run, ci, status):
        done = run("ensure_redis_builds", CI=ci)
        assert done.returncode == status
        assert "micromamba" in done.stderr
        assert redis_builds.OLDEST in done.stderr

    @pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
    def test_so_are_the_compilers(self, run, ci, status):
        done = run("ensure_compilers", CI=ci)
        assert done.returncode == status
        assert "kotlin jars" in done.stderr
