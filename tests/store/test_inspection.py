"""What we find out about a Redis, and what we advise."""

import re

import pytest
from redis import Redis

from cardledger.service.store.backend import Backend
from cardledger.service.store.inspection import (
    check_writable,
    durability_warnings,
    outdated_version,
    unchecked_settings,
)
from tests.support.processes import RedisServer, eventually, free_port

DURABLE = {"appendonly": "yes", "appendfsync": "always"}


def without(server, *commands):
    for command in commands:
        server.command += ["--rename-command", command, f"HIDDEN-{command}"]
    return server


def risks(backend):
    return [re.match("Redis has (.+?),", warning)[1] for warning in durability_warnings(backend)]


def test_every_supported_server_is_accepted_and_left_unchanged(here, redis):
    backend = here.store.backend
    assert outdated_version(backend) is None
    check_writable(backend)
    assert redis.keys() == []


@pytest.mark.parametrize(
    ("hidden", "version"), [(["INFO"], None), (["INFO", "BLMOVE"], "it has no BLMOVE")]
)
def test_a_server_that_hides_its_version_is_judged_by_its_commands(tmp_path, hidden, version):
    with without(RedisServer(tmp_path), *hidden) as server:
        assert outdated_version(Backend.at(server.url)) == version


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (DURABLE, []),
        ({**DURABLE, "maxmemory_policy": "allkeys-lru"}, ["maxmemory-policy allkeys-lru"]),
        ({"appendonly": "yes"}, ["appendfsync everysec"]),
        ({}, ["appendonly no", "appendfsync everysec"]),
    ],
)
def test_each_setting_that_can_lose_a_game_gets_a_warning(tmp_path, settings, expected):
    with RedisServer(tmp_path, **settings) as server:
        backend = Backend.at(server.url)
        assert (risks(backend), unchecked_settings(backend)) == (expected, [])


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        (DURABLE, []),
        ({"maxmemory_policy": "allkeys-lru"}, ["maxmemory-policy allkeys-lru", "appendonly no"]),
    ],
)
def test_without_config_all_but_appendfsync_is_read_from_info(tmp_path, settings, expected):
    with without(RedisServer(tmp_path, **settings), "CONFIG") as server:
        backend = Backend.at(server.url)
        assert (risks(backend), unchecked_settings(backend)) == (expected, ["appendfsync always"])


def test_a_replica_that_takes_writes_gets_a_warning(tmp_path):
    with RedisServer(tmp_path, replica_read_only="no", **DURABLE) as server:
        backend = Backend.at(server.url)
        backend.call("REPLICAOF", "127.0.0.1", free_port())
        [warning] = durability_warnings(backend)
    assert "is a replica" in warning


def test_following_the_advice_on_appendonly_keeps_the_games(tmp_path):
    with RedisServer(tmp_path) as server, Redis.from_url(server.url, protocol=2) as redis:
        redis.set("game", "kept")
        redis.save()
        advice = durability_warnings(Backend.at(server.url))[0]
        change, look = re.findall("`(.+?)`", advice)
        awaited = set(re.findall(r"(\w+):(\w+)", advice))
        redis.execute_command(*change.split())

        def shown():
            return {(k, str(v)) for k, v in redis.info(look.removeprefix("INFO ")).items()}

        eventually(lambda: awaited <= shown())
        server.process.kill()
    with RedisServer(tmp_path, appendonly="yes") as server:
        assert Backend.at(server.url).call("GET", "game") == b"kept"


def test_a_full_redis_counts_as_writable_so_that_games_can_be_deleted(tmp_path):
    with RedisServer(tmp_path, maxmemory=1) as server:
        assert check_writable(Backend.at(server.url)) is None
