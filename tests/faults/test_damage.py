"""Damage to one game's stored data."""

from types import SimpleNamespace

import pytest
from redis import Redis

from cardledger.service.store import keys
from tests.deployment.calls import Table, bots_play_a_game, log_lines, metric, refusal
from tests.support.club import BOT
from tests.support.processes import RedisServer, Server, eventually

pytestmark = pytest.mark.xdist_group("damage")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("damage")
    with (
        RedisServer(folder / "redis") as redis,
        # So that reading any other game drops the damaged one from the cache.
        Server(folder, redis_url=redis.url, cache_size=1) as server,
        server.client() as client,
    ):
        yield SimpleNamespace(redis=Redis.from_url(redis.url), server=server, client=client)


def rewritten(number, change):
    def damage(redis, game_id):
        log = keys.own("log", game_id)
        items = redis.xrange(log)
        redis.delete(log)
        for seq, (item_id, fields) in enumerate(items, 1):
            packed = change(fields[b"entry"]) if seq == number else fields[b"entry"]
            if packed is not None:
                redis.xadd(log, {"entry": packed}, item_id)

    return damage


def flipped(place):
    return lambda packed: packed[:place] + bytes([packed[place] ^ 1]) + packed[place + 1 :]


DAMAGE = {
    "a flipped bit": rewritten(2, flipped(50)),
    "an entry cut short": rewritten(2, lambda packed: packed[:-6]),
    "an unknown format": rewritten(1, flipped(0)),
    "rubbish for the newest entry": rewritten(3, lambda _: b"?"),
    "a missing entry": rewritten(2, lambda _: None),
    "a missing first entry": rewritten(1, lambda _: None),
    "a missing log": lambda redis, game_id: redis.delete(keys.own("log", game_id)),
    "rubbish for its details": lambda redis, id_: redis.hset(keys.own("game", id_), "info", "?"),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_game_says_so_harms_no_other_and_can_be_deleted(site, damage):
    client = site.client
    table = Table(client)
    table.move(client)
    table.move(client)
    move = table.next_move(client)
    damage(site.redis, table.id)
    other = Table(client)

    for path in ("", "/events", "/feed", "/record"):
        assert refusal(client.get(table.path + path)) == (503, "game_corrupt")
    assert refusal(client.post(**move)) == (503, "game_corrupt")
    assert any(
        line["level"] == "error" and line.get("game_id") == table.id
        for line in log_lines(site.server)
    )

    other.move(client)
    assert other.id in [game["id"] for game in client.get("/v1/games").json()["games"]]
    assert client.delete(table.path).status_code == 204
    assert refusal(client.get(table.path)) == (404, "not_found")
    assert site.redis.keys(f"*{table.id}*") == []


def test_a_damaged_game_of_bots_is_put_off_while_others_are_played(site):
    client, failures = site.client, metric(site.client, "job_failures_total")
    table = Table(client, [BOT, BOT], bot_delay_ms=1000)
    site.redis.xadd(keys.own("log", table.id), {"entry": "?"}, "999-0")
    eventually(lambda: metric(client, "job_failures_total") > failures)
    bots_play_a_game(client)
    assert metric(client, "job_failures_total") <= failures + 3
    assert client.delete(table.path).status_code == 204
