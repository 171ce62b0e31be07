"""A player token in the place of a seat's."""

import pytest

from tests.support.clients import API_KEY, BOT, HUMAN, OPEN, Game
from tests.support.tables import ask

ADA, BOB = ({**HUMAN, "player_id": it} for it in ("ada", "bob"))
FORBIDDEN = (403, "forbidden")


def create(api, token, *seats, key=None, **settings):
    return api.post("/v1/games", {"game": "go_fish", "seats": seats, **settings}, by=token, key=key)


def test_it_is_the_players_seat_in_each_game_and_opens_no_other(api):
    ada = api.player_token("ada")
    first, second, others = api.go_fish(ADA, BOB), api.go_fish(BOB, ADA), api.go_fish(BOB, HUMAN)
    assert (first.view(ada), second.view(ada)) == (first.view(0), second.view(1))
    assert second.log(ada) == second.log(1) != second.log(0)
    assert first.play(ada, ask("7"))["view"] == first.view(0)
    assert second.move(ada, ask("7")).refusal == (409, "not_your_turn")
    assert others.get(ada).refusal == others.move(ada, ask("7")).refusal == FORBIDDEN


def test_a_player_who_resigned_only_watches(api):
    game, ada = api.create("go_fish", ADA, BOB, HUMAN), api.player_token("ada")
    game.play(ada, {"type": "resign"})
    assert game.view(ada) == game.view(0)


def test_a_player_takes_the_one_human_seat_of_a_new_game(api):
    ada = api.player_token("ada", name="Ada")
    created = create(api, ada, BOT, {**HUMAN, "name": "Someone else"}, OPEN).ok()
    assert (created["view"]["you"], created["seat_tokens"]) == (1, [None, ada, None])
    seat = Game.made(api, created).view()["seats"][1]
    assert (seat["name"], seat["player_id"]) == ("Ada", "ada")
    assert create(api, ada, BOT, OPEN).pointers == ["/seats"]


def test_a_player_may_keep_a_seat_and_join_it_with_entropy(api):
    ada, kept = api.player_token("ada", name="Ada"), {**OPEN, "player_id": "ada"}
    created = create(api, ada, BOT, kept).ok()
    game = Game.made(api, created)
    assert (created["view"]["status"], created["seat_tokens"]) == ("waiting", [None, None])
    assert game.join(by=api.player_token("bob")).refusal == (409, "game_full")
    view = game.join(by=ada, entropy="mine").ok()["view"]
    assert (view["status"], view["you"], view["seats"][1]["name"]) == ("playing", 1, "Ada")
    assert create(api, ada, HUMAN, kept).pointers == ["/seats/1/player_id"]


@pytest.mark.parametrize(
    "overreach",
    [
        {"seats": [HUMAN, HUMAN]},
        {"seats": [BOB, OPEN]},
        {"seats": [{**OPEN, "player_id": "ada"}, {**OPEN, "player_id": "bob"}]},
        {"metadata": {}},
        {"rated": True},
        {"pool": "league"},
    ],
)
def test_a_player_sets_nothing_of_the_operators(api, overreach):
    body = {"game": "go_fish", "seats": [HUMAN, OPEN], **overreach}
    assert api.post("/v1/games", body, by=api.player_token("ada")).refusal == FORBIDDEN
    assert api.get("/v1/games").ok()["games"] == []


def test_a_player_joins_by_invite_once_under_the_tokens_name(api):
    game = api.create("go_fish", ADA, OPEN, OPEN, OPEN, rated=True)
    bob, cy = api.player_token("bob", name="Bob"), api.player_token("cy")
    assert game.join(by=bob, player_id="eve").refusal == FORBIDDEN
    seated = api.post("/v1/join", {"invite_code": game.invite_code}, by=bob).ok()
    assert (seated["seat"], seated["token"], seated["view"]["you"]) == (1, bob, 1)
    assert game.join(by=bob).status == 422
    game.join("Cy", by=cy).ok()
    seats = [(it["name"], it["player_id"]) for it in game.view()["seats"][1:3]]
    assert seats == [("Bob", "bob"), ("Cy", "cy")]


@pytest.mark.parametrize("by", [None, API_KEY])
def test_anyone_else_still_needs_a_name_to_join(api, by):
    assert api.post("/v1/join", {"invite_code": "unknown"}, by=by).pointers == ["/name"]


def test_a_rematch_is_watched_until_its_seat_is_taken(api):
    game, ada, bob = api.go_fish(ADA, BOB), api.player_token("ada"), api.player_token("bob")
    game.abort()
    rematch = game.rematch(ada)
    assert rematch.credentials[0] == ada
    assert [rematch.view(it)["you"] for it in (ada, bob)] == [0, None]
    assert rematch.post(bob, "/start").refusal == FORBIDDEN
    game.rematch(bob)
    assert rematch.view(bob) == rematch.view(game.rematch(1).credentials[1])
    assert rematch.view(bob)["status"] == "playing"


def test_a_seat_that_a_bot_has_taken_is_not_the_players(api):
    game, ada, bob = api.go_fish(ADA, BOB), api.player_token("ada"), api.player_token("bob")
    game.abort()
    rematch = game.rematch(ada)
    rematch.post(ada, "/start").ok()
    assert rematch.get(bob).refusal == FORBIDDEN


@pytest.mark.parametrize("first_by_player", [True, False])
def test_a_move_is_repeated_through_either_kind_of_token(deployment, api, first_by_player):
    game, ada = api.go_fish(ADA, BOB), api.player_token("ada")
    first, second = (ada, 0) if first_by_player else (0, ada)
    played = game.move(first, ask("7"), key="k").ok()
    for again in (
        game.move(second, ask("7"), key="k"),
        game.via(deployment.web()).move(ada, ask("7"), key="k"),
    ):
        assert (again.replayed, again.json) == (True, played)
    assert game.move(second, ask("K"), key="k").refusal == (422, "idempotency_mismatch")
    assert game.move(api.player_token("bob"), ask("7"), key="k").refusal == (409, "not_your_turn")


def test_other_keys_are_the_players_own_on_any_device(api):
    phone, tablet, bob = (
        api.player_token(it, name=n) for it, n in (("ada", "A"), ("ada", "B"), ("bob", "C"))
    )
    first, again, others = (create(api, it, HUMAN, OPEN, key="k") for it in (phone, tablet, bob))
    assert (again.replayed, again.json["id"]) == (True, first.json["id"])
    assert again.json["seat_tokens"][0] == tablet
    assert others.json["id"] != first.json["id"]
    game = Game.made(api, first.json)
    assert [game.join(by=bob, key="j").replayed for _ in range(2)] == [False, True]
