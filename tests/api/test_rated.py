"""What a rated game may be."""

import pytest

from tests.support.archived import RESIGN, person
from tests.support.clients import API_KEY, BOT, HUMAN, OPEN, SPECTATOR

PEOPLE = [person("ada"), person("bob")]


def terms(view):
    return {name: view[name] for name in ("rated", "pool", "hints") if name in view}


def test_only_a_game_that_asks_shows_rated_or_pool(api):
    assert terms(api.go_fish().view()) == {"hints": True}
    assert terms(api.go_fish(pool="club").view()) == {"pool": "club", "hints": True}
    rated = api.create("go_fish", *PEOPLE, rated=True)
    assert terms(rated.view(SPECTATOR)) == {"rated": True, "pool": "default", "hints": False}


@pytest.mark.parametrize(
    ("fault", "pointer"),
    [
        ({"seats": [PEOPLE[0], BOT]}, "/seats/1/kind"),
        ({"seats": [PEOPLE[0], HUMAN]}, "/seats/1/player_id"),
        ({"hints": True}, "/hints"),
        ({"stacked_decks": [["AS"]]}, "/stacked_decks"),
        ({"pool": ""}, "/pool"),
    ],
)
def test_a_rated_game_has_known_people_and_no_help(api, fault, pointer):
    body = {"game": "go_fish", "seats": PEOPLE, "rated": True} | fault
    assert api.post("/v1/games", body).pointers == [pointer]


@pytest.mark.parametrize("term", [{"rated": True}, {"pool": "club"}])
def test_a_guest_may_set_neither(deployment, term):
    body = {"game": "go_fish", "seats": [OPEN, OPEN]} | term
    assert deployment.web(guests=True).post("/v1/games", body, by=None).status == 403


def test_an_open_seat_takes_neither_a_stranger_nor_a_bot(api):
    game = api.create("go_fish", PEOPLE[0], OPEN, rated=True)
    assert game.join().pointers == ["/player_id"]
    assert game.post(0, "/start").refusal == (422, "invalid_request")
    assert game.join(by=API_KEY, player_id="bob").ok()["view"]["status"] == "playing"


def test_a_rematch_is_rated_too_until_one_of_its_players_is_erased(api):
    game = api.create("go_fish", *PEOPLE, rated=True, pool="club")
    game.play(0, RESIGN)
    second = game.rematch(0, 1)
    assert terms(second.view()) == {"rated": True, "pool": "club", "hints": False}

    second.play(0, RESIGN)
    api.delete("/v1/players/ada").ok()
    assert "rated" not in second.rematch(0, 1).view()
