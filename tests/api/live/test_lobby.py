"""Leaving and being connected, across two real servers."""

import pytest

from cardledger.service.store.backend import Backend
from cardledger.service.store.store import Store
from tests.support.clients import API_KEY, HUMAN, OPEN
from tests.support.feeds import following
from tests.support.processes import eventually
from tests.support.races import at_once
from tests.support.sockets import opened
from tests.support.tables import ask

pytestmark = pytest.mark.xdist_group("pair")


@pytest.mark.parametrize("token", ["seat's", "player's"])
def test_a_leavers_feed_ends_before_the_next_to_sit_there_is_dealt_to(here, there, token):
    game = here.create("go_fish", {**HUMAN, "player_id": "leaver"}, OPEN)
    who = game.credential(0) if token == "seat's" else here.player_token("leaver")
    with following(game.via(there), who) as feed:
        feed.catch_up()
        game.leave(who, 0).ok()
        game.join(by=API_KEY).ok()
        assert game.join(by=API_KEY).ok()["view"]["status"] == "playing"
        assert feed.rest() == []


@pytest.mark.parametrize("token", ["seat's", "player's"])
def test_a_leavers_socket_is_refused_before_the_next_to_sit_there_is_dealt_to(here, there, token):
    game = here.create("go_fish", {**HUMAN, "player_id": "leaver"}, OPEN)
    who = game.credential(0) if token == "seat's" else here.player_token("leaver")
    with opened(there, who) as socket:
        socket.follow(game)
        game.leave(who, 0).ok()
        game.join(by=API_KEY).ok()
        game.join(by=API_KEY).ok()
        assert socket.refusal()[0] == (401 if token == "seat's" else 403)


def test_of_a_departure_and_the_last_join_either_may_come_first(here, there):
    for _ in range(5):
        game = here.create("go_fish", HUMAN, OPEN)
        acts = (lambda g=game: g.leave(0, 0), lambda g=game: g.via(there).join(by=API_KEY, seat=1))
        left, joined = at_once(lambda act: act(), acts)
        outcome = (left.status, joined.status, game.view()["status"])
        assert outcome in ((204, 200, "waiting"), (409, 200, "playing"))


def test_a_turn_says_whether_its_player_is_following_on_any_server(pair, here, there):
    def turns():
        hooks = [delivery.verified() for delivery in pair.receiver.about(game.id)]
        started = [hook["data"] for hook in hooks if hook["type"] == "turn.started"]
        return {data["version"]: data["connected"] for data in started}

    game, followers = here.go_fish(), Store(Backend.at(pair.redis.url)).followers
    eventually(turns)
    with following(game.via(there), 1) as feed:
        feed.catch_up()
        eventually(lambda: followers.has(game.id, 1))
        game.play(0, ask("K"))
        eventually(lambda: len(turns()) == 2)
    assert turns() == {1: False, 2: True}
    eventually(lambda: not followers.has(game.id, 1))
