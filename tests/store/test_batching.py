"""Callers who share a round trip each get their own replies, and their own errors."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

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
