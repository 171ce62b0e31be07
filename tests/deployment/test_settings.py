"""What is checked at start."""

import re
import socket
from dataclasses import fields
from pathlib import Path

import pytest

from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import StorageUnavailable
from cardledger.settings import BadSetting, Settings, variable
from tests.deployment.calls import log_lines
from tests.support.processes import Cardledger, RedisServer, Server, free_port

DOCS = Path(__file__).parents[2] / "docs"
NAMES = [setting.name for setting in fields(Settings)]
SECRET = "hunter2"


def complaint(**settings):
    with pytest.raises(BadSetting) as raised:
        Settings.read({variable(name): value for name, value in settings.items()})
    return raised.value.message


def test_the_manual_lists_every_setting_once_and_no_other():
    pages = "".join((DOCS / page).read_text() for page in ("operations.md", "api.md"))
    listed = re.findall(r"\| `(CARDLEDGER_\w+)` \|", pages)
    assert sorted(listed) == sorted(map(variable, NAMES))


@pytest.mark.parametrize("name", NAMES)
def test_a_bad_value_gets_one_line_that_names_the_setting_and_not_the_value(name):
    line = complaint(**{name: f"~{SECRET} \n{SECRET}"})
    assert re.fullmatch(f"{variable(name)} must be .+", line)
    assert SECRET not in line


@pytest.mark.parametrize(
    "url",
    [
        f"http://:{SECRET}@127.0.0.1",
        f"redis://:{SECRET}/@127.0.0.1",
        f"redis://:{SECRET}@127.0.0.1:99999",
        f"redis://:{SECRET}@127.0.0.1:1,127.0.0.1:port",
        f"redis://:{SECRET}@127.0.0.1/games",
        f"redis://127.0.0.1?pasword={SECRET}",
        f"redis://{SECRET}#@127.0.0.1",
        f"rediss://:{SECRET}@127.0.0.1?ssl_cert_reqs=perhaps",
        f"redis+sentinel://:{SECRET}@127.0.0.1",
        f"redis+sentinel://:{SECRET}@/games",
        f"redis://127.0.0.1?credential_provider={SECRET}",
        "redis://127.0.0.1?retry=3",
        "redis://127.0.0.1?socket_timeout=-1",
        "redis://",
        "unix://",
    ],
)
def test_a_redis_url_that_cannot_work_is_refused_without_being_shown(url):
    line = complaint(redis_url=url)
    assert line.startswith("CARDLEDGER_REDIS_URL must be a Redis URL")
    assert SECRET not in line


@pytest.mark.parametrize(
    ("name", "value"),
    [("port", "65536"), ("web_workers", "0"), ("idle_days", "nan"), ("api_keys", ",")],
)
def test_a_value_out_of_range_is_refused(name, value):
    assert complaint(**{name: value}).startswith(variable(name))


def test_a_webhook_needs_both_its_address_and_its_secret():
    assert "Set both" in complaint(webhook_url="http://127.0.0.1/hook")


def test_serve_will_not_listen_on_a_network_without_a_key(refused):
    assert "CARDLEDGER_API_KEYS" in refused(host="0.0.0.0")


def test_a_private_redis_has_no_replicas_to_wait_for(refused):
    assert "CARDLEDGER_MIN_REPLICAS" in refused(min_replicas=1)


def test_a_port_that_is_taken_is_named(refused):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: Address already in use" in refused(port=port)


def test_a_worker_needs_a_redis(tmp_path, refused):
    assert "--redis-url" in refused(Cardledger(tmp_path, "worker"))


def test_a_redis_that_stays_down_is_named(tmp_path, refused):
    line = refused(redis_url=f"unix://:{SECRET}@{tmp_path}/nothing.sock")
    assert "CARDLEDGER_REDIS_URL can't be used" in line
    assert SECRET not in line


def test_the_number_of_tags_may_not_be_lowered(tmp_path, refused):
    with RedisServer(tmp_path) as redis:
        Backend.at(redis.url).call("SET", keys.TAG_COUNT, 32)
        assert "CARDLEDGER_TAGS must be at least 32" in refused(redis_url=redis.url)


@pytest.mark.parametrize("setting", ["redis_url", "queue_url"])
def test_a_replica_is_refused_as_read_only(tmp_path, refused, setting):
    with RedisServer(tmp_path / "primary") as primary, RedisServer(tmp_path / "replica") as replica:
        # As after an earlier start, so that this one has no need to write.
        Backend.at(replica.url).call("SET", keys.TAG_COUNT, keys.DEFAULT_TAGS)
        Backend.at(replica.url).call("REPLICAOF", "127.0.0.1", free_port())
        line = refused(**{"redis_url": primary.url, setting: replica.url})
    assert variable(setting) in line
    assert "read only replica" in line


def test_only_a_cluster_has_several_servers_in_its_url(tmp_path):
    with RedisServer(tmp_path) as redis, pytest.raises(StorageUnavailable, match="several servers"):
        Backend.at(f"{redis.url},127.0.0.1:{redis.port}").call("GET", "anything")


def test_warnings_are_logged_at_start_and_the_server_runs(tmp_path):
    with RedisServer(tmp_path / "redis", maxmemory_policy="allkeys-lru") as redis:
        settings = {"redis_url": redis.url, "bot_workers": 0, "api_keys": SECRET, "prot": 1}
        with Server(tmp_path, **settings) as server:
            warnings = [line["message"] for line in log_lines(server) if line["level"] == "warning"]
    for topic in ("CARDLEDGER_PROT", "API key", "evict", "appendonly"):
        assert any(topic in warning for warning in warnings)
    assert SECRET not in server.output()
