"""The host, reserved seats, the join policy, filling with bots, stand-ins and links."""

import pytest

from cardledger.domain.ledger.verify import verify
from cardledger.service.application.recheck import MarkRecheck
from tests.support.clients import API_KEY, BOT, HUMAN, OPEN, OPERATOR, SPECTATOR
from tests.support.in_process import DAY
from tests.support.tables import RESIGN

ADA, FOR_BOB = {**HUMAN, "player_id": "ada"}, {**OPEN, "player_id": "bob"}
FORBIDDEN = (403, "forbidden")
SETTINGS = {
    "host_seat": 0,
    "join_policy": "players",
    "fill_with_bots_after": 30,
    "on_timeout": "stand_in",
}


@pytest.fixture
def hosted(api):
    game = api.create("go_fish", HUMAN, OPEN, OPEN, host_seat=0)
    game.join().ok()
    return game


def kinds_of_seats(game):
    return [seat["kind"] for seat in game.view()["seats"]]


def test_a_view_has_the_settings_that_were_given_and_a_rematch_keeps_them(api):
    assert not SETTINGS.keys() & api.go_fish().view().keys()
    game = api.go_fish(**SETTINGS)
    game.abort()
    for view in (game.view(SPECTATOR), game.rematch(1).view()):
        assert {name: view[name] for name in SETTINGS} == SETTINGS


@pytest.mark.parametrize(
    "setting",
    [
        {"host_seat": 3},
        {"host_seat": 1},
        {"host_seat": -1},
        {"join_policy": "anyone"},
        {"fill_with_bots_after": 0},
        {"on_timeout": "wait"},
    ],
)
def test_a_bad_setting_is_pointed_at(api, setting):
    body = {"game": "go_fish", "seats": [HUMAN, BOT, OPEN], **setting}
    assert api.post("/v1/games", body).pointers == [f"/{name}" for name in setting]


def test_only_the_host_starts_removes_or_aborts(hosted):
    answers = [hosted.post(1, "/start"), hosted.leave(1, 0), hosted.post(1, "/abort")]
    assert {answer.refusal for answer in answers} == {FORBIDDEN}
    hosted.leave(0, 1).ok()
    assert hosted.post(0, "/abort").ok()["result"]["reason"] == "aborted"


@pytest.mark.parametrize(
    "fault",
    [{"body": b"{"}, {"body": {"level": 1}}, {"key": ""}, {"headers": {"Content-Type": "a/b"}}],
)
def test_a_seat_that_is_not_the_hosts_is_told_so_before_any_other_fault(hosted, fault):
    def ask(seat, route):
        return hosted.post(seat, route, **{"body": {}, **fault})

    for route in ("/start", "/invite", "/abort"):
        assert ask(1, route).refusal == FORBIDDEN
        assert ask(0, route).status in (400, 415, 422)
    hosted.post(0, "/start").ok()
    assert ask(0, "/abort").refusal == FORBIDDEN


def test_after_the_deal_the_host_is_a_seat_like_any_other(hosted):
    hosted.post(0, "/start").ok()
    assert hosted.post(0, "/abort").refusal == FORBIDDEN


@pytest.mark.parametrize("who", [0, OPERATOR])
def test_a_game_whose_host_goes_is_aborted(hosted, who):
    hosted.leave(who, 0).ok()
    assert hosted.view(1)["result"]["reason"] == "aborted"
    assert verify(hosted.record()).holds


def test_a_player_is_the_host_only_once_seated(api):
    game, bob = api.create("go_fish", FOR_BOB, OPEN, HUMAN, host_seat=0), api.player_token("bob")
    assert game.leave(bob, 2).refusal == FORBIDDEN
    game.join(by=bob).ok()
    game.leave(bob, 2).ok()
    assert game.post(bob, "/start").ok()["status"] == "playing"


def test_a_rematch_has_no_host_if_a_bot_took_that_seat(api):
    old = api.create("go_fish", OPEN, HUMAN, HUMAN, host_seat=0)
    old.post(OPERATOR, "/start").ok()
    old.abort()
    assert "host_seat" not in old.rematch(1).post(1, "/start").ok()


def test_a_reserved_seat_is_for_its_player_alone(api):
    game = api.create("go_fish", ADA, FOR_BOB, OPEN)
    bob, cy = api.player_token("bob"), api.player_token("cy")
    assert game.view(SPECTATOR)["seats"][1] == {"kind": "open", "name": None, "reserved": True}
    assert game.join(seat=1).refusal == game.join(by=cy, seat=1).refusal == (409, "game_full")
    assert game.join(by=bob, seat=2).pointers == ["/seat"]
    assert game.join().ok()["seat"] == 2
    assert game.join().refusal == (409, "game_full")
    assert game.join(by=API_KEY, player_id="ada").pointers == ["/player_id"]
    [invite] = api.get("/v1/me/games", by=bob).ok()["games"]
    seated = game.join("Bob", by=bob, invite_code=invite["invite_code"]).ok()
    assert seated["view"]["seats"][1] == {"kind": "human", "name": "Bob"}


def test_a_player_gets_the_reserved_seat_and_not_the_lowest(api):
    game = api.create("go_fish", OPEN, FOR_BOB)
    assert game.join(by=API_KEY, player_id="bob").ok()["seat"] == 1
    twice = {"game": "go_fish", "seats": [FOR_BOB, FOR_BOB]}
    assert api.post("/v1/games", twice).pointers == ["/seats/1/player_id"]


def test_a_reservation_outlasts_leaving_but_not_declining(api):
    game, bob = api.create("go_fish", ADA, FOR_BOB, OPEN), api.player_token("bob")
    game.join(by=bob).ok()
    for _ in range(2):
        game.leave(bob, 1, key="leave").ok()
        assert game.join(seat=1).refusal == (409, "game_full")
    game.leave(bob, 1).ok()
    assert api.get("/v1/me/games", by=bob).ok()["games"] == []
    assert game.join().ok()["seat"] == 1


@pytest.mark.parametrize("by_operator", [False, True])
def test_no_stranger_gets_the_seat_of_a_host_who_declines(api, by_operator):
    game = api.create("go_fish", ADA, FOR_BOB, OPEN, host_seat=1)
    game.leave(OPERATOR if by_operator else api.player_token("bob"), 1).ok()
    assert game.view()["result"]["reason"] == "aborted"


@pytest.mark.parametrize("how", ["removed", "erased"])
def test_a_reservation_ends_when_its_player_is_removed_or_erased(api, how):
    game = api.create("go_fish", ADA, FOR_BOB, OPEN)
    if how == "removed":
        game.join(by=API_KEY, player_id="bob").ok()
    api.delete(f"{game.path}/seats/1" if how == "removed" else "/v1/players/bob").ok()
    assert game.view()["seats"][1] == {"kind": "open", "name": None}
    assert game.join().ok()["seat"] == 1


def test_the_players_policy_lets_no_guest_in(deployment):
    api = deployment.web(guests=True)
    body = {"game": "go_fish", "seats": [HUMAN, OPEN], "join_policy": "players"}
    assert api.post("/v1/games", body, by=None).refusal == FORBIDDEN
    game = api.create("go_fish", OPEN, OPEN, join_policy="players")
    assert game.join().refusal == FORBIDDEN
    game.join(by=api.player_token("bob")).ok()
    game.join(by=API_KEY).ok()


def test_open_seats_get_bots_after_the_wait_whoever_came_and_went(deployment, api, clock):
    game = api.create("go_fish", HUMAN, FOR_BOB, OPEN, fill_with_bots_after=30)
    clock.advance(29.999)
    game.join().ok()
    game.leave(2, 2).ok()
    deployment.work()
    assert kinds_of_seats(game) == ["human", "open", "open"]
    clock.advance(0.001)
    deployment.work()
    assert kinds_of_seats(game) == ["human", "bot", "bot"]
    assert game.get(2).status == 401
    assert game.get(api.player_token("bob")).refusal == FORBIDDEN
    game.abort()
    assert verify(game.record()).holds


def test_bots_wait_for_a_person_to_play_with(deployment, api, clock):
    deserted, revived = (api.go_fish(HUMAN, OPEN, OPEN, fill_with_bots_after=30) for _ in range(2))
    for game in (deserted, revived):
        game.leave(0, 0).ok()
    clock.advance(60)
    deployment.work()
    assert kinds_of_seats(deserted) == kinds_of_seats(revived) == ["open"] * 3

    revived.join().ok()
    deployment.work()
    assert kinds_of_seats(revived) == ["human", "bot", "bot"]
    clock.advance(7 * DAY)
    deployment.work()
    assert deserted.view()["result"]["reason"] == "abandoned"


def test_a_game_that_would_wait_too_long_for_its_bots_is_abandoned(deployment, api, clock):
    game = api.go_fish(HUMAN, OPEN, fill_with_bots_after=8 * DAY)
    clock.advance(7 * DAY)
    deployment.work()
    assert game.view()["result"]["reason"] == "abandoned"


def test_a_mark_that_is_late_is_brought_back_to_the_time_for_bots(deployment, api, clock):
    game, commands = api.go_fish(HUMAN, OPEN, fill_with_bots_after=30), deployment.commands()
    commands.store.turns.postpone(game.id, clock.now + 3_600_000)
    recheck = MarkRecheck(commands)
    recheck.request(game.id[:2])
    assert recheck.step()
    assert commands.store.turns.due_at(game.id) == clock.now + 30_000


def test_a_rated_game_is_never_filled_with_bots(api):
    body = {"game": "go_fish", "seats": [ADA, FOR_BOB], "rated": True, "fill_with_bots_after": 9}
    assert api.post("/v1/games", body).pointers == ["/fill_with_bots_after"]


def time_out(deployment, clock, game, turns):
    for _ in range(turns):
        clock.advance(60)
        deployment.work()
    return game.view(0)


def test_with_a_stand_in_someone_who_was_away_plays_on(deployment, api, clock):
    # A game of four rounds, which can't be over in these five turns.
    game = api.create(
        "hand_and_foot", HUMAN, {**BOT, "level": "easy"}, turn_seconds=60, on_timeout="stand_in"
    )
    view = time_out(deployment, clock, game, 4)
    assert view["seats"][0] == {"kind": "human", "name": None, "timeouts_in_a_row": 4}
    while view["turn"] == 0:
        view = game.play(0, next(it for it in view["legal_moves"] if it["type"] != "undo"))["view"]
    assert view["seats"][0]["timeouts_in_a_row"] == 0
    game.abort()
    assert game.record()["format_version"] == 2
    assert verify(game.record()).holds


def test_a_view_tells_timeouts_from_giving_up(deployment, api, clock):
    game = api.hand_and_foot(HUMAN, BOT, turn_seconds=60)
    seat = time_out(deployment, clock, game, 3)["seats"][0]
    assert (seat["resigned"], seat["timed_out"], seat["timeouts_in_a_row"]) == (True, True, 3)
    assert "timed_out" not in api.go_fish(turn_seconds=60).play(0, RESIGN)["view"]["seats"][0]


def test_links_give_a_spectator_no_invite_code_and_lead_to_the_rematch(api):
    game = api.go_fish(HUMAN, OPEN)
    links = {"spectator_token": game.credential(SPECTATOR), "rematch_spectator_token": None}
    for who, code in ((0, game.invite_code), (OPERATOR, game.invite_code), (SPECTATOR, None)):
        assert game.get(who, "/links").ok() == {**links, "invite_code": code}
    game.join().ok()
    game.abort()
    new = game.rematch(0, 1)
    seen = new.view(game.get(SPECTATOR, "/links").ok()["rematch_spectator_token"])
    assert (seen["status"], seen["you"], seen["table"]["hand"]) == ("playing", None, None)
    api.delete(new.path).ok()
    assert game.get(0, "/links").ok()["rematch_spectator_token"] is None
