"""An outage costs nobody a turn or a game."""

import orjson
import pytest

from cardledger.domain.ledger.verify import verify
from cardledger.service.application.views import record, record_as_json
from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import StorageUnavailable
from tests.store.games import new_game, play
from tests.store.timeline import (
    HOUR,
    Timeline,
    require_verifies,
    returned,
    steps_counted,
    until_timeout,
)
from tests.support.clients import BOT, HUMAN, OPEN
from tests.support.in_process import DAY
from tests.support.tables import DRAW, RESIGN, discard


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
