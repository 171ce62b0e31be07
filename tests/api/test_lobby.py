"""Creating games, invites, starting with bots, and rematches."""

import pytest

from cardledger.domain.ledger.verify import verify
from tests.support.clients import BOT, HUMAN, OPEN, OPERATOR, SPECTATOR
from tests.support.tables import RESIGN

ADA = {**HUMAN, "name": "Ada", "player_id": "u-17"}


def test_a_new_game_has_tokens_for_people_and_no_invite(api):
    answer = api.post("/v1/games", {"game": "go_fish", "seats": [ADA, {"kind": "bot"}]})
    created, view = answer.json, answer.json["view"]
    assert answer.status == 201
    assert api.get(answer.headers["Location"]).ok() == view
    assert [bool(token) for token in created["seat_tokens"]] == [True, False]
    assert created["invite_code"] is None
    assert view["seats"] == [ADA, {"kind": "bot", "name": "Bot", "level": "normal"}]
    assert (view["status"], view["version"], view["stacked"]) == ("playing", 1, False)


def test_the_rules_give_the_defaults_that_new_games_get(api):
    for rules in api.get("/v1/rules").ok()["games"]:
        for preset in rules["presets"]:
            for players in range(rules["min_players"], rules["max_players"] + 1):
                game = api.create(rules["game"], *[OPEN] * players, preset=preset)
                assert game.view()["options"] == {
                    option["name"]: option["defaults_by_players"][preset][str(players)]
                    for option in rules["options"]
                }


def test_each_option_has_a_title_of_its_own_for_a_form(api):
    go_fish, hand_and_foot = api.get("/v1/rules").ok()["games"]
    assert ("classic" in go_fish["presets"], "classic" in hand_and_foot["presets"]) == (False, True)
    titles = {option["name"]: option["title"] for option in hand_and_foot["options"]}
    assert titles["up_card"] == "Turn up a card"
    assert len(set(titles.values())) == len(titles)


def test_a_stacked_game_says_so_but_not_with_what(api):
    game = api.go_fish()
    assert game.view(SPECTATOR)["stacked"] is True
    assert sorted(game.view(1)["table"]["hand"]) == ["4S", "5S", "7C", "9D", "9H"]
    assert "stacked_decks" not in game.log(OPERATOR)[0]["events"][0]


def test_an_invite_shows_the_commitment_before_anyone_joins(api):
    game = api.go_fish(HUMAN, OPEN)
    preview = api.get(f"/v1/invites/{game.invite_code.lower()}", by=None).ok()
    assert preview == game.view(SPECTATOR)
    assert (preview["status"], preview["table"], preview["turn"]) == ("waiting", None, None)
    game.join(entropy="mine").ok()
    game.abort()
    assert verify(game.record(), commitment=preview["commitment"]).holds
    assert game.log()[1]["events"][0] == {"type": "seat_joined", "seat": 1, "entropy": "mine"}


def test_people_take_the_seat_they_choose_or_the_lowest_and_the_last_brings_the_deal(api):
    game = api.go_fish(BOT, OPEN, OPEN, OPEN)
    joined = [game.join("Ada", seat=2).ok(), game.join("Alan").ok(), game.join("Grace").ok()]
    assert [(it["seat"], it["view"]["you"]) for it in joined] == [(2, 2), (1, 1), (3, 3)]
    assert [it["view"]["status"] for it in joined] == ["waiting", "waiting", "playing"]
    assert [seat["name"] for seat in game.view(2)["seats"]] == ["Bot", "Alan", "Ada", "Grace"]


def test_a_join_is_refused_with_its_reason(api):
    game = api.go_fish(ADA, OPEN)
    assert game.join(invite_code="0AAAAAAAAAAA").refusal == (404, "not_found")
    assert game.join(seat=0).refusal == (409, "game_full")
    assert game.join(seat=2).pointers == ["/seat"]
    assert game.join("n" * 65).pointers == ["/name"]
    assert game.join(entropy="e" * 257).pointers == ["/entropy"]
    assert game.join(by=game.credential(OPERATOR), player_id="u-17").pointers == ["/player_id"]
    assert game.join().ok()["view"]["version"] == 2
    assert game.join().refusal == (409, "game_full")
    game.abort()
    assert game.join().refusal == (409, "game_over")


def test_starting_fills_the_open_seats_with_bots_who_then_play(deployment, api):
    game = api.go_fish(OPEN, OPEN, OPEN)
    game.join(seat=2).ok()
    view = game.post(2, "/start", {"level": "easy"}).ok()
    assert [seat.get("level") for seat in view["seats"]] == ["easy", "easy", None]
    assert (view["status"], view["you"]) == ("playing", 2)
    assert game.post(2, "/start").refusal == game.join().refusal == (409, "game_full")
    deployment.work()
    assert game.view()["turn"] == 2


def test_a_rematch_waits_for_the_end_of_the_game(api):
    assert api.go_fish().post(0, "/rematch").refusal == (409, "game_not_finished")


def test_a_rematch_has_the_same_table_and_waits_until_every_person_has_asked(api):
    settings = {"turn_seconds": 60, "bot_delay_ms": 5, "hints": False, "metadata": {"room": 1}}
    old = api.go_fish(ADA, {**BOT, "level": "easy"}, HUMAN, preset="traditional", **settings)
    before = old.abort()
    first = old.post(2, "/rematch").ok()
    assert (first["seat"], first["view"]["status"]) == (2, "waiting")
    assert old.view(SPECTATOR)["rematch_id"] == first["id"]
    assert old.post(2, "/rematch").ok() == first

    new = old.rematch(0, 2)
    after = new.view()
    assert (after["id"], after["status"], after["stacked"]) == (first["id"], "playing", False)
    assert all(after[name] == before[name] for name in ("seats", "options", *settings))
    assert after["commitment"] != before["commitment"]
    assert new.get(old.credential(0)).status == 401
    new.abort()
    assert verify(new.record()).holds


def test_someone_who_resigned_is_a_person_again_in_the_rematch(api):
    old = api.go_fish(HUMAN, HUMAN, BOT)
    old.play(0, RESIGN)
    old.abort()
    assert old.rematch(0, 1).view(0)["legal_moves"]


def test_one_who_is_tired_of_waiting_for_a_rematch_can_start_it_with_bots(api):
    old = api.go_fish(HUMAN, ADA)
    old.abort()
    old.rematch(0).post(0, "/start").ok()
    assert old.post(1, "/rematch").refusal == (409, "game_full")
    assert [it["id"] for it in api.get("/v1/games", player_id="u-17").ok()["games"]] == [old.id]


@pytest.mark.parametrize("doomed", ["old", "new"])
def test_a_game_and_its_rematch_outlive_each_other(api, redis, doomed):
    old = api.go_fish()
    old.abort()
    new = old.rematch(0, 1)
    gone, kept = (old, new) if doomed == "old" else (new, old)
    api.delete(gone.path).ok()
    assert kept.view(0)["rematch_id"] is None
    details = [redis.hvals(key) for key in redis.keys("*:game:*")]
    assert len(details) == 1
    assert gone.id not in str(details)
