"""Leaving a seat and being removed. Nothing that a leaver holds may show the next one's cards."""

from uuid import uuid4

import pytest

from cardledger.domain.ledger.verify import verify
from cardledger.service.application import leaving
from tests.support.clients import API_KEY, BOT, HUMAN, OPEN, OPERATOR, SPECTATOR, Game
from tests.support.tables import ask

ADA = {**HUMAN, "name": "Ada", "player_id": "ada"}


@pytest.fixture
def game(api):
    """Ada has seat 0, and two more are open."""
    return api.create("go_fish", ADA, OPEN, OPEN)


def names(view):
    return [seat["name"] for seat in view["seats"]]


def test_leaving_opens_the_seat_and_ends_its_tokens_in_every_process(deployment, api, game):
    elsewhere, tokens = game.via(deployment.web()), [game.credential(0), game.new_token(0)]
    elsewhere.view(0)
    assert game.leave(0, 0).status == 204
    entry = game.log()[-1]
    assert (entry["by"], entry["seat"]) == ("player", 0)
    assert entry["events"] == [{"type": "seat_left", "seat": 0, "removed": False}]
    assert game.view()["seats"][0] == {"kind": "open", "name": None}
    assert api.get("/v1/games", player_id="ada").ok()["games"] == []
    for token in tokens:
        assert elsewhere.post(token, "/start").status == game.get(token).status == 401


@pytest.mark.parametrize("successor", ["person", "bot"])
def test_no_token_or_repeated_request_of_a_leaver_opens_the_seat_again(api, successor):
    keys = [str(uuid4()) for _ in range(3)]
    body = {"game": "go_fish", "seats": [HUMAN, OPEN, OPEN]}
    game = Game.made(api, api.post("/v1/games", body, key=keys[0]).ok())

    def tokens_from_requests():
        seated = game.join("Bob", key=keys[1]).ok()
        issued = game.post(OPERATOR, "/seats/1/token", {}, key=keys[2])
        created = api.post("/v1/games", body, key=keys[0]).ok()
        return seated["view"], [
            created["seat_tokens"][0],
            seated["token"],
            issued.json.get("token"),
        ]

    _, tokens = tokens_from_requests()
    game.leave(0, 0).ok()
    game.leave(1, 1).ok()
    for _ in range(2 if successor == "person" else 0):
        game.join("Cy").ok()
    game.post(OPERATOR, "/start").ok()
    view, again = tokens_from_requests()
    assert (view["you"], view["table"]["hand"]) == (None, None)
    assert again == (tokens if successor == "person" else [*tokens[:2], None])
    assert {game.get(token).status for token in tokens} == {401}
    game.abort()
    assert {game.post(token, "/rematch").status for token in tokens} == {401}


def test_the_next_to_sit_there_can_use_the_leavers_idempotency_keys(api):
    game = api.go_fish(HUMAN, OPEN)
    game.leave(0, 0, key="1").ok()
    game.join().ok()
    game.join().ok()
    played = game.move(0, ask("7"), key="1")
    assert (played.status, played.replayed) == (200, False)


def test_a_player_who_left_has_no_way_back_to_the_cards(api, game):
    bob = api.player_token("bob")
    game.join(by=bob, key="join").ok()
    game.leave(bob, 1, key="leave").ok()
    assert api.get("/v1/me/games", by=bob).ok()["games"] == []
    game.join().ok()
    game.join().ok()
    assert game.join(by=bob, key="join").ok()["view"]["table"]["hand"] is None
    assert {game.get(bob, route).status for route in ("", "/events", "/feed")} == {403}
    game.abort()
    assert game.post(bob, "/rematch").status == 403


def test_a_revocation_reaches_the_rematch_from_a_seat_that_has_changed_hands(game):
    game.new_token(0)
    game.leave(0, 0).ok()
    for _ in range(3):
        game.join().ok()
    game.abort()
    new = game.rematch(0, 1, 2)
    assert new.view(0)["you"] == 0
    seated = game.post(game.new_token(0, revoke=True), "/rematch").ok()
    assert (new.get(0).status, new.view(seated["token"])["you"]) == (401, 0)


def test_without_a_host_only_the_operator_removes_someone(game):
    game.join().ok()
    assert game.leave(0, 1).refusal == game.leave(SPECTATOR, 1).refusal == (403, "forbidden")
    game.leave(OPERATOR, 1).ok()
    entry = game.log()[-1]
    assert (entry["by"], entry["events"][0]["removed"]) == ("server", True)


def test_a_repeated_removal_spares_the_next_to_sit_there(game):
    game.join("Bob").ok()
    game.leave(OPERATOR, 1, key="out").ok()
    game.join("Cy").ok()
    game.leave(OPERATOR, 1, key="out").ok()
    assert names(game.view()) == ["Ada", "Cy", None]


def test_leaving_is_refused_with_its_reason(api):
    game, called_off = api.go_fish(HUMAN, BOT, OPEN), api.go_fish(HUMAN, OPEN)
    before = game.view()
    assert game.leave(OPERATOR, 3).refusal == (404, "not_found")
    assert game.leave(OPERATOR, 1).pointers == ["/seat"]
    assert game.leave(OPERATOR, 2).status == 204
    assert game.view() == before
    game.join().ok()
    assert game.leave(0, 0).refusal == (409, "game_already_started")
    game.abort()
    assert game.leave(0, 0).refusal == (409, "game_already_started")
    called_off.abort()
    assert called_off.leave(0, 0).refusal == (409, "game_over")


def test_a_process_that_missed_a_departure_does_not_deal(deployment, game):
    game.join().ok()
    game.via(deployment.web()).leave(1, 1).ok()
    assert game.join(seat=2).ok()["view"]["status"] == "waiting"


def test_past_views_and_the_record_do_not_take_a_leaver_for_the_next(game):
    game.join("Bob", entropy="bob's").ok()
    game.leave(1, 1).ok()
    game.join("Cy", by=API_KEY, player_id="cy").ok()
    game.post(0, "/start").ok()
    game.abort()
    assert [names(game.view(at=seq))[1] for seq in (2, 3, 4)] == [None, None, "Cy"]
    record = game.record()
    assert (record["format_version"], record["names"]) == (2, ["Ada", "Cy", "Bot"])
    assert verify(record).holds


def test_a_table_that_people_only_come_to_and_leave_is_abandoned(game, monkeypatch):
    monkeypatch.setattr(leaving, "MOST_DEPARTURES", 3)
    for _ in range(3):
        game.join().ok()
        game.leave(1, 1).ok()
    assert game.view()["result"]["reason"] == "abandoned"
