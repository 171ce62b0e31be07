"""Webhooks, from real workers."""

import pytest

from tests.support.clients import BOT, HUMAN, OPEN
from tests.support.processes import eventually
from tests.support.tables import ask

pytestmark = pytest.mark.xdist_group("pair")


def ended(api, *answers):
    game = api.go_fish(HUMAN, OPEN, metadata={"answers": answers})
    game.abort()
    return game


def await_deliveries(receiver, game, count):
    eventually(lambda: len(receiver.about(game.id)) >= count)
    return receiver.about(game.id)


def test_a_failure_is_retried_within_5_seconds_and_a_redirect_is_not_followed(pair, here):
    for game in [ended(here, status) for status in (500, 307)]:
        first, second = await_deliveries(pair.receiver, game, 2)
        assert (first.id, first.verified()) == (second.id, second.verified())
        assert first.path == second.path == "/hook"
        assert 1 < second.arrived - first.arrived < 5


def test_a_receiver_that_never_finishes_is_timed_out_and_delays_no_bot(pair, here, there):
    def timeouts():
        return sum(it.server.output().count("no answer in 5 seconds") for it in (here, there))

    stuck = [ended(here, "drip") for _ in range(2)]
    for game in stuck:
        await_deliveries(pair.receiver, game, 1)
    playing = here.go_fish(HUMAN, BOT)
    playing.play(0, ask("K"))
    assert playing.get(0, "/events", after=2, wait=30).ok()["entries"][0]["by"] == "bot"
    assert timeouts() == 0

    for game in stuck:
        first, second = await_deliveries(pair.receiver, game, 2)
        assert first.id == second.id
    assert timeouts() == 2
