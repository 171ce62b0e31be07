"""Webhooks go on while one of a cluster's primaries can't serve them."""

from contextlib import ExitStack, contextmanager

import pytest
from redis.crc import key_slot

from cardledger.service.store.due import WEBHOOKS, due_key
from tests.deployment.servers import PASSWORD, SLOTS, admin, paused, url_of
from tests.support.processes import RedisServer, eventually, free_port


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    """Two primaries and no replica. The first holds the lower half of the slots."""
    settings = {"cluster_enabled": "yes", "cluster_node_timeout": 60_000, "requirepass": PASSWORD}
    with ExitStack() as stack:
        nodes, bus_ports = [], [free_port(), free_port()]
        for half, port in enumerate(bus_ports):
            node = RedisServer(tmp_path_factory.mktemp("node"), cluster_port=port, **settings)
            nodes.append(stack.enter_context(node))
            slots = range(half * SLOTS // 2, (half + 1) * SLOTS // 2)
            admin(node).execute_command("CLUSTER", "ADDSLOTS", *slots)
        admin(nodes[0]).execute_command("CLUSTER", "MEET", "127.0.0.1", nodes[1].port, port)
        eventually(lambda: all(admin(n).cluster("INFO")["cluster_state"] == "ok" for n in nodes))
        yield nodes


@contextmanager
def full(node):
    admin(node).config_set("maxmemory", 1)
    try:
        yield
    finally:
        admin(node).config_set("maxmemory", 0)


@pytest.mark.parametrize("fault", [full, paused])
def test_one_primary_holds_up_only_its_own_webhooks(nodes, site_at, fault):
    site, halves = site_at(url_of(*nodes)), ([], [])
    while min(map(len, halves)) < 8:
        game_id = site.announce()
        halves[key_slot(due_key(WEBHOOKS, game_id).encode()) * 2 // SLOTS].append(game_id)
    with fault(nodes[1]):
        site.start_worker(webhook_concurrency=1)
        for game_id in halves[0]:
            site.arrived(game_id)
        assert not any(map(site.receiver.about, halves[1]))
    if fault is full:
        eventually(lambda: not site.marks())
