"""What a machine does to a server: temp cleaners, stuck log readers, full disks and power cuts."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import psutil
import pytest

from cardledger.serving.metrics_folder import MetricsFolder
from cardledger.serving.private_redis import answers, private_url
from cardledger.serving.supervisor import Child
from tests.deployment.calls import Table, metric
from tests.deployment.servers import admin
from tests.support import family
from tests.support.processes import RedisServer, Server, eventually, free_port

IN_PRIVATE = ["unshare", "--map-root-user", "--mount"]


def is_ready(client, path="/readyz"):
    with suppress(httpx.TransportError):
        return client.get(path).is_success


def test_a_server_outlasts_a_temp_cleaner(tmp_path, tmp_path_factory):
    # The folder is too long for a socket, which therefore goes among the temporary files.
    data_dir, temporary = tmp_path / ("long" * 30), tmp_path_factory.mktemp("t")
    server = Server(tmp_path, data_dir=data_dir, bot_workers=0)
    server.environment["TMPDIR"] = str(temporary)
    with server, server.client() as client:
        client.headers["Connection"] = "close"
        table, link = Table(client), data_dir / "redis.sock"
        table.move(client)

        [folder] = temporary.glob("cardledger-metrics-*")
        [worker] = family.web_workers(server)
        shutil.rmtree(folder)
        # No request fails while the process is replaced.
        eventually(
            lambda: client.get("/healthz").raise_for_status() and not family.is_alive(worker)
        )
        head = table.move(client)["hash"]
        assert metric(client, "moves_total") == 1

        shutil.rmtree(link.readlink().parent)
        shutil.rmtree(temporary)
        family.kill(family.in_role(server, "web"))
        eventually(lambda: is_ready(client))
        assert table.view(client)["head"] == head
        table.move(client)
        assert metric(client, "moves_total") == 1
        assert server.stop() == 0


def test_metrics_files_are_kept_young_and_all_go_if_one_counter_does():
    web = Child("web", [], {})
    with MetricsFolder() as metrics:
        files = [metrics.path / f"{n}.db" for n in ("gauge_livesum_1", "counter_1", "counter_2")]
        for file in files:
            file.touch()
            os.utime(file, (0, 0))
        metrics.check(web)
        assert all(file.stat().st_mtime > 0 for file in files)
        for file, left in zip(files, [files[1:], []], strict=False):
            file.unlink()
            metrics.check(web)
            assert sorted(metrics.path.iterdir()) == left


def test_a_log_that_nobody_reads_holds_nothing_up(tmp_path):
    port, (reader, writer) = free_port(), os.pipe()
    os.set_blocking(writer, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writer, b"\n" * 512)
    os.set_blocking(writer, True)
    server = Server(tmp_path, port=port, bot_workers=0)
    server.process = subprocess.Popen(
        server.command, env=server.environment, stdout=writer, stderr=writer
    )
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=10, trust_env=False)
    try:
        eventually(lambda: is_ready(client))
        table = Table(client)
        table.move(client)
        # The supervisor logs this too.
        family.kill(family.in_role(server, "web"))
        eventually(lambda: is_ready(client))
        table.move(client)
    finally:
        status = server.stop()
        os.close(reader)
        os.close(writer)
    assert status == 0


def test_a_web_process_that_cannot_have_its_port_again_ends_the_server(tmp_path):
    port = free_port()
    with Server(tmp_path, port=port, bot_workers=0) as server:
        supervisor = psutil.Process(server.process.pid)
        supervisor.suspend()
        try:
            family.kill(family.in_role(server, "web"))
            squatter = socket.create_server(("127.0.0.1", port))
        finally:
            supervisor.resume()
        with squatter:
            assert server.process.wait(60) == 2
    last = server.output().splitlines()[-1]
    assert last.startswith("Error: web can't start: it exited with 1, 5 times in a row.")
    assert "Address already in use" in last
    assert not answers(private_url(tmp_path / "data"))


def test_children_wait_out_an_outage_but_not_a_redis_that_forbids_their_keys(tmp_path):
    with RedisServer(tmp_path / "redis") as redis, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hook = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        server = Server(tmp_path, redis_url=redis.url, webhook_url=hook, webhook_secret="a" * 24)
        with server, server.client() as client:
            redis.stop()
            family.kill(family.descendants(server))
            eventually(lambda: server.output().count("bot worker exited with 69") > 5, 60)
            eventually(lambda: is_ready(client, "/healthz"), what="the web process")
            assert set(re.findall(r"exited with (-?\d+)", server.output())) == {"-9", "69"}

            redis.start()
            admin(redis, None).execute_command("ACL SETUSER default resetkeys ~cardledger:*")
            assert server.process.wait(90) == 2
    assert re.match("Error: bot worker can't start.*NoPermission", server.output().splitlines()[-1])


def test_the_repair_that_is_offered_after_a_power_cut_loses_no_move(tmp_path, refused):
    server = Server(tmp_path, data_dir=tmp_path / "it's data", bot_workers=0)
    with server, server.client() as client:
        table = Table(client)
        head = table.move(client)["hash"]
    [file] = (tmp_path / "it's data").rglob("*.aof")
    whole = file.read_bytes()

    middle = whole.rindex(b"\r\n*") + 2
    file.write_bytes(whole[:middle] + b"?" + whole[middle + 1 :])
    assert "LOSE every move after the damage" in refused(server)

    file.write_bytes(whole + bytes(70_000))
    line = refused(server)
    assert "ends in 70000 zero bytes" in line
    assert file.name in line
    subprocess.run(re.search("`(.+)`", line)[1], shell=True, input=b"y\n", check=True)
    [copy] = (tmp_path / "it's data.damaged").rglob("*.aof")
    assert (file.read_bytes(), copy.read_bytes()) == (whole, whole + bytes(70_000))
    with server, server.client() as client:
        assert table.view(client)["head"] == head


@pytest.fixture
def on_a_small_disk(tmp_path):
    """Makes a server for which `tmp_path / "disk"` is a file system of 2 MB."""
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = [*IN_PRIVATE, "sh", "-c", 'mount -t tmpfs -o size=2m none "$0" && eval "$1"', disk]
    if not shutil.which("unshare") or subprocess.run([*mount, "true"]).returncode:
        pytest.skip("This machine lets no process mount a file system of its own.")

    def server(first="true"):
        program = [*mount, f'{first}; shift; exec "$@"', sys.executable, "-m", "cardledger"]
        return Server(tmp_path, program=program, data_dir=disk, bot_workers=0)

    return server


def test_a_full_disk_is_named_at_start(on_a_small_disk):
    server = on_a_small_disk('cat /dev/zero >"$0/filler" 2>/dev/null')
    done = subprocess.run(
        server.command, env=server.environment, capture_output=True, text=True, timeout=60
    )
    assert (done.returncode, done.stdout) == (2, "")
    # In the first line, which on Redis 6.2 is a warning: that one fails only at its first write.
    assert re.match(r".*redis exited .* The disk that holds \S+/disk is full\.", done.stderr)


def test_a_disk_that_fills_is_named_and_play_goes_on_when_it_is_freed(on_a_small_disk, tmp_path):
    with on_a_small_disk() as server, server.client() as client:
        table = Table(client)
        head = table.move(client)["hash"]
        filler = Path(f"/proc/{server.process.pid}/root{tmp_path}/disk/filler")
        with pytest.raises(OSError, match="No space"):
            filler.write_bytes(bytes(2**22))

        def complaints():
            body = {"game": "hand_and_foot", "seats": [{"kind": "human"}] * 4}
            assert client.post("/v1/games", json=body).status_code in (201, 503)
            return server.output().count("/disk is full")

        eventually(lambda: complaints() > 5)
        filler.unlink()
        eventually(lambda: is_ready(client))
        assert table.view(client)["head"] == head
        table.move(client)
