"""Who is following a game. These processes report only when a test tells them to."""

import pytest

from cardledger.service.application import presence
from cardledger.service.application.watchers import Watch
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.followers import LEASE_MS
from tests.support.clients import SPECTATOR

GAME, OTHER = "0a" + "a" * 22, "0a" + "b" * 22


@pytest.fixture
def deployment(deploy):
    return deploy(webhook_url="http://127.0.0.1:9/never-called")


@pytest.fixture
def watchers(api, monkeypatch):
    monkeypatch.setattr(presence, "_RENEW_EVERY_SECONDS", 0)
    return api.services.watchers


@pytest.fixture
def is_connected(deployment, watchers):
    def is_connected(seat, game_id=GAME):
        watchers.presence.report()
        return deployment.job_context.commands.store.followers.has(game_id, seat)

    return is_connected


def test_a_seat_is_connected_until_its_last_listener_on_any_process_goes(
    deployment, watchers, is_connected
):
    elsewhere = deployment.web().services.watchers
    here, there = [watchers.open(GAME, None, 1) for _ in range(2)], elsewhere.open(GAME, None, 1)
    elsewhere.presence.report()
    assert [is_connected(1), is_connected(0), is_connected(1, OTHER)] == [True, False, False]
    watchers.close(here.pop())
    elsewhere.close(there)
    elsewhere.presence.report()
    assert is_connected(1)
    watchers.close(here.pop())
    assert not is_connected(1)


@pytest.mark.parametrize(("gap", "connected"), [(60, True), (0, False)])
def test_a_long_poll_counts_for_a_while_after_its_answer(
    api, is_connected, monkeypatch, gap, connected
):
    monkeypatch.setattr(presence, "POLL_GAP_SECONDS", gap)
    game = api.go_fish({"kind": "human", "player_id": "ada"}, {"kind": "human"})
    # The game changes while the poll waits.
    monkeypatch.setattr(Watch, "wait", lambda *_: game.new_token(1))
    for who in (api.player_token("ada"), SPECTATOR):
        game.get(who, "/events", after=game.view()["version"], wait=30).ok()
    assert [is_connected(seat, game.id) for seat in (0, 1)] == [connected, False]


def test_a_process_that_stops_reporting_lapses_and_is_believed_again(redis, watchers, is_connected):
    watchers.open(GAME, None, 0)
    assert is_connected(0)
    assert [0 < redis.pttl(key) <= LEASE_MS for key in redis.keys("*followers*")] == [True, True]
    redis.flushall()
    assert [is_connected(0), is_connected(0)] == [False, True]


def test_a_report_that_failed_is_made_good(api, watchers, is_connected, monkeypatch):
    def fail(_reports):
        raise StorageUnavailable("down")

    gone = watchers.open(GAME, None, 0)
    assert is_connected(0)
    watchers.close(gone)
    watchers.open(GAME, None, 1)
    with monkeypatch.context() as outage:
        outage.setattr(api.services.store.followers, "report", fail)
        watchers.presence.report()
    assert [is_connected(0), is_connected(1)] == [False, True]


def test_idle_listeners_cost_one_renewal_however_many_they_are(redis, watchers):
    def bytes_to_renew(listeners):
        for number in listeners:
            watchers.open(f"0a{number}", None, 0)
        watchers.presence.report()
        before = redis.info("stats")["total_net_input_bytes"]
        watchers.presence.report()
        return redis.info("stats")["total_net_input_bytes"] - before

    assert bytes_to_renew(range(1)) == pytest.approx(bytes_to_renew(range(1, 1000)), abs=100)


def test_without_webhooks_nothing_is_reported(deploy, redis):
    watchers = deploy().web().services.watchers
    watchers.open(GAME, None, 0)
    watchers.presence.report()
    assert redis.keys("*followers*") == []
