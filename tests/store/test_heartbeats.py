"""The heartbeats by which an outage is known, and the timers that wait for them."""

import threading

import pytest

from cardledger.service.application.heartbeats import WebHeartbeat
from cardledger.service.application.lost_time import LostTime
from cardledger.service.store import keys
from cardledger.service.store.uptime import HEARTBEATS_CHANNEL, Heartbeat, Span
from tests.store.games import new_game
from tests.store.timeline import (
    until_timeout,
)
from tests.support.in_process import DAY
from tests.support.processes import eventually


def test_a_worker_asks_for_a_heartbeat_and_need_not_wait_for_the_next(site, monkeypatch):
    # The regular beat is left out, so that only an answer can let the timeout through.
    monkeypatch.setattr(site.web, "_run", lambda _stop: None)
    notices, stop = site.commands.store.notices, threading.Event()
    notices.start()
    assert notices.connected.wait(30)
    site.web.start(stop)
    try:
        for nonsense in ("", "zz 1", "00 soon"):
            notices.publish(HEARTBEATS_CHANNEL, nonsense)
        game = new_game(site.commands, turn_seconds=1)
        site.sleep(1)

        def timed_out():
            site.deployment.run("play_turn", game.match.id)
            return site.events(game, "timed_out")

        eventually(timed_out, 10, "a timeout")
    finally:
        stop.set()


def test_timers_run_where_no_web_process_has_ever_left_a_heartbeat(site, redis):
    redis.hdel(keys.shared("00", "uptime"), "web")
    game = new_game(site.commands, turn_seconds=3)
    site.run(3, web=False)
    assert len(site.events(game, "timed_out")) == 1


def test_a_worker_that_holds_timers_says_why_once(site, caplog):
    for _ in range(3):
        new_game(site.commands, turn_seconds=3)
    site.run(2, web=False)
    assert caplog.messages == []
    site.run(6, web=False)
    [warning] = caplog.messages
    assert "no web process has left a heartbeat for 3 s" in warning
    assert "set CARDLEDGER_RETURN_TIME=off" in warning


def test_a_hold_for_the_sweepers_heartbeat_is_not_blamed_on_the_web(site, caplog):
    new_game(site.commands, turn_seconds=3)
    site.sleep(3)
    site.web.beat()
    site.work()
    [warning] = caplog.messages
    assert "no sweeper has left a heartbeat for 3 s" in warning


def test_one_server_keeps_one_record_of_heartbeats(site, redis):
    assert len(redis.keys("*:uptime")) == 1


def test_of_two_web_processes_that_see_an_outage_end_one_notes_it(site, monkeypatch):
    store, other = site.commands.store, site.deployment.commands().store
    site.sleep(9)
    stale = other.uptimes.read(other.tags)
    site.web.beat()
    site.run(1)
    noted = store.uptimes.of("00").web
    monkeypatch.setattr(other.uptimes, "read", lambda _tags: stale)
    WebHeartbeat(other).beat()
    assert store.uptimes.of("00").web == noted
    assert len(noted.gaps) == 1


def test_many_outages_take_bounded_room_and_the_longest_is_kept(site):
    for seconds in (DAY, *[6] * 70):
        site.sleep(seconds)
        site.web.beat()
    gaps = site.commands.store.uptimes.of("00").web.gaps
    assert (len(gaps), gaps[0].end - gaps[0].start) == (64, DAY * 1000)


@pytest.mark.parametrize("damage", [b"nonsense", b"[1]", b'["x",[],0]', b"[1,[[1]],0]"])
def test_a_damaged_heartbeat_counts_as_none_and_is_replaced(site, redis, damage):
    game = new_game(site.commands, turn_seconds=3)
    tag = keys.tag_of(game.match.id)
    redis.hset(keys.shared("00", "uptime"), "web", damage)
    assert until_timeout(site, game) == 3
    uptime = site.commands.store.uptimes.of(tag)
    assert uptime.web == Heartbeat(uptime.now)


def test_overlapping_gaps_are_counted_once():
    lost = LostTime([Span(10, 30), Span(20, 40), Span(22, 25), Span(50, 60)])
    assert [lost.after(0, ms) for ms in (10, 11, 20, 21)] == [10, 41, 50, 61]
    assert [lost.before(70, ms) for ms in (10, 11, 21)] == [60, 49, 9]
