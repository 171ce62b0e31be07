"""One server behind a URL: its options, and its turning into a replica."""

from contextlib import suppress
from types import SimpleNamespace

import pytest
from redis import Redis

from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.notices import Notices
from cardledger.workers.queues import TURNS, Queues
from tests.store.games import load, new_game, play
from tests.support.in_process import Deployment
from tests.support.moving_name import MovingName
from tests.support.processes import RedisServer, eventually, free_port
from tests.support.tables import DRAW


@pytest.fixture
def site(tmp_path):
    with (
        RedisServer(tmp_path / "old") as old,
        RedisServer(tmp_path / "new") as new,
        MovingName(old) as name,
    ):
        yield SimpleNamespace(old=old, new=new, name=name)


def demote(server):
    Redis.from_url(server.url).replicaof("127.0.0.1", free_port())


def fail_over(site):
    """As a managed Redis does it: the name moves, and the old primary goes on answering."""
    old, new = (Redis.from_url(server.url) for server in (site.old, site.new))
    for key in old.scan_iter():
        new.restore(key, 0, old.dump(key))
    demote(site.old)
    site.name.move_to(site.new)


def test_a_move_leaves_a_demoted_primary_for_the_new_one(site):
    commands = Deployment.at(site.name.url).commands()
    game = new_game(commands)
    fail_over(site)
    game = play(commands, game, DRAW)
    assert load(Deployment.at(site.new.url).commands(), game).match == game.match


def test_reads_leave_it_with_a_write_that_waits_for_replicas(site):
    """Such a write has a connection of its own, and a replica refuses no read."""
    backend = Backend.at(site.name.url)

    def write_and_read(version):
        backend.send("version", [("SET", "version", version), ("WAIT", 0, 0)])
        return int(backend.call("GET", "version"))

    assert [write_and_read(1), write_and_read(2)] == [1, 2]
    fail_over(site)
    assert write_and_read(3) == 3


def test_the_queues_leave_a_demoted_primary_too(site):
    queues = Queues(site.name.url)
    queues.enqueue(TURNS, "play_turn", "before")
    fail_over(site)
    with suppress(StorageUnavailable):
        queues.enqueue(TURNS, "play_turn", "left to the sweeper")
    queues.enqueue(TURNS, "play_turn", "after")
    assert Queues(site.new.url).length(TURNS) == 2


def test_the_subscription_follows_the_writes_to_the_new_primary(site):
    backend = Backend.at(f"{site.name.url}?socket_timeout=0.3")
    notices, heard = Notices(backend), []
    notices.on("news", heard.append)
    notices.start()
    assert notices.connected.wait(5)
    backend.call("SET", "written", "before")
    fail_over(site)
    backend.call("SET", "written", "after")
    eventually(lambda: notices.publish("news", "moved") or heard, 5, "a notice")
    notices.close()


def test_a_process_is_not_ready_while_its_redis_is_a_replica(tmp_path):
    with RedisServer(tmp_path) as server:
        deployment = Deployment.at(server.url)
        web = deployment.web()
        assert web.get("/readyz").status == 200
        demote(server)
        assert web.get("/readyz").status == 503
        Redis.from_url(server.url).replicaof("NO", "ONE")
        eventually(lambda: web.get("/readyz").status == 200, 5)
        deployment.close()


@pytest.mark.parametrize("options", ["protocol=3", "decode_responses=true&client_name=a%2Bb"])
def test_options_that_would_change_the_shape_of_replies_are_ignored(real_redis, options):
    url = f"{real_redis[0]}?{options}"
    assert Backend.at(url).ask_primaries(("CONFIG", "GET", "save")) == [[b"save", b""]]
    commands = Deployment.at(url).commands()
    game = play(commands, new_game(commands), DRAW)
    assert load(Deployment.at(url).commands(), game).match == game.match


def test_other_options_still_apply(real_redis):
    backend = Backend.at(f"{real_redis[0]}?protocol=3&client_name=a%2Bb")
    assert backend.ask_primaries(("CLIENT", "GETNAME")) == [b"a+b"]
