"""Passwords, users with few rights, and TLS."""

import re
import subprocess
from pathlib import Path

import pytest

from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import StorageUnavailable
from tests.deployment.calls import Table, bots_play_a_game, log_lines
from tests.deployment.servers import PASSWORD, SLOTS, admin, url_of
from tests.support.processes import Process, RedisServer, Server, eventually, free_port
from tests.support.redis_builds import OLDEST, ON_PATH, put_first_on_path

REDIS_PAGE = Path(__file__).parents[2] / "docs" / "redis.md"


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """Signed by itself, so it is the server's, the client's and the authority's."""
    folder = tmp_path_factory.mktemp("tls")
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out cert.pem "
        "-subj /CN=cardledger-test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "cert.pem", folder / "key.pem"


def tls_redis(folder, certificate, **settings):
    """It has a plain port too, for the test's own use."""
    cert, key = certificate
    tls = {"tls_cert_file": cert, "tls_key_file": key, "tls_ca_cert_file": cert}
    port = free_port()
    redis = RedisServer(folder, tls_port=port, requirepass=PASSWORD, **tls, **settings)
    redis.tls_port = port
    return redis


def tls_url(port, certificate, scheme="rediss", path=""):
    cert, key = certificate
    query = f"ssl_ca_certs={cert}&ssl_certfile={cert}&ssl_keyfile={key}"
    return f"{scheme}://:{PASSWORD}@127.0.0.1:{port}{path}?{query}"


def test_moves_feeds_and_bots_work_over_tls_with_a_password(tmp_path, certificate):
    with tls_redis(tmp_path / "redis", certificate) as redis:
        url = tls_url(redis.tls_port, certificate, path="/3")
        with (
            Server(tmp_path, redis_url=url, log_level="debug") as server,
            server.client() as client,
        ):
            bots_play_a_game(client)
            table = Table(client, turn_seconds=1)
            with table.feed(client) as events:
                # A worker makes this entry, so the news of it comes through Redis.
                assert next(events)[1]["by"] == "timeout"
        assert list(admin(redis).info("keyspace")) == ["db3"]
    assert PASSWORD not in server.output()


def test_a_certificate_that_is_not_trusted_is_refused(tmp_path, certificate):
    with tls_redis(tmp_path, certificate, tls_auth_clients="no") as redis:
        backend = Backend.at(f"rediss://:{PASSWORD}@127.0.0.1:{redis.tls_port}")
        with pytest.raises(StorageUnavailable, match="certificate verify failed"):
            backend.call("GET", "anything")


def test_a_cluster_is_reached_over_tls(tmp_path, certificate):
    settings = {"cluster_enabled": "yes", "cluster_port": free_port(), "tls_cluster": "yes"}
    with tls_redis(tmp_path, certificate, **settings) as redis:
        admin(redis).execute_command("CLUSTER", "ADDSLOTSRANGE", 0, SLOTS - 1)
        backend = Backend.at(tls_url(redis.tls_port, certificate))
        [client] = backend.ask_primaries(("CLIENT", "INFO"))
        assert f"laddr=127.0.0.1:{redis.tls_port}" in client.decode()
        assert type(backend.topology).__name__ == "Cluster"


def test_sentinel_and_its_primary_are_reached_over_tls(tmp_path, certificate):
    (cert, key), port = certificate, free_port()
    with tls_redis(tmp_path, certificate) as redis:
        (tmp_path / "sentinel.conf").write_text(
            f"bind 127.0.0.1\nport 0\ntls-port {port}\ntls-replication yes\n"
            f"tls-cert-file {cert}\ntls-key-file {key}\ntls-ca-cert-file {cert}\n"
            f"sentinel monitor games 127.0.0.1 {redis.tls_port} 1\n"
            f"sentinel auth-pass games {PASSWORD}\n"
        )
        command = [redis.command[0], tmp_path / "sentinel.conf", "--sentinel"]
        with Process(command, tmp_path / "sentinel.log", cwd=tmp_path) as sentinel:
            eventually(lambda: "+monitor" in sentinel.output())
            backend = Backend.at(tls_url(port, certificate, "rediss+sentinel", "/games"))
            backend.call("SET", "greeting", "hello")
        assert admin(redis).get("greeting") == "hello"


@pytest.mark.parametrize(
    ("build", "appendonly", "more_rights", "warned", "unchecked"),
    [
        (OLDEST, "no", [], ["Redis has appendonly no"], "appendfsync always"),
        (
            ON_PATH,
            "yes",
            ["-info"],
            [],
            "maxmemory-policy noeviction, appendonly yes, appendfsync always",
        ),
    ],
)
def test_a_user_who_may_not_use_config_plays_and_is_told_what_can_be_told(
    tmp_path, monkeypatch, build, appendonly, more_rights, warned, unchecked
):
    put_first_on_path(build, monkeypatch)
    with RedisServer(tmp_path / "redis", requirepass=PASSWORD, appendonly=appendonly) as redis:
        documented = re.search(r"ACL user needs no more than\s`(.+?)`", REDIS_PAGE.read_text())[1]
        rights = ["on", ">p@ss/word", *documented.split()]
        admin(redis).execute_command("ACL", "SETUSER", "cardledger", *rights, *more_rights)
        url = f"redis://cardledger:p%40ss%2Fword@127.0.0.1:{redis.port}?protocol=3"
        with Server(tmp_path, redis_url=url) as server:
            bots_play_a_game(server.client())
            assert server.client().get("/readyz").is_success
    complaints = [line["message"] for line in log_lines(server) if line["level"] != "info"]
    assert [complaint.partition(",")[0] for complaint in complaints] == warned
    assert f"Check yourself that it has {unchecked}." in server.output()


def test_a_wrong_password_is_named_and_not_shown(tmp_path, refused):
    with RedisServer(tmp_path, requirepass="another") as redis:
        line = refused(redis_url=url_of(redis))
    assert "CARDLEDGER_REDIS_URL" in line
    assert "password" in line
    assert PASSWORD not in line
