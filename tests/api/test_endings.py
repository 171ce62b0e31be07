"""Resigning, timers, abandonment, deletion, erasure and retention."""

from random import Random
from urllib.parse import quote

import pytest

from cardledger.domain.ledger.verify import verify
from cardledger.domain.times import format_time
from cardledger.service.store import keys
from tests.support.clients import BOT, HUMAN, KINGS, OPEN, OPERATOR, SPECTATOR
from tests.support.in_process import DAY
from tests.support.tables import DRAW, RESIGN, ask, discard, kinds, undo


@pytest.fixture
def wait(deployment, clock):
    def wait(seconds):
        clock.advance(seconds)
        deployment.work()

    return wait


def ending(game):
    result = game.view()["result"]
    assert verify(game.record()).holds
    return result["reason"], result["winners"]


def test_with_two_seats_resigning_out_of_turn_gives_the_other_the_game(api):
    game = api.go_fish()
    game.play(1, RESIGN)
    assert ending(game) == ("resigned", [0])


def test_with_more_seats_a_bot_takes_over_and_the_token_only_watches(deployment, api):
    game = api.go_fish(HUMAN, HUMAN, BOT)
    view = game.play(0, RESIGN)["view"]
    assert (view["status"], view["seats"][0]["resigned"]) == ("playing", True)
    deployment.work()
    assert (game.log()[2]["seat"], game.log()[2]["by"]) == (0, "bot")
    assert game.view(0) == game.view(SPECTATOR)
    assert game.view(0, at=1) == game.view(SPECTATOR, at=1)
    assert game.log(0) == game.log(SPECTATOR)
    assert game.move(0, RESIGN).refusal == game.get(0, "/hint").refusal == (403, "forbidden")

    token, game.credentials[0] = game.credentials[0], None
    game.play_out(Random(1), lambda _view: deployment.work())
    assert 0 not in ending(game)[1]
    assert game.view(token)["you"] == 0


@pytest.mark.parametrize("other", [HUMAN, OPEN])
def test_an_aborted_game_has_no_winner_and_no_more_work(api, redis, other):
    game = api.go_fish(BOT, other)
    game.abort()
    assert ending(game) == ("aborted", [])
    assert game.post(OPERATOR, "/abort").refusal == (409, "game_over")
    assert redis.keys("*:due:*") == []


def test_a_bot_waits_for_its_delay_before_each_move(api, wait):
    game = api.hand_and_foot(BOT, HUMAN, bot_delay_ms=2000)
    versions = []
    for seconds in (1.999, 0.001, 1.999, 0.001):
        wait(seconds)
        versions.append(game.view()["version"])
    assert versions == [1, 2, 2, 3]


def test_nothing_within_a_turn_moves_its_deadline(api, clock):
    game = api.hand_and_foot(turn_seconds=60)
    deadline = format_time(clock.now + 60_000)
    for move in (DRAW, KINGS, undo()):
        clock.advance(10)
        game.new_token(0)
        assert game.play(0, move)["view"]["deadline"] == deadline
    assert game.play(0, discard("4C"))["view"]["deadline"] == format_time(clock.now + 60_000)


def test_when_time_runs_out_a_bot_plays_the_rest_of_that_turn_only(api, wait):
    game = api.hand_and_foot(turn_seconds=60)
    game.play(0, DRAW)
    wait(59.999)
    assert game.view()["version"] == 2
    wait(0.001)
    played = game.log()[2:]
    assert {(entry["seat"], entry["by"]) for entry in played} == {(0, "timeout")}
    assert played[0]["events"][0] == {"type": "timed_out", "seat": 0}
    assert game.view(1)["legal_moves"]


def test_a_timeout_that_comes_after_the_players_move_plays_nothing(deployment, api, clock):
    game = api.go_fish(turn_seconds=60)
    clock.advance(60)
    deployment.sweep()
    assert deployment.queues.waiting
    game.play(0, ask("K"))
    deployment.work()
    assert [entry["by"] for entry in game.log()] == ["server", "player"]


def test_a_timeout_that_loses_the_race_to_commit_plays_nothing(deployment, api, wait, monkeypatch):
    game, turn_player = api.go_fish(turn_seconds=60), deployment.job_context.turn_player
    think = turn_player.think

    def think_slowly(*arguments, **more):
        monkeypatch.setattr(turn_player, "think", think)
        game.play(0, ask("K"))
        return think(*arguments, **more)

    monkeypatch.setattr(turn_player, "think", think_slowly)
    wait(60)
    assert [entry["by"] for entry in game.log()] == ["server", "player"]
    wait(60)
    assert {(entry["seat"], entry["by"]) for entry in game.log()[2:]} == {(1, "timeout")}


def test_the_third_timeout_in_a_row_resigns_the_seat(api, wait):
    game = api.create("hand_and_foot", turn_seconds=60)

    def take_turn(seat):
        hand = game.play(seat, DRAW)["view"]["table"]["hand"]
        game.play(seat, discard(hand[0]))

    for present in (False, False, True, False, False):
        take_turn(0) if present else wait(60)
        take_turn(1)
    wait(60)
    assert ending(game) == ("resigned", [1])


def test_a_turn_of_500_entries_is_played_out_for_its_player(deployment, api):
    game = api.hand_and_foot()
    view = game.play(0, DRAW, *[KINGS, undo()] * 249)["view"]
    deployment.work()
    assert game.view(0) == view
    assert game.play(0, KINGS)["view"]["legal_moves"] == []
    assert game.move(0, undo()).refusal == (409, "not_your_turn")
    deployment.work()
    assert (game.view()["turn"], game.log()[-1]["by"]) == (1, "timeout")
    game.abort()
    assert verify(game.record()).holds


def test_a_game_is_abandoned_after_7_days_of_waiting(api, wait):
    game = api.go_fish(HUMAN, OPEN, OPEN)
    wait(7 * DAY - 1)
    assert game.join().ok()["view"]["status"] == "waiting"
    wait(1)
    assert ending(game) == ("abandoned", [])


def test_a_game_is_abandoned_90_days_after_its_last_move(api, wait):
    game = api.go_fish()
    wait(89 * DAY)
    game.play(0, ask("7"))
    wait(90 * DAY - 1)
    game.new_token(0)
    assert game.view()["status"] == "playing"
    wait(1)
    assert ending(game) == ("abandoned", [])


def test_both_lifetimes_are_settings(deploy, clock):
    deployment = deploy(waiting_days=1, idle_days=2)
    api = deployment.web()
    games = api.go_fish(HUMAN, OPEN), api.go_fish()
    for expected in (["finished", "playing"], ["finished", "finished"]):
        clock.advance(DAY)
        deployment.work()
        assert [game.view()["status"] for game in games] == expected


def test_a_deleted_game_is_gone_from_every_process(deployment, api):
    game = api.go_fish({**HUMAN, "player_id": "u-17"}, OPEN)
    elsewhere = game.via(deployment.web())
    elsewhere.view(0)
    assert api.delete(game.path).status == 204
    assert elsewhere.post(0, "/start").status == elsewhere.join().status == 404
    assert api.get("/v1/games", player_id="u-17").ok()["games"] == []


@pytest.mark.parametrize("player_id", ["u-17", "a/b//c/", "é {0a} *?\n"])
def test_an_erased_player_leaves_no_trace_and_the_records_still_verify(api, redis, player_id):
    ada = {**HUMAN, "name": "Ada Lovelace", "player_id": player_id}
    grace = {**HUMAN, "name": "Grace", "player_id": "u-18"}
    finished, live = api.go_fish(ada, grace), api.go_fish(ada, grace)
    head = finished.abort()["head"]
    rematch = finished.rematch(1)

    for _ in range(2):
        assert api.delete(f"/v1/players/{quote(player_id, safe='')}").status == 204
    for game in (finished, live, rematch):
        erased, kept = game.view()["seats"]
        assert (erased["name"], erased.get("player_id"), kept) == (None, None, grace)
    assert api.get("/v1/games", player_id=player_id).ok()["games"] == []
    assert len(api.get("/v1/games", player_id="u-18").ok()["games"]) == 3
    assert "Lovelace" not in str([redis.hvals(key) for key in redis.keys("*:game:*")])
    assert finished.record()["names"] == [None, "Grace"]
    assert verify(finished.record(), head=head).holds
    assert kinds(live.play(0, ask("7"))["entry"]["events"])[0] == "asked"


def test_a_damaged_game_is_named_and_keeps_no_other_from_being_erased(api, redis, clock):
    ada = {**HUMAN, "name": "Ada", "player_id": "u-17"}
    sound = api.go_fish(ada, HUMAN)
    sound.abort()
    clock.advance(1)
    damaged = sound.rematch(0)
    redis.hset(keys.own("game", damaged.id), "info", "?")
    answer = api.delete("/v1/players/u-17")
    assert answer.refusal == (503, "game_corrupt")
    assert damaged.id in answer.json["detail"]
    assert sound.view()["seats"][0]["name"] is None
    for path in (sound.path, damaged.path, "/v1/players/u-17"):
        assert api.delete(path).status == 204


def test_finished_games_are_kept_by_default(api, wait):
    game = api.go_fish()
    game.abort()
    wait(3650 * DAY)
    assert game.get(0).status == 200


def test_retention_deletes_games_by_when_they_finished(deploy, clock):
    deployment = deploy(retention_days=30)
    api = deployment.web()
    early, late, live = api.go_fish(), api.go_fish(), api.go_fish()
    early.abort()
    clock.advance(2)
    late.abort()
    clock.advance(30 * DAY - 1)
    deployment.work()
    assert [game.get(0).status for game in (early, late, live)] == [404, 200, 200]
