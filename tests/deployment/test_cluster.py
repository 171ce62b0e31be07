"""Three primaries with replicas, behind two API instances."""

import signal
import time
from collections import Counter
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from redis.crc import key_slot

from cardledger.domain.ledger.verify import verify
from cardledger.service.application import archive
from cardledger.service.store import keys, staging
from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.store import Store
from tests.audit.records import servers_record
from tests.deployment import servers
from tests.deployment.calls import Table, metric
from tests.deployment.servers import admin, await_whole, is_primary, url_of
from tests.support import promises
from tests.support.club import BOT, Club
from tests.support.moving_name import MovingName
from tests.support.processes import RedisServer, Server, eventually
from tests.support.races import at_once
from tests.support.retrying import bearer
from tests.support.signing import opened, signer_of

pytestmark = pytest.mark.xdist_group("cluster")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        nodes = stack.enter_context(servers.cluster(folder))
        queues = stack.enter_context(RedisServer(folder / "queues"))
        shared = {"redis_url": url_of(nodes[0]), "queue_url": queues.url, "min_replicas": 1}
        instances = [stack.enter_context(Server(folder / name, **shared)) for name in "ab"]
        yield SimpleNamespace(nodes=nodes, queues=queues, instances=instances)


def slot_of(game_id):
    return key_slot(keys.own("log", game_id).encode())


def holder_of(game_id, nodes):
    for first, last, (_, port, *_), *_ in admin(nodes[0]).execute_command("CLUSTER", "SLOTS"):
        if first <= slot_of(game_id) <= last:
            return next(node for node in nodes if node.port == port)
    raise LookupError(game_id)


def test_play_goes_on_while_slots_move_and_a_primary_is_killed(site):
    nodes = site.nodes
    with Club([instance.url for instance in site.instances]) as club:
        assert not club.await_progress(30)

        for game in club.listed(status="playing")[:3]:
            source = holder_of(game["id"], nodes)
            target = next(node for node in nodes if node is not source and is_primary(node))
            servers.move_slot(slot_of(game["id"]), source, target, lambda: time.sleep(0.5))
            await_whole(nodes)
        assert not club.await_progress(promises.RESUME_SECONDS)

        victim = holder_of(club.listed(status="playing")[0]["id"], nodes)
        victim.stop(signal.SIGKILL)
        eventually(lambda: sum(map(is_primary, nodes)) == 3, what="the failover")
        # The new primary acknowledges nothing until it has a replica of its own.
        victim.start()
        await_whole(nodes)
        assert not is_primary(victim)
        assert not club.await_progress(promises.RESUME_SECONDS)

        club.finish()
        assert list(promises.broken_by(club)) == []
    assert 503 in {attempt.status for attempt in club.client.attempts}
    assert None not in {attempt.status for attempt in club.client.attempts}


def test_a_listing_merges_the_games_of_every_primary(site):
    first, second = (instance.client() for instance in site.instances)
    seats = [{"kind": "human", "player_id": "ada"}, {"kind": "open"}]
    created = [Table(first, seats).id for _ in range(60)]
    assert len({holder_of(game_id, site.nodes) for game_id in created}) == 3
    listed = second.get("/v1/games", params={"player_id": "ada", "limit": 100}).json()["games"]
    assert sorted(game["id"] for game in listed) == sorted(created)
    assert second.delete("/v1/players/ada").status_code == 204
    assert first.get("/v1/games", params={"player_id": "ada"}).json()["games"] == []


def test_a_player_token_reaches_every_primary_until_it_is_revoked(site):
    first, second = (instance.client() for instance in site.instances)

    def token(**body):
        issued = first.post("/v1/player-tokens", json={"player_id": "cy", **body})
        return bearer(issued.raise_for_status().json()["token"])

    def statuses(headers):
        return {second.get(table.path, headers=headers).status_code for table in tables}

    seats = [{"kind": "human", "player_id": "cy"}, {"kind": "open"}]
    tables, old = [Table(first, seats) for _ in range(12)], token()
    first.post(f"{tables[0].path}/abort", json={}).raise_for_status()
    assert statuses(old) == {200}
    new = token(revoke=True)
    assert (statuses(old), statuses(new)) == ({401}, {200})
    assert len(second.get("/v1/me/games", headers=new).json()["games"]) == 12


def test_both_instances_sign_with_one_key(site):
    first, second = (instance.client() for instance in site.instances)
    table, keys = Table(first), second.get("/v1/keys").json()
    assert opened(first.get(f"{table.path}/receipt").json()["receipt"], keys)[1]["id"] == table.id
    first.post(f"{table.path}/abort", json={}).raise_for_status()
    [seal] = {it.get(f"{table.path}/record").json()["seal"] for it in (first, second)}
    assert [signer_of(seal, keys)] == [key["kid"] for key in keys["keys"]]


def test_one_commit_spans_a_game_and_its_rematch(site):
    first, second = (instance.client() for instance in site.instances)
    table = Table(first)
    first.post(f"{table.path}/abort", json={}).raise_for_status()
    asked = first.post(f"{table.path}/rematch", json={}, headers=bearer(table.tokens[0]))
    path, token = f"/v1/games/{asked.raise_for_status().json()['id']}", asked.json()["token"]
    second.post(f"{table.path}/seats/0/token", json={"revoke": True}).raise_for_status()
    assert first.get(path, headers=bearer(token)).status_code == 401
    assert second.delete(path).status_code == 204
    assert table.view(first)["rematch_id"] is None


def test_an_invite_that_one_instance_replaces_is_dead_on_the_other(site):
    first, second = (instance.client() for instance in site.instances)
    for _ in range(6):
        table = Table(first, [{"kind": "human"}, {"kind": "open"}])
        old = first.get(f"{table.path}/links").json()["invite_code"]
        new = second.post(f"{table.path}/invite", json={}).json()["invite_code"]
        joins = [{"invite_code": code, "name": "Bo"} for code in (old, new)]
        assert [first.post("/v1/join", json=it).status_code for it in joins] == [404, 200]
        assert second.delete(table.path).status_code == 204
        assert first.get(f"/v1/invites/{new}").status_code == 404


def test_tickets_that_race_through_both_instances_get_a_seat_each_or_none(site):
    clients = [instance.client() for instance in site.instances]

    def ask(number):
        wish = {"game": "go_fish", "player_id": f"racer-{number}", "pool": f"race-{number % 3}"}
        asked = clients[number % 2].post("/v1/matchmaking", json=wish | {"bots_after_seconds": 1})
        path = f"/v1/matchmaking/{asked.raise_for_status().json()['ticket_id']}"
        other = clients[1 - number % 2]
        ended = other.get(path, params={"wait": 30}) if number % 4 else other.delete(path)
        return wish["player_id"], ended.raise_for_status().json()

    for player_id, ticket in at_once(ask, range(24)):
        games = clients[0].get("/v1/games", params={"player_id": player_id}).json()["games"]
        if ticket["status"] == "cancelled":
            assert games == []
        else:
            assert [game["id"] for game in games] == [ticket["game_id"]]
            assert games[0]["seats"][ticket["seat"]]["player_id"] == player_id
            clients[0].post(f"/v1/games/{ticket['game_id']}/abort", json={})
    assert clients[0].delete("/v1/players/racer-1").status_code == 204


def test_a_record_is_imported_in_batches(site, monkeypatch):
    monkeypatch.setattr(staging, "BATCH_ENTRIES", 2)
    store, record = Store(Backend.at(url_of(site.nodes[0])), min_replicas=1), servers_record()
    store.set_clock()
    assert archive.restore(store, record, verify(record).match, longest_name=64)
    assert site.instances[0].client().get(f"/v1/games/{record['id']}/record").json() == record


def test_a_feed_and_a_hint_cross_from_one_instance_to_another(site):
    first, second = (instance.client() for instance in site.instances)
    table = Table(first)
    with table.feed(second) as events:
        entry = table.move(first)
        name, heard = next(events)
    assert (name, heard["hash"]) == ("entry", entry["hash"])
    headers = table.next_move(first)["headers"]
    assert second.get(f"{table.path}/hint", headers=headers).json()["move"]["type"] == "ask"
    assert metric(first, "redis_up") == 1
    assert first.delete(table.path).status_code == 204


def test_a_primary_with_no_memory_left_holds_up_only_its_own_games(site):
    client = site.instances[0].client()
    tables = [Table(client, [BOT, BOT], bot_delay_ms=1500) for _ in range(90)]
    [(full, _)] = Counter(holder_of(table.id, site.nodes) for table in tables).most_common(1)
    admin(full).config_set("maxmemory", 1)
    try:
        # By then, more work is overdue there than a sweeper looks at.
        eventually(lambda: metric(client, "oldest_due_seconds", kind="turn") > 2)
        elsewhere = next(t for t in tables if holder_of(t.id, site.nodes) is not full)
        version = elsewhere.view(client)["version"]
        eventually(lambda: elsewhere.view(client)["version"] > version, promises.RESUME_SECONDS)
    finally:
        admin(full).config_set("maxmemory", 0)
        for table in tables:
            client.delete(table.path).raise_for_status()


def test_a_process_can_start_while_the_first_node_in_its_url_is_down(site, tmp_path):
    never_started = RedisServer(tmp_path)
    backend = Backend.at(url_of(never_started, site.nodes[1]))
    assert backend.ask_primaries(("PING",)) == [b"PONG"] * 3


def answers(backend):
    with suppress(StorageUnavailable):
        return backend.ask_primaries(("PING",))


@pytest.mark.parametrize("survivor", [0, 1])
def test_a_cluster_whose_addresses_all_change_is_found_by_any_name_in_the_url(tmp_path, survivor):
    with servers.lone_node(tmp_path) as node, MovingName(node) as one, MovingName(node) as other:
        servers.take_every_slot(node)
        backend = Backend.at(f"{one.url},127.0.0.1:{other.port}")
        assert answers(backend)
        moved = servers.lone_node(tmp_path)
        node.stop()
        with moved:
            [one, other][survivor].move_to(moved)
            eventually(lambda: answers(backend), 5, "the cluster at its new address")


def test_the_known_nodes_are_asked_when_the_one_in_the_url_is_gone(site):
    with MovingName(site.nodes[0]) as name:
        backend = Backend.at(url_of(name))
        assert answers(backend)
    slot = key_slot(b"spare")
    owner = backend.topology.pool_for("spare").connection_kwargs["port"]
    source = next(node for node in site.nodes if node.port == owner)
    target = next(node for node in site.nodes if node is not source and is_primary(node))
    servers.move_slot(slot, source, target, lambda: None)
    await_whole(site.nodes)
    assert backend.call("GET", "spare") is None


def test_a_cluster_is_recognised_without_info_and_whatever_protocol_its_url_names(tmp_path):
    with servers.lone_node(tmp_path) as node:
        servers.take_every_slot(node)
        admin(node, None).execute_command("ACL", "SETUSER", "default", "-info")
        backend = Backend.at(f"{node.url}?protocol=3")
        assert backend.ask_primaries(("CONFIG", "GET", "save")) == [[b"save", b""]]
        assert type(backend.topology).__name__ == "Cluster"


@pytest.mark.parametrize("queues_too", [False, True])
def test_the_queues_may_not_be_on_the_cluster(site, tmp_path, refused, queues_too):
    url = url_of(site.nodes[0])
    assert "--queue-url" in refused(redis_url=url, queue_url=url if queues_too else "")
