"""A step of Redis's clock, back or forward, costs nobody a turn or a game."""

import pytest

from cardledger.service.application import endings
from cardledger.service.store.errors import GameNotFound
from cardledger.workers.sweeper import Sweeper
from tests.store.games import new_game, play
from tests.store.timeline import (
    HOUR,
    YEAR,
    require_verifies,
    returned,
    steps_counted,
    until_timeout,
)
from tests.support.clients import BOT, HUMAN, OPEN
from tests.support.in_process import DAY
from tests.support.tables import DRAW, RESIGN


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
