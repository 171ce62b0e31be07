"""Times come from Redis."""

import time
from types import SimpleNamespace

from cardledger.domain.times import parse_time
from cardledger.service.application.callers import OPERATOR, Caller
from cardledger.service.application.creating import NewGame, create_game
from tests.store.games import load, new_game, play
from tests.support.clients import HUMAN
from tests.support.tables import DRAW


def test_a_process_whose_own_clock_is_wrong_goes_by_redis(here, there, monkeypatch):
    game = new_game(here)
    a_day_ahead = SimpleNamespace(time=lambda: time.time() + 86_400, monotonic=lambda: 7.0)
    monkeypatch.setattr("cardledger.service.store.clock.time", a_day_ahead)
    earliest = time.time()
    play(there, game, DRAW)
    written = parse_time(load(here, game).match.updated_at) / 1000
    assert earliest - 60 < written < time.time() + 60


def test_a_new_game_is_timed_by_redis_if_this_process_has_not_just_heard_from_it(here, monkeypatch):
    now = [7.0]
    machine = SimpleNamespace(time=time.time, monotonic=lambda: now[0])
    monkeypatch.setattr("cardledger.service.store.clock.time", machine)
    new = NewGame("go_fish", [HUMAN, HUMAN], "family", {}, None, (), 0, hints=True, metadata=None)
    for _ in range(2):
        # As if Redis's clock had been put back a day.
        now[0] += 86_400
        game = create_game(here, Caller(OPERATOR, "key"), None, new).game
        assert abs(parse_time(game.match.created_at) / 1000 - time.time()) < 60
