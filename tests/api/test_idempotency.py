"""An Idempotency-Key makes any POST safe to repeat."""

from uuid import uuid4

import pytest

from tests.support.clients import API_KEY, BOT, HUMAN, KINGS, OPEN, OPERATOR, Game, seqs
from tests.support.in_process import DAY
from tests.support.races import at_once
from tests.support.tables import DRAW, ask, undo

MISMATCH = (422, "idempotency_mismatch")
NEW_GAME = {"game": "go_fish", "seats": [HUMAN, OPEN]}
ROUTES = ["create", "join", "start", "move", "token", "abort", "rematch"]


def keyed_request(route, api):
    """A path, a credential, a body, and another body that the route would take as well."""
    game = api.go_fish(HUMAN, OPEN, OPEN) if route in ("join", "start") else api.go_fish()
    if route == "rematch":
        game.abort()
    seat, joiner = game.credential(0), {"invite_code": game.invite_code, "name": "Grace"}
    return {
        "create": ("/v1/games", API_KEY, NEW_GAME, NEW_GAME | {"hints": False}),
        "join": ("/v1/join", API_KEY, joiner, joiner | {"name": "Alan"}),
        "start": (f"{game.path}/start", seat, {}, {"level": "easy"}),
        "move": (f"{game.path}/moves", seat, ask("7"), ask("K")),
        "token": (f"{game.path}/seats/0/token", API_KEY, {"revoke": True}, {}),
        "abort": (f"{game.path}/abort", API_KEY, {}, None),
        "rematch": (f"{game.path}/rematch", seat, {"entropy": "a"}, {"entropy": "b"}),
    }[route]


def all_games(api):
    return api.get("/v1/games").ok()["games"]


@pytest.mark.parametrize("route", ROUTES)
def test_a_repeat_a_day_later_on_another_process_gets_the_first_reply(deployment, clock, route):
    api = deployment.web()
    path, by, body, _ = keyed_request(route, api)
    first = api.post(path, body, by=by, key="k" * 128)
    games = all_games(api)
    clock.advance(DAY)
    for process in (api, deployment.web()):
        repeat = process.post(path, dict(reversed(body.items())), by=by, key="k" * 128)
        assert (repeat.status, repeat.json) == (first.status, first.ok())
        assert (first.replayed, repeat.replayed) == (False, True)
    assert all_games(api) == games


@pytest.mark.parametrize("route", ROUTES)
def test_concurrent_repeats_act_once(deployment, route):
    processes = [deployment.web(), deployment.web()]
    path, by, body, _ = keyed_request(route, processes[0])
    answers = at_once(lambda api: api.post(path, body, by=by, key="k"), processes * 4)
    assert all(answer.ok() == answers[0].ok() for answer in answers)
    assert sum(not answer.replayed for answer in answers) == 1


@pytest.mark.parametrize("route", [route for route in ROUTES if route != "abort"])
def test_the_same_key_with_another_body_is_refused(api, route):
    path, by, body, other_body = keyed_request(route, api)
    api.post(path, body, by=by, key="k").ok()
    games = all_games(api)
    assert api.post(path, other_body, by=by, key="k").refusal == MISMATCH
    assert all_games(api) == games


def test_the_same_key_on_another_route_of_the_game_is_refused(api):
    game = api.go_fish()
    game.post(OPERATOR, "/seats/0/token", key="k").ok()
    assert game.post(OPERATOR, "/seats/1/token", key="k").refusal == MISMATCH
    assert game.post(OPERATOR, "/abort", key="k").refusal == MISMATCH
    game.move(0, {"type": "resign"}, key="k").ok()
    assert game.post(0, "/rematch", key="k").refusal == MISMATCH
    assert len(all_games(api)) == 1


def test_a_repeated_move_gets_its_first_entry_and_the_current_view(api, clock):
    game = api.go_fish()
    move = {**ask("K"), "expected_version": 1}
    first = game.move(0, move, key="k").ok()
    for _ in range(6):
        game.new_token(1)
    game.abort()
    clock.advance(400 * DAY)
    assert game.move(0, move, key="k").ok() == {"entry": first["entry"], "view": game.view(0)}


def test_a_repeat_does_not_bring_back_a_move_that_was_undone(api):
    game = api.hand_and_foot()
    game.play(0, DRAW)
    first = game.move(0, KINGS, key="k").ok()
    undone = game.play(0, undo())
    repeat = game.move(0, KINGS, key="k")
    assert repeat.replayed
    assert repeat.ok() == {"entry": first["entry"], "view": undone["view"]}
    assert seqs(game.log()) == [1, 2, 4]


def test_a_refusal_is_not_remembered(api):
    game = api.go_fish()
    assert game.move(1, ask("9"), key="k").status == 409
    game.play(0, ask("K"))
    answer = game.move(1, ask("9"), key="k")
    assert (answer.status, answer.replayed) == (200, False)


def test_a_key_belongs_to_a_seat_whichever_token_it_uses(api):
    game = api.go_fish()
    game.move(0, ask("K"), key="k").ok()
    assert game.move(1, ask("9"), key="k").ok()["entry"]["seat"] == 1
    assert game.move(game.new_token(0, revoke=True), ask("K"), key="k").replayed
    assert game.move(0, ask("K"), key="k").status == 401


def test_callers_who_choose_the_same_key_get_games_of_their_own(deployment):
    api, key = deployment.web(api_keys=(API_KEY, "another"), guests=True), str(uuid4())
    callers = (API_KEY, "another", None)
    assert len({api.post("/v1/games", NEW_GAME, by=by, key=key).ok()["id"] for by in callers}) == 3


def test_a_guests_key_must_be_a_uuid(deployment):
    api = deployment.web(guests=True)
    game, key = api.go_fish(HUMAN, OPEN), str(uuid4())
    assert api.post("/v1/games", NEW_GAME, by=None, key="1").pointers == ["/Idempotency-Key"]
    assert game.join(key="1").pointers == ["/Idempotency-Key"]
    assert game.join(key=key).ok() == game.join(key=key).ok()


def test_a_repeated_create_gives_away_no_token_of_someone_who_joined_since(api):
    first = api.post("/v1/games", NEW_GAME, key="k").ok()
    Game.made(api, first).join().ok()
    assert api.post("/v1/games", NEW_GAME, key="k").ok()["seat_tokens"] == first["seat_tokens"]


def test_a_repeated_join_shows_no_cards_once_its_token_is_revoked(api):
    game, key = api.go_fish(BOT, OPEN), str(uuid4())
    assert game.join(key=key).ok()["view"]["table"]["hand"]
    game.new_token(1, revoke=True)
    repeat = game.join(key=key).ok()
    assert repeat["view"]["table"]["hand"] is None
    assert game.get(repeat["token"]).status == 401
