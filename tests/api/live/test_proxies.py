"""A server with no API key must not make the operator of whoever reaches its proxy."""

import socket
from contextlib import contextmanager
from urllib.parse import urljoin, urlsplit

import httpx
import pytest

from tests.support.nginx import Nginx
from tests.support.processes import Server

pytestmark = pytest.mark.xdist_group("proxies")

LOCATIONS = """
    location /bare/ {{ proxy_pass {url}/; }}
    location /usual/ {{
        proxy_pass {url}/;
        proxy_http_version 1.1;
        proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
    }}
"""


@contextmanager
def through_nginx(folder, server):
    with (
        Nginx(folder, LOCATIONS.format(url=server.url.rstrip("/"))) as nginx,
        httpx.Client(base_url=nginx.url, headers={"Host": "cards.test"}, trust_env=False) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def keyless(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("keyless"), bot_workers=0) as server:
        yield server


@pytest.fixture(scope="module")
def visitor(tmp_path_factory, keyless):
    with through_nginx(tmp_path_factory.mktemp("proxy"), keyless) as client:
        yield client


@pytest.mark.parametrize("route", ["bare", "usual"])
def test_without_a_key_nginx_is_refused_and_told_what_to_set(visitor, keyless, route):
    new_game = {"game": "go_fish", "seats": [{"kind": "human"}] * 2}
    for reply in (
        visitor.get(f"/{route}/v1/games"),
        visitor.post(f"/{route}/v1/games", json=new_game),
    ):
        assert (reply.status_code, reply.json()["code"]) == (403, "forbidden")
        assert "Set CARDLEDGER_API_KEYS" in reply.json()["detail"]
        assert "CARDLEDGER_PROXY_SIGNS_IN=on" in reply.json()["detail"]
    with keyless.client() as direct:
        assert direct.get("/v1/games").json()["games"] == []


def test_health_checks_pass_through_a_proxy(visitor):
    assert [visitor.get(f"/bare/{path}").status_code for path in ("healthz", "readyz")] == [200] * 2


@pytest.mark.parametrize(
    ("version", "header", "status"),
    [
        ("1.0", "Accept: */*", 200),
        ("1.0", "Connection: Keep-Alive", 200),
        ("1.1", "Connection: close", 200),
        ("1.0", "Connection: TE, Close", 403),
    ],
    ids=["ab", "ab -k", "urllib", "a proxy"],
)
def test_direct_clients_are_not_taken_for_a_proxy(keyless, version, header, status):
    request = f"GET /v1/games HTTP/{version}\r\nHost: localhost\r\n{header}\r\n\r\n"
    with socket.create_connection(("127.0.0.1", urlsplit(keyless.url).port), 30) as connection:
        connection.sendall(request.encode())
        assert int(connection.recv(1000).split()[1]) == status


def test_a_proxy_that_signs_people_in_can_be_let_through(tmp_path):
    with (
        Server(tmp_path, bot_workers=0, proxy_signs_in="on") as server,
        through_nginx(tmp_path, server) as operator,
    ):
        assert operator.get("/bare/v1/games").status_code == 200
        assert operator.get("/usual/v1/games").status_code == 200
        location = operator.get("/bare/docs/").headers["Location"]
        assert urljoin("/bare/docs/", location) == "/bare/docs"
