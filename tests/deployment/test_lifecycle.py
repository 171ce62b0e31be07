"""Starting, restarting and stopping."""

import json
import signal
import socket
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse

import httpx
import pytest

from tests.deployment.calls import Table, bots_play_a_game, metric, refusal
from tests.deployment.servers import paused
from tests.support import family
from tests.support.club import BOT
from tests.support.processes import Cardledger, RedisServer, Server, eventually, free_port
from tests.support.promises import SLOWEST_ANSWER_SECONDS
from tests.support.sockets import opened

DRAIN_SECONDS = 10


def is_refusing(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def half_sent_move(server, move):
    """A connection whose request has been begun, and the rest of that request."""
    body = json.dumps(move["json"])
    connection = socket.create_connection(("127.0.0.1", httpx.URL(server.url).port))
    connection.sendall(
        f"POST {move['url']} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
        f"Authorization: {move['headers']['Authorization']}\r\n"
        f"Content-Length: {len(body)}\r\n\r\n".encode()
    )
    return connection, body.encode()


def test_sigterm_finishes_requests_closes_feeds_and_keeps_the_games(tmp_path):
    with Server(tmp_path) as server, server.client() as client, ThreadPoolExecutor() as threads:
        table, quiet, children = Table(client), Table(client), family.descendants(server)
        connection, rest = half_sent_move(server, table.next_move(client))
        never_finished, _ = half_sent_move(server, quiet.next_move(client))
        poll = threads.submit(client.get, f"{quiet.path}/events?after=1&wait=30")
        with (
            connection,
            never_finished,
            quiet.feed(client) as events,
            opened(server.url, quiet.tokens[0]) as websocket,
        ):
            eventually(lambda: metric(client, "open_feeds") == 3)
            began = time.monotonic()
            server.process.send_signal(signal.SIGTERM)

            assert list(events) == []
            assert websocket.rest() == ([], 1001)
            assert poll.result().json()["entries"] == []
            eventually(lambda: is_refusing(client.base_url.port), 3)
            connection.sendall(rest)
            reply = HTTPResponse(connection)
            reply.begin()
            assert reply.status == 200
            acknowledged = json.loads(reply.read())["view"]

            assert server.process.wait(DRAIN_SECONDS) == 0
            assert time.monotonic() - began < DRAIN_SECONDS
        assert not any(map(family.is_alive, children))

        server.start()
        assert table.view(server.client())["head"] == acknowledged["head"]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL], ids=lambda how: how.name)
def test_nothing_outlives_the_supervisor(tmp_path, how):
    server, temporary = Server(tmp_path, web_workers=2), tmp_path / "tmp"
    temporary.mkdir()
    server.environment["TMPDIR"] = str(temporary)
    with server, server.client() as client:
        table = Table(client, [BOT, BOT], bot_delay_ms=50)
        with table.feed(client) as events:
            next(events)
            children = family.descendants(server)
            assert server.stop(how) == {signal.SIGINT: 0, signal.SIGKILL: -how}[how]
            family.await_exit(children, DRAIN_SECONDS)
    assert list(temporary.iterdir()) == []
    if how == signal.SIGINT:
        assert "Traceback" not in server.output()


def test_children_that_die_are_restarted_and_no_game_is_lost(tmp_path):
    with Server(tmp_path, port=free_port()) as server, server.client() as client:
        table = Table(client)
        head = table.move(client)["hash"]
        with table.feed(client):
            family.kill(family.descendants(server))
        eventually(lambda: not is_refusing(client.base_url.port))
        eventually(lambda: client.get("/readyz").is_success)
        assert table.view(client)["head"] == head
        assert metric(client, "open_feeds") == 0
        assert metric(client, "moves_total") == 1
        bots_play_a_game(client)


def test_a_data_folder_of_any_length_takes_one_server_and_any_workers(tmp_path, refused):
    data_dir = tmp_path / (" a long name" * 12)
    with Server(tmp_path / "first", data_dir=data_dir, bot_workers=0) as server:
        assert "Another server is using" in refused(data_dir=data_dir)
        assert stat.S_IMODE(data_dir.stat().st_mode) == 0o700

        client = server.client()
        table = Table(client, [BOT, BOT], bot_delay_ms=20)
        with Cardledger(tmp_path / "worker", "worker", data_dir=data_dir) as worker:
            eventually(lambda: table.view(client)["version"] > 3)
            children, began = family.descendants(worker), time.monotonic()
            assert worker.stop() == 0
            assert time.monotonic() - began < DRAIN_SECONDS
            assert not any(map(family.is_alive, children))
            assert "Traceback" not in worker.output()


def test_clients_are_refused_and_not_kept_waiting_until_the_server_can_answer(tmp_path):
    port = free_port()
    with socket.create_server(("127.0.0.1", 0)) as silent_redis:
        url = f"redis://127.0.0.1:{silent_redis.getsockname()[1]}"
        server = Server(tmp_path, port=port, redis_url=url)
        server.is_ready = lambda: True
        with server, silent_redis.accept()[0]:
            assert is_refusing(port)
    assert server.process.returncode == 0


def test_a_server_drains_in_time_when_redis_has_stopped_answering(tmp_path):
    with RedisServer(tmp_path / "redis") as redis, Server(tmp_path, redis_url=redis.url) as server:
        client = server.client()
        table = bots_play_a_game(client)
        with paused(redis):
            began = time.monotonic()
            assert refusal(client.get(table.path)) == (503, "storage_unavailable")
            assert time.monotonic() - began < SLOWEST_ANSWER_SECONDS
            children, began = family.descendants(server), time.monotonic()
            assert server.stop() == 0
            assert time.monotonic() - began < DRAIN_SECONDS
            assert not any(map(family.is_alive, children))


def test_lan_lets_guests_in_and_keeps_its_key(tmp_path):
    server = Server(tmp_path, "--lan", "--host", "127.0.0.1", bot_workers=0)
    key_file = tmp_path / "data" / "api-key"
    with server:
        key = key_file.read_text().strip()
        assert stat.S_IMODE(key_file.stat().st_mode) == 0o600
        assert key not in server.output()
        table = Table(server.client(), [{"kind": "human"}, {"kind": "open"}])
        assert server.client().get("/v1/games").status_code == 401
    with server:
        assert [game["id"] for game in server.client(key).get("/v1/games").json()["games"]] == [
            table.id
        ]
