"""Sockets' heartbeats look for lost notices together."""

import gevent
import pytest
from redis.exceptions import TimeoutError as NoAnswer

from cardledger.service.application import lost_news
from cardledger.service.application.callers import OPERATOR, READERS, Access, Caller
from cardledger.service.application.updates import Follower
from cardledger.service.store import batching
from tests.support.tables import ask


@pytest.fixture(autouse=True)
def _no_gathering(monkeypatch):
    monkeypatch.setattr(lost_news, "_GATHERING_SECONDS", 0)


def follower_of(api, game):
    reader = api.services.store.reader
    follower = Follower(reader, Access(Caller(OPERATOR, ""), game.id, READERS), 0)
    list(follower.catch_up(reader.load(game.id), 100))
    return follower


def woken(api, followers):
    numbers = []
    for number, follower in enumerate(followers):
        api.services.lost_news.look_for(follower, lambda number=number: numbers.append(number))
    gevent.sleep(0.01)
    return numbers


def test_one_round_trip_finds_the_games_that_have_changed(api, monkeypatch):
    still, moved, revoked, deleted = games = [api.go_fish() for _ in range(4)]
    followers = [follower_of(api, game) for game in (*games, still)]
    moved.play(0, ask("7"))
    revoked.new_token(0, revoke=True)
    api.delete(f"/v1/games/{deleted.id}")
    real, reads = batching.round_trip, []

    def round_trip(pool, commands):
        reads.append(sum(command[0] == "XREVRANGE" for command in commands))
        return real(pool, commands)

    monkeypatch.setattr(batching, "round_trip", round_trip)
    assert woken(api, followers) == [1, 2, 3]
    assert [count for count in reads if count] == [4]


def test_a_follower_is_woken_if_redis_does_not_answer(api, monkeypatch):
    follower = follower_of(api, api.go_fish())

    def round_trip(*_):
        raise NoAnswer

    with monkeypatch.context() as outage:
        outage.setattr(batching, "round_trip", round_trip)
        assert woken(api, [follower]) == [0]
