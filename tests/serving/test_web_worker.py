"""What we add to gunicorn's worker: limits on slow clients, keep-alive and draining."""

import json
import signal
import socket
import sys
from http.client import HTTPResponse
from urllib.parse import urlsplit

import pytest

from tests.support.processes import Server, eventually

pytestmark = pytest.mark.xdist_group("web worker")

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
POST = b"POST /v1/games HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
BODY = b'{"game": "go_fish", "seats": [{"kind": "human"}, {"kind": "human"}]}'
# Every child of the server loads it, and only the web process has the limit to shorten.
IMPATIENT = """
import sys
if "web" in sys.orig_argv:
    from gevent import monkey
    monkey.patch_all()
    from cardledger.serving import web_worker
    web_worker.REQUEST_SECONDS = 0.5
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    (folder / "sitecustomize.py").write_text(IMPATIENT)
    running = Server(folder, bot_workers=0, keep_alive_seconds=1)
    running.environment["PYTHONPATH"] = ":".join([str(folder), *filter(None, sys.path)])
    with running:
        yield running
    assert "Traceback" not in running.output()


def connect(server):
    return socket.create_connection(("127.0.0.1", urlsplit(server.url).port), timeout=20)


def reply_on(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.getheader("Connection"), json.loads(response.read())


def test_an_idle_connection_is_kept_for_as_long_as_the_setting_says(server):
    with connect(server) as connection:
        connection.sendall(HEALTH)
        assert reply_on(connection)[:2] == (200, "keep-alive")
        # The default would outlast the socket's own time-out.
        assert connection.recv(1) == b""


@pytest.mark.parametrize(
    "start", [POST, POST + b"Content-Length: 9\r\n\r\n{"], ids=["head", "body"]
)
def test_a_request_that_never_ends_is_dropped(server, start):
    with connect(server) as connection:
        connection.sendall(start)
        assert connection.recv(1) == b""


def test_a_body_that_breaks_off_is_not_taken_for_a_shorter_one(server):
    with connect(server) as connection:
        connection.sendall(POST + b"Content-Length: 999\r\n\r\n" + BODY)
        connection.shutdown(socket.SHUT_WR)
        assert reply_on(connection)[2]["code"] == "bad_request"


@pytest.mark.parametrize(
    ("start", "code"),
    [
        (POST + b"Content-Length: 9999999999\r\n\r\n", "body_too_large"),
        (POST + b"Transfer-Encoding: chunked\r\n\r\nfffff\r\n" + b" " * 70_000, "body_too_large"),
        (POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", "bad_request"),
        (POST + b"Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n", "bad_request"),
        (POST + b"X: " + b"x" * 33_000 + b"\r\n\r\n", "bad_request"),
        (POST + b"X: x\r\n" * 20_000, "bad_request"),
        (b"GET /" + b"x" * 100_000, "bad_request"),
        (b"\x16\x03\x01 hello\r\n\r\n", "bad_request"),
        (b"GET /v1/invites/SECRET HTTP/9\r\n\r\n", "bad_request"),
    ],
    ids=[
        "declared",
        "chunked",
        "bad chunk",
        "both",
        "long header",
        "many headers",
        "long line",
        "tls",
        "version",
    ],
)
def test_what_cannot_be_read_to_its_end_is_refused_and_closed(server, start, code):
    with connect(server) as connection:
        connection.sendall(start)
        _, kept, problem = reply_on(connection)
        assert (problem["code"], kept, connection.recv(1)) == (code, "close", b"")
    assert "SECRET" not in server.output()


@pytest.mark.parametrize(
    ("query", "headers"),
    [(b"?_=" + b"x" * 30_000, b""), (b"", b"X-Note: x\r\n" * 250)],
    ids=["line", "many"],
)
def test_a_head_of_up_to_32_kib_is_answered_time_after_time(server, query, headers):
    with connect(server) as connection:
        for _ in range(3):
            connection.sendall(
                b"GET /healthz%b HTTP/1.1\r\nHost: localhost\r\n%b\r\n" % (query, headers)
            )
            assert reply_on(connection)[0] == 200


def test_a_header_cannot_move_the_app_to_another_path(server):
    with connect(server) as connection:
        connection.sendall(HEALTH.replace(b"Host", b"SCRIPT_NAME: /elsewhere\r\nHost"))
        assert reply_on(connection)[0] == 200


def test_a_drain_answers_a_client_that_had_connected_but_not_yet_asked(tmp_path):
    with Server(tmp_path, bot_workers=0) as server, connect(server) as new, connect(server) as idle:
        idle.sendall(HEALTH)
        reply_on(idle)
        server.process.send_signal(signal.SIGTERM)
        assert idle.recv(1) == b""
        new.sendall(HEALTH)
        assert reply_on(new)[:2] == (200, "close")


def test_a_drain_closes_idle_connections_and_lets_a_request_under_way_finish(tmp_path):
    with (
        Server(tmp_path, bot_workers=0) as server,
        connect(server) as idle,
        connect(server) as busy,
    ):
        idle.sendall(HEALTH)
        reply_on(idle)
        busy.sendall(POST + b"Expect: 100-continue\r\nContent-Length: %d\r\n\r\n" % len(BODY))
        assert busy.recv(100).startswith(b"HTTP/1.1 100")
        server.process.send_signal(signal.SIGTERM)
        assert idle.recv(1) == b""
        busy.sendall(BODY)
        assert reply_on(busy)[:2] == (201, "close")
        busy.close()
        eventually(lambda: server.process.poll() is not None)
    assert "Traceback" not in server.output()
