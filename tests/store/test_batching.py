"""Callers who share a round trip each get their own replies, and their own errors."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from cardledger.service.store import batching
from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import StorageUnavailable
from tests.support.processes import RedisServer


def test_each_of_many_callers_gets_its_own_outcome_in_fewer_trips(tmp_path):
    with RedisServer(tmp_path) as server, ThreadPoolExecutor(32) as pool:
        backend = Backend.at(server.url)

        def call(number):
            key = f"key {number}"
            if number % 7:
                assert backend.send(key, [("SET", key, number), ("INCR", key)])[1] == number + 1
            else:
                with pytest.raises(StorageUnavailable, match="not an integer"):
                    backend.send(key, [("SET", key, "text"), ("INCR", key)])

        list(pool.map(call, range(2000)))
        assert Redis.from_url(server.url).info("stats")["total_reads_processed"] < 2000


def test_callers_all_hear_of_a_lost_server_and_all_get_on_once_it_is_back(tmp_path):
    with RedisServer(tmp_path) as server, ThreadPoolExecutor(32) as pool:
        backend = Backend.at(server.url)

        def outcomes():
            calls = [pool.submit(backend.call, "INCR", "count") for _ in range(200)]
            return [type(call.exception()) if call.exception() else call.result() for call in calls]

        assert sorted(outcomes()) == list(range(1, 201))
        server.stop()
        assert set(outcomes()) == {StorageUnavailable}
        server.start()
        assert sorted(outcomes()) == list(range(1, 201))


@pytest.fixture
def kept(real_redis, monkeypatch):
    """A backend whose connection's time is never up, and the id of the one that it uses."""
    monkeypatch.setattr(batching, "_KEEP_SECONDS", 3600)
    backend = Backend.at(real_redis[0])
    return backend, lambda: backend.send("key", [("CLIENT", "ID")])[0]


def test_a_kept_connection_that_redis_has_closed_is_replaced_unnoticed(real_redis, kept):
    _, client_id = kept
    first = client_id()
    assert real_redis[1].client_kill_filter(_id=first) == 1
    assert client_id() != first


def test_a_forked_process_does_not_use_its_parents_connection(kept):
    _, client_id = kept
    parents = client_id()
    if (child := os.fork()) == 0:
        try:
            os._exit(int(client_id() == parents))
        finally:
            os._exit(2)
    assert (os.waitpid(child, 0)[1], client_id()) == (0, parents)


@pytest.mark.parametrize(("seconds", "check_outs"), [(3600, 1), (0, 3)])
def test_the_pool_is_asked_again_only_when_the_time_is_up(kept, monkeypatch, seconds, check_outs):
    backend, client_id = kept
    monkeypatch.setattr(batching, "_KEEP_SECONDS", seconds)
    pool, asked = backend.topology.pool_for("key"), []
    real = pool.get_connection
    monkeypatch.setattr(pool, "get_connection", lambda: asked.append(1) or real())
    assert (len({client_id() for _ in range(3)}), len(asked)) == (1, check_outs)
