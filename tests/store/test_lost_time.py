"""Outages, steps of Redis's clock and changed lifetimes cost nobody a turn or a game."""

import threading

import orjson
import pytest

from cardledger.domain.ledger.verify import verify
from cardledger.service.application import endings
from cardledger.service.application.heartbeats import WebHeartbeat
from cardledger.service.application.lost_time import LostTime
from cardledger.service.application.shared_metrics import SharedMetrics
from cardledger.service.application.views import record, record_as_json
from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import GameNotFound, StorageUnavailable
from cardledger.service.store.uptime import HEARTBEATS_CHANNEL, Heartbeat, Span
from cardledger.workers.sweeper import Sweeper
from tests.store.games import new_game, play
from tests.store.timeline import Timeline
from tests.support.clients import BOT, HUMAN, OPEN
from tests.support.in_process import DAY
from tests.support.processes import eventually
from tests.support.tables import DRAW, RESIGN, discard

HOUR, YEAR = 60 * 60, 365 * DAY


@pytest.fixture
def start(_server, clock, monkeypatch):
    return lambda **settings: Timeline(_server[0], clock, monkeypatch, **settings)


@pytest.fixture
def site(start):
    return start()


def returned(site, game):
    return [event["ms"] for event in site.events(game, "time_returned")]


def until_timeout(site, game):
    earlier = len(site.events(game, "timed_out"))
    return site.seconds_until(lambda: len(site.events(game, "timed_out")) > earlier)


def require_verifies(site, game):
    commands = site.deployment.job_context.commands
    if site.match(game).status != "finished":
        play(site.commands, game, RESIGN)
    assert verify(record(commands.store, commands.store.reader.load(game.match.id))).reason is None


def steps_counted(site):
    [steps] = [
        it for it in SharedMetrics(site.commands.store).collect() if "clock_steps" in it.name
    ]
    return steps.samples[0].value


@pytest.mark.parametrize("workers_run", [True, False])
def test_an_outage_is_given_back_once_and_the_timer_then_runs_on(site, workers_run):
    game = new_game(site.commands, turn_seconds=8)
    site.run(2)
    if workers_run:
        site.run(8, web=False)
    else:
        site.sleep(8)
        # The workers may be back before the web processes.
        site.restart_sweeper()
        site.tick(web=False)
    assert site.match(game).version == 1
    site.run(1)
    assert site.events(game, "time_returned") == [{"type": "time_returned", "seat": 0, "ms": 9000}]
    assert site.match(game).deadline == game.match.deadline + 9000
    assert until_timeout(site, game) == 6
    assert returned(site, game) == [9000]
    assert steps_counted(site) == 0
    require_verifies(site, game)


def test_a_long_turn_is_told_of_each_outage_when_it_ends(site):
    game = new_game(site.commands, turn_seconds=HOUR)
    for seconds in (60, 7):
        site.sleep(seconds)
        site.tick()
    assert returned(site, game) == [60_000, 7000]


def test_two_timeouts_and_an_outage_do_not_resign_a_player(site):
    game = new_game(site.commands, HUMAN, BOT, turn_seconds=3, bot_delay_ms=1)
    site.seconds_until(lambda: site.match(game).seats[0].timeouts_in_a_row == 2)
    site.seconds_until(lambda: site.match(game).turn.seat == 0)
    site.run(9, web=False)
    site.run(1)
    assert (site.match(game).status, returned(site, game)) == ("playing", [10_000])


def test_a_short_outage_is_not_given_back_but_no_timeout_is_played_in_it(site):
    game = new_game(site.commands, turn_seconds=3)
    site.run(4, web=False)
    assert site.match(game).version == 1
    assert until_timeout(site, game) == 1
    assert returned(site, game) == []


def test_no_timeout_is_played_in_the_first_seconds_of_an_outage(site):
    game = new_game(site.commands, turn_seconds=1)
    site.run(8, web=False)
    assert site.match(game).version == 1
    site.run(1)
    assert (returned(site, game), until_timeout(site, game)) == ([9000], 1)


def test_no_game_is_abandoned_in_the_first_seconds_of_an_outage(start):
    site = start(waiting_days=1 / DAY)
    game = new_game(site.commands, HUMAN, OPEN)
    site.run(8, web=False)
    assert site.match(game).result is None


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


def test_only_an_entry_that_returns_time_is_stored_in_format_2(site, redis):
    game = new_game(site.commands, turn_seconds=HOUR)
    site.sleep(9)
    site.tick()
    play(site.commands, game, DRAW)
    log = redis.xrange(keys.own("log", game.match.id))
    assert [packed[0] for _, fields in log for packed in fields.values()] == [1, 2, 1]


@pytest.mark.parametrize(("outage", "version"), [(0, 1), (9, 2)])
def test_only_a_record_with_returned_time_has_version_2(site, monkeypatch, outage, version):
    monkeypatch.setattr("cardledger.service.store.history.PAGE", 1)
    game, store = new_game(site.commands, turn_seconds=HOUR), site.commands.store
    site.sleep(outage)
    site.tick()
    play(site.commands, game, DRAW, RESIGN)
    game = store.reader.load(game.match.id)
    whole = record(store, game)
    assert whole["format_version"] == version
    assert orjson.loads(orjson.dumps(record_as_json(store, game))) == whole
    assert verify(whole).holds


def test_a_turn_that_began_in_an_outage_gets_only_its_own_part(site):
    game = new_game(site.commands, BOT, HUMAN, turn_seconds=8, bot_delay_ms=1000)
    site.run(19, web=False)
    began = len(site.entries(game)) - 1
    site.run(1)
    assert returned(site, game) == [(20 - began) * 1000]
    assert site.match(game).deadline == site.commands.store.clock.now() + 8000


def test_with_return_time_off_timers_run_without_a_web_process(start):
    site = start(return_time=False)
    game = new_game(site.commands, turn_seconds=8)
    site.run(8, web=False)
    assert len(site.events(game, "timed_out")) == 1
    site.run(1)
    assert returned(site, game) == []


def test_an_outage_does_not_count_towards_abandoning_a_game(start):
    site = start(waiting_days=10 / DAY, idle_days=10 / DAY)
    games = [new_game(site.commands, HUMAN, OPEN), new_game(site.commands)]
    site.run(11, web=False)
    site.run(10)
    assert [site.match(game).result for game in games] == [None, None]
    site.run(1)
    assert {site.match(game).result["reason"] for game in games} == {"abandoned"}


def test_a_move_that_gets_in_before_the_time_is_returned_stands(site):
    game = new_game(site.commands, turn_seconds=8)
    site.sleep(9)
    site.web.beat()
    play(site.commands, game, DRAW, discard("4C"))
    site.tick()
    assert (returned(site, game), site.match(game).turn.seat) == ([], 1)
    assert until_timeout(site, game) == 8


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


def test_a_full_redis_is_an_outage(real_redis, clock, monkeypatch):
    url, redis = real_redis
    redis.flushall()
    site = Timeline(lambda: Backend.at(url), clock, monkeypatch)
    game = new_game(site.commands, turn_seconds=8)
    redis.config_set("maxmemory", 1)
    try:
        with pytest.raises(StorageUnavailable):
            play(site.commands, game, DRAW)
        for _ in range(8):
            site.sleep(1)
            site.web.beat()
    finally:
        redis.config_set("maxmemory", 0)
    site.run(1)
    assert returned(site, game) == [9000]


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


@pytest.mark.parametrize("seats", [(BOT, HUMAN), (BOT, BOT)])
def test_bots_keep_their_pace_after_the_clock_goes_back_an_hour(site, seats, caplog):
    game = new_game(site.commands, *seats, bot_delay_ms=2000)
    site.step_clock(-HOUR)
    assert site.seconds_until(lambda: site.match(game).version == 2) == 3
    assert site.seconds_until(lambda: site.match(game).version == 3) == 2
    assert steps_counted(site) == 1
    assert caplog.messages == ["Redis's clock has stepped by about -3599 s"]


def test_timers_go_on_after_the_clock_goes_back_an_hour_and_the_record_verifies(site):
    game = new_game(site.commands, turn_seconds=4)
    site.step_clock(-HOUR)
    site.run(2)
    play(site.commands, game, DRAW)
    assert [until_timeout(site, game) for _ in range(2)] == [3, 4]
    require_verifies(site, game)


def test_a_webhook_is_not_held_for_the_hour_that_the_clock_went_back(start):
    site = start(webhook_url="http://127.0.0.1:1/unused")
    new_game(site.commands)
    store = site.commands.store
    marks = store.webhooks.oldest(store.clock.now(), 9)
    site.step_clock(-HOUR)
    site.run(2)
    assert len(store.webhooks.oldest(store.clock.now(), 9)) == len(marks) == 2


@pytest.mark.parametrize("return_time", [True, False])
@pytest.mark.parametrize("sweeper", ["running", "restarted", "one of two"])
def test_a_jump_of_a_year_ends_no_game_and_deletes_none(start, return_time, sweeper):
    site = start(return_time=return_time, retention_days=30)
    live = [new_game(site.commands, HUMAN, OPEN), new_game(site.commands)]
    timed, finished = new_game(site.commands, turn_seconds=8), new_game(site.commands)
    play(site.commands, finished, RESIGN)
    second = Sweeper(site.deployment.commands(), site.deployment.queues).clock_watch
    second.beat()
    if sweeper == "restarted":
        site.restart_sweeper()
    site.sleep(1)
    site.step_clock(YEAR)
    # Jobs may run before any heartbeat has noted the jump.
    site.work()
    site.deployment.run("delete_expired_games")
    site.tick()
    if sweeper == "one of two":
        site.sleep(1)
        second.beat()
        site.tick()
    assert [site.match(game).status for game in live] == ["waiting", "playing"]
    assert site.match(finished).status == "finished"
    assert returned(site, timed) == [(YEAR + 1) * 1000]
    assert until_timeout(site, timed) == (7 if sweeper == "one of two" else 8)
    assert steps_counted(site) == 1
    require_verifies(site, timed)


def test_games_still_expire_after_a_jump(start):
    site = start(waiting_days=5 / DAY, retention_days=3 / DAY)
    game = new_game(site.commands, HUMAN, OPEN)
    site.step_clock(YEAR)
    assert site.seconds_until(lambda: site.match(game).result) == 6
    site.run(4)
    with pytest.raises(GameNotFound):
        site.match(game)


def test_play_goes_on_after_a_jump_is_put_right(site):
    game = new_game(site.commands, turn_seconds=4)
    site.step_clock(YEAR)
    site.run(1)
    site.step_clock(-YEAR)
    assert [until_timeout(site, game) for _ in range(2)] == [5, 4]
    assert steps_counted(site) == 2
    require_verifies(site, game)


def test_deleting_a_game_that_is_ahead_of_the_clock_leaves_nothing_of_it(site, redis):
    game = new_game(site.commands, BOT, BOT, bot_delay_ms=2000)
    site.step_clock(-HOUR)
    site.run(1)
    endings.delete_game(site.commands, game.match.id)
    assert redis.keys(f"*{game.match.id}*") == redis.keys("*:due:*") == []


@pytest.mark.parametrize(("setting", "seat"), [("waiting_days", OPEN), ("idle_days", HUMAN)])
def test_a_lowered_lifetime_applies_to_games_that_exist(site, setting, seat):
    old = new_game(site.commands, HUMAN, seat)
    site.run(6)
    young = new_game(site.commands, HUMAN, seat)
    site.restart_with(**{setting: 5 / DAY})
    site.tick()
    assert site.match(old).result["reason"] == "abandoned"
    assert site.seconds_until(lambda: site.match(young).result) == 5


def test_a_lowered_idle_time_counts_from_the_last_move(site):
    game = new_game(site.commands)
    site.run(6)
    play(site.commands, game, DRAW)
    site.restart_with(idle_days=5 / DAY)
    assert site.seconds_until(lambda: site.match(game).result) == 5
