"""A lifetime that is lowered applies to the games that exist."""

import pytest

from tests.store.games import new_game, play
from tests.support.clients import HUMAN, OPEN
from tests.support.in_process import DAY
from tests.support.tables import DRAW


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
