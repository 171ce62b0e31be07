"""No client, and no pile of work, may shut the others out."""

import socket
import sys
from contextlib import ExitStack
from http.client import HTTPResponse
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from redis import Redis

from cardledger.domain.refusal import Refusal
from cardledger.workers import queues
from tests.support.processes import RedisServer, Server

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
FEW_FILES = ("bash", "-c", 'ulimit -n 300; exec "$@"', "-", sys.executable, "-m", "cardledger")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("crowded"), program=FEW_FILES, bot_workers=0) as server:
        yield server


def connect(server):
    return socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=20)


@pytest.mark.xdist_group("crowding")
def test_idle_connections_make_way_for_new_ones(server):
    with ExitStack() as opened:
        clients = []
        for _ in range(400):
            clients.append(opened.enter_context(connect(server)))
            clients[-1].sendall(HEALTH)
            with HTTPResponse(clients[-1]) as response:
                response.begin()
                assert (response.status, response.read()) == (200, b'{"status":"ok"}')
        assert clients[0].recv(1) == b""
    assert "Traceback" not in server.output()


@pytest.mark.xdist_group("crowding")
def test_another_client_is_answered_in_the_midst_of_a_pipelined_burst(server):
    burst = b"GET /v1/nothing HTTP/1.1\r\nHost: localhost\r\n\r\n" * 1000
    with connect(server) as greedy, connect(server) as other:
        greedy.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
        greedy.sendall(burst + HEALTH.replace(b"Host", b"Connection: close\r\nHost"))
        greedy.recv(1)
        other.sendall(HEALTH.replace(b"/healthz", b"/v1/rules"))
        other.recv(1)
        greedy.makefile("rb").read()
    log = server.output()
    assert log.index('"get_rules"') < log.rindex('"unrouted"')


def test_hints_that_no_worker_takes_expire_and_do_not_pile_up(tmp_path, monkeypatch):
    monkeypatch.setattr(queues, "_MOST_HINTS", 1)
    with RedisServer(tmp_path) as server, Redis.from_url(server.url) as redis:
        jobs = queues.Queues(server.url)
        jobs.ask_for_hint("game", "first")
        with pytest.raises(Refusal, match="No worker is free"):
            jobs.ask_for_hint("game", "second")
        [job] = redis.keys("rq:job:*")
        assert 0 < redis.ttl(job) <= 5


def test_a_review_gives_way_to_people_and_does_not_pile_up(tmp_path, monkeypatch):
    monkeypatch.setattr(queues, "_MOST_REVIEWS", 1)
    with RedisServer(tmp_path) as server, Redis.from_url(server.url) as redis:
        jobs, held = queues.Queues(server.url), []
        jobs.enqueue(queues.TURNS, "play_turn", "game")

        def play_the_turn(_seconds):
            held.append(jobs.length(queues.REVIEWS))
            redis.delete(f"rq:queue:{queues.TURNS}")

        with monkeypatch.context() as waiting:
            waiting.setattr(queues, "time", SimpleNamespace(monotonic=float, sleep=play_the_turn))
            jobs.ask_for_review("game", "packed", 0, "first")
        assert (held, jobs.length(queues.REVIEWS)) == ([0], 1)
        with pytest.raises(Refusal, match="No worker is free"):
            jobs.ask_for_review("game", "packed", 0, "second")
