"""Times come from Redis."""

import time
from types import SimpleNamespace

from cardledger.domain.times import parse_time
from tests.store.games import load, new_game, play
from tests.support.tables import DRAW


def test_a_process_whose_own_clock_is_wrong_goes_by_redis(here, there, monkeypatch):
    game = new_game(here)
    a_day_ahead = SimpleNamespace(time=lambda: time.time() + 86_400, monotonic=lambda: 7.0)
    monkeypatch.setattr("cardledger.service.store.clock.time", a_day_ahead)
    earliest = time.time()
    play(there, game, DRAW)
    written = parse_time(load(here, game).match.updated_at) / 1000
    assert earliest - 60 < written < time.time() + 60
