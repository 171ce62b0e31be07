"""A primary and a replica under Sentinel."""

import signal
import time
from types import SimpleNamespace

import pytest

from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import StorageUnavailable
from tests.deployment import servers
from tests.deployment.calls import Table, bots_play_a_game, keyed, refusal
from tests.deployment.servers import admin, await_replica, is_primary, paused
from tests.support import promises
from tests.support.club import Club
from tests.support.processes import RedisServer, Server, eventually


@pytest.fixture
def site(tmp_path):
    with (
        servers.replicated(tmp_path) as (primary, replica),
        servers.Sentinel(tmp_path / "sentinel", primary) as sentinel,
    ):
        # The first Sentinel in the URL is down.
        url = servers.sentinel_url(RedisServer(tmp_path), sentinel)
        yield SimpleNamespace(primary=primary, replica=replica, sentinel=sentinel, url=url)


def port_reached(backend):
    return int(backend.call("CONFIG", "GET", "port")[1])


def test_with_min_replicas_no_acknowledged_move_is_lost_in_a_failover(site, tmp_path):
    with Server(tmp_path, redis_url=site.url, min_replicas=1) as server, Club([server.url]) as club:
        assert not club.await_progress(30)
        site.primary.stop(signal.SIGKILL)
        eventually(lambda: is_primary(site.replica), what="the failover")
        site.primary.start()
        admin(site.primary).replicaof("127.0.0.1", site.replica.port)
        await_replica(site.replica)
        assert not club.await_progress(promises.RESUME_SECONDS)
        club.finish()
        assert list(promises.broken_by(club)) == []
    assert 503 in {attempt.status for attempt in club.client.attempts}


def test_after_a_lossy_failover_nothing_goes_on_from_what_was_lost(site, tmp_path):
    with Server(tmp_path, redis_url=site.url) as server, server.client() as client:
        watched, played_on, read = tables = [Table(client) for _ in range(3)]
        await_replica(site.primary)
        kept = {table: table.view(client) for table in tables}

        with watched.feed(client) as events:
            # The replica keeps what it has, and can get no more.
            admin(site.replica).config_set("masterauth", "wrong")
            admin(site.primary).client_kill_filter(_type="replica")
            for table in tables:
                lost = table.move(client)
            unborn = Table(client)
            after_the_loss = played_on.next_move(client)
            after_the_loss["json"]["expected_version"] = lost["seq"]
            assert [next(events)[0], next(events)[0]] == ["entry", "view"]

            site.primary.stop(signal.SIGKILL)
            eventually(lambda: client.get("/readyz").is_success, what="the failover")

            heard = (event for event in events if event[0])
            assert next(heard) == ("reset", {})
            assert next(heard)[1]["hash"] == kept[watched]["head"]
            assert next(heard) == ("view", kept[watched])

        assert refusal(client.post(**after_the_loss)) == (409, "version_conflict")
        assert read.view(client) == kept[read]
        assert refusal(client.get(unborn.path)) == (404, "not_found")
        assert played_on.move(client)["seq"] == lost["seq"]
        bots_play_a_game(client)


def test_a_process_leaves_a_primary_that_is_replaced_while_still_running(site):
    backend = Backend.at(f"{site.url}&protocol=3")
    assert port_reached(backend) == site.primary.port
    # Otherwise Sentinel would close the connection, once it got round to the old primary.
    admin(site.primary).execute_command("ACL", "SETUSER", "default", "-client")
    site.sentinel.fail_over()
    eventually(lambda: port_reached(backend) == site.replica.port, 15, "the new primary")


def test_silent_sentinels_hold_up_no_command(site):
    # Each takes half a second to time out, so a wait for them all could not be mistaken for load.
    backend = Backend.at(servers.sentinel_url(*[site.sentinel] * 30))
    assert backend.call("INCR", "count") == 1
    with paused(site.sentinel):
        # Sentinel is asked after a second, and for each new connection.
        time.sleep(1.1)
        began = time.monotonic()
        assert backend.call("INCR", "count") == 2
        admin(site.primary).client_kill_filter(_type="normal")
        assert backend.call("INCR", "count") == 3
        assert time.monotonic() - began < 7


def test_the_last_named_primary_is_used_until_a_sentinel_names_another(site):
    backend = Backend.at(site.url)
    assert port_reached(backend) == site.primary.port
    site.sentinel.stop()
    admin(site.primary).client_kill_filter(_type="normal")
    assert port_reached(backend) == site.primary.port
    # Otherwise Sentinel would close the connection, once it got round to the old primary.
    admin(site.primary).execute_command("ACL", "SETUSER", "default", "-client")
    site.sentinel.start()
    site.sentinel.fail_over()
    eventually(lambda: port_reached(backend) == site.replica.port, 15, "the new primary")


def test_a_primary_that_sentinel_takes_for_dead_gets_no_new_connection(tmp_path):
    with (
        servers.replicated(tmp_path) as (primary, replica),
        servers.Sentinel(tmp_path / "sentinel", primary) as sentinel,
    ):
        backend = Backend.at(servers.sentinel_url(sentinel))
        backend.call("GET", "anything")
        # Sentinel can no longer reach the primary, and has nothing to promote.
        replica.stop()
        watcher = admin(sentinel, servers.SENTINEL_PASSWORD)
        watcher.sentinel_set(servers.PRIMARY_NAME, "auth-pass", "wrong")

        def is_refused():
            admin(primary).client_kill_filter(_type="normal")
            try:
                backend.call("GET", "anything")
            except StorageUnavailable as error:
                return "No master found" in str(error)

        eventually(is_refused, 15, "a refusal")


def test_an_error_from_sentinel_holds_no_password(site):
    for url in (site.url.replace("/games", "/other"), site.url + "-but-wrong"):
        with pytest.raises(StorageUnavailable) as raised:
            Backend.at(url).call("GET", "anything")
        assert servers.PASSWORD not in str(raised.value)
        assert servers.SENTINEL_PASSWORD not in str(raised.value)


def test_with_min_replicas_neither_a_move_nor_its_repeat_is_acknowledged_early(tmp_path):
    with (
        servers.replicated(tmp_path) as (primary, replica),
        Server(
            tmp_path, redis_url=servers.url_of(primary), min_replicas=1, bot_workers=0
        ) as server,
        server.client() as client,
    ):
        table = Table(client)
        move = keyed(table.next_move(client), "once")
        with paused(replica):
            assert refusal(client.post(**move)) == (503, "storage_unavailable")
            # The primary has it, so the next request is a repeat.
            assert table.view(client)["version"] == 2
            assert refusal(client.post(**move)) == (503, "storage_unavailable")
        repeat = client.post(**move)
        assert (repeat.status_code, repeat.headers["Idempotent-Replayed"]) == (200, "true")
        assert repeat.json()["view"]["version"] == 2
        [log] = admin(replica).keys("*:log:*")
        assert admin(replica).xlen(log) == 2
