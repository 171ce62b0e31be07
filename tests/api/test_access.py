"""Who may do what."""

import pytest

from cardledger.service.api.schemas.replays import ReplayRequest
from tests.support.clients import API_KEY, BOT, GUEST, HUMAN, OPEN, OPERATOR, PLAYER, SPECTATOR
from tests.support.contract import SPEC
from tests.support.tables import ask
from tests.support.tickets import search

SEAT = 0
READERS = {OPERATOR, SEAT, SPECTATOR}
NEW_GAME = {"game": "go_fish", "seats": [HUMAN, BOT]}

# Each route, the state that lets it succeed, and who may call it. A player is named only on a
# route that is about no game. players/test_every_route.py goes through this table too.
GUARDED = [
    ("POST /v1/games", "playing", {OPERATOR, PLAYER}),
    ("GET /v1/games", "playing", {OPERATOR}),
    ("GET /v1/invites/{code}", "waiting", {OPERATOR, PLAYER, GUEST}),
    ("POST /v1/join", "waiting", {OPERATOR, PLAYER, GUEST}),
    ("POST /v1/games/{id}/start", "waiting", {OPERATOR, SEAT}),
    ("GET /v1/games/{id}", "playing", READERS),
    ("POST /v1/games/{id}/moves", "playing", {SEAT}),
    ("GET /v1/games/{id}/events", "playing", READERS),
    ("GET /v1/games/{id}/feed", "playing", READERS),
    ("GET /v1/games/{id}/hint", "playing", {SEAT}),
    ("GET /v1/games/{id}/record", "finished", READERS),
    ("GET /v1/games/{id}/receipt", "playing", READERS),
    ("GET /v1/games/{id}/review", "finished", READERS),
    ("POST /v1/games/{id}/rematch", "finished", {SEAT}),
    ("POST /v1/games/{id}/rematch/commitment", "finished", {SEAT}),
    ("DELETE /v1/games/{id}/seats/{n}", "waiting", {OPERATOR, SEAT}),
    ("GET /v1/games/{id}/links", "waiting", READERS),
    ("POST /v1/games/{id}/invite", "waiting", {OPERATOR}),
    ("GET /v1/games/{id}/invite/qr", "waiting", {OPERATOR, SEAT}),
    ("POST /v1/games/{id}/seats/{n}/token", "playing", {OPERATOR}),
    ("POST /v1/games/{id}/abort", "playing", {OPERATOR}),
    ("DELETE /v1/games/{id}", "playing", {OPERATOR}),
    ("DELETE /v1/players/{player_id}", "playing", {OPERATOR}),
    ("POST /v1/player-tokens", "playing", {OPERATOR}),
    ("GET /v1/me", "playing", {PLAYER}),
    ("GET /v1/me/games", "playing", {PLAYER}),
    ("GET /v1/stats", "playing", {OPERATOR, PLAYER}),
    ("GET /v1/luck", "playing", {OPERATOR, PLAYER}),
    ("GET /v1/leaderboard", "playing", {OPERATOR, PLAYER}),
    ("POST /v1/matchmaking", "playing", {OPERATOR, PLAYER}),
    ("GET /v1/matchmaking/{ticket_id}", "playing", {OPERATOR, PLAYER}),
    ("DELETE /v1/matchmaking/{ticket_id}", "playing", {OPERATOR, PLAYER}),
    ("POST /v1/replays", "playing", {OPERATOR, PLAYER}),
    ("GET /metrics", "playing", {OPERATOR}),
]
NEED_A_DATABASE = {"GET /v1/stats", "GET /v1/luck", "GET /v1/leaderboard"}
PUBLIC = ["/v1/rules", "/v1/keys", "/healthz", "/readyz", "/openapi.yaml"]
each_route = pytest.mark.parametrize(
    ("route", "status", "allowed"), GUARDED, ids=[route for route, *_ in GUARDED]
)


def game_that_is(status, api):
    game = api.go_fish(HUMAN, OPEN if status == "waiting" else HUMAN)
    if status == "finished":
        game.abort()
    return game


def call(route, game, credential):
    method, path = route.split()
    # A player's token says who asks.
    asker = {} if str(credential).startswith("clp_") else {"player_id": "u-17"}
    bodies = {
        "POST /v1/games": NEW_GAME,
        "POST /v1/join": {"invite_code": game.invite_code, "name": "Grace"},
        "POST /v1/player-tokens": {"player_id": "u-17"},
        "POST /v1/matchmaking": {"game": "go_fish", **asker},
        "POST /v1/games/{id}/moves": ask("7"),
        "POST /v1/replays": ReplayRequest.example,
    }
    if "{ticket_id}" in path:
        path = search(game.client, "u-17").path
    path = path.format(id=game.id, code=game.invite_code, n=0, player_id="u-17")
    query = {"/v1/stats": {"player_id": "u-17"}, "/v1/leaderboard": {"game": "go_fish"}}
    query["/v1/luck"] = query["/v1/stats"]
    query[f"{game.path}/review"] = {"seat": 0}
    return game.client.request(
        method, path, bodies.get(route), by=credential, **query.get(path, {})
    )


def test_every_route_of_the_spec_is_in_this_table():
    routes = {f"{method.upper()} {path}" for path, ops in SPEC["paths"].items() for method in ops}
    # The socket takes its credential later, and has tests of its own.
    unguarded = {f"GET {path}" for path in (*PUBLIC, "/v1/socket")}
    assert routes == {route for route, *_ in GUARDED} | unguarded


@each_route
def test_each_caller_may_do_only_what_its_role_allows(api, route, status, allowed):
    for who in (OPERATOR, SEAT, SPECTATOR, GUEST):
        game = game_that_is(status, api)
        before = game.view()
        answer = call(route, game, game.credential(who))
        if who in allowed:
            assert answer.status < 300 or (route in NEED_A_DATABASE and answer.status == 501), who
        else:
            assert answer.refusal == ((401, "unauthorized") if who == GUEST else (403, "forbidden"))
            assert game.view() == before


@each_route
def test_a_wrong_credential_is_unauthorized(api, route, status, allowed):
    game, other = game_that_is(status, api), api.go_fish()
    token, others_token = game.credential(SEAT), other.credential(SEAT)
    wrong = [
        "nonsense",
        API_KEY + "x",
        API_KEY[:-1],
        token[:-1] + ("A" if token[-1] != "A" else "B"),
        token.replace("_0_0_", "_1_0_", 1),
        token.replace("_0_0_", "_9_0_", 1),
        token.replace("_0_0_", "_0_1_", 1),
        others_token.replace(other.id, game.id),
        *([others_token] if "{id}" in route else []),
    ]
    for credential in wrong:
        answer = call(route, game, credential)
        assert answer.refusal == (401, "unauthorized"), credential
        assert answer.headers["WWW-Authenticate"] == "Bearer"
        assert credential.encode() not in answer.body


@pytest.mark.parametrize("route", [route for route, *_ in GUARDED if "{id}" in route])
def test_a_deleted_game_is_not_found(api, route):
    game = api.go_fish()
    api.delete(game.path).ok()
    who = SEAT if route.endswith(("moves", "hint", "rematch", "commitment")) else OPERATOR
    assert call(route, game, game.credential(who)).refusal == (404, "not_found")


@pytest.mark.parametrize("path", PUBLIC)
def test_some_routes_need_no_credential(api, path):
    assert api.get(path, by=None).status == 200


def test_the_scheme_is_bearer_in_either_case(api):
    def listing(authorization):
        return api.get("/v1/games", headers={"Authorization": authorization}).status

    assert listing(f"bearer {API_KEY}") == 200
    assert [listing(it) for it in (API_KEY, f"Basic {API_KEY}", "Bearer", "Bearer é")] == [401] * 4


def test_only_the_feed_takes_its_credential_in_the_query(api):
    game = api.go_fish()
    assert game.get(GUEST, "/feed", access_token=game.credential(0)).status == 200
    assert game.get(GUEST, "/feed", access_token="nonsense").status == 401
    assert game.get(GUEST, "/events", access_token=game.credential(0)).status == 401


def test_each_of_several_api_keys_is_the_operators(deployment):
    api = deployment.web(api_keys=(API_KEY, "the-next-key"))
    assert "metadata" in api.go_fish().view("the-next-key")


def test_without_api_keys_no_credential_is_the_operator(deployment):
    api = deployment.web(api_keys=())
    created = api.post("/v1/games", NEW_GAME, by=None).ok()
    path = f"/v1/games/{created['id']}"
    assert "metadata" in api.get(path, by=None).ok()
    assert api.get(path, by=created["seat_tokens"][0]).ok()["you"] == 0
    assert api.get(path, by="nonsense").status == 401


def test_without_api_keys_only_loopback_names_are_answered(deployment):
    api = deployment.web(api_keys=())

    def status_as(host):
        return api.get("/v1/games", by=None, headers={"Host": host}).status

    assert {status_as(it) for it in ("localhost:8000", "127.0.0.1", "[::1]:80")} == {200}
    foreign = ("cards.example", "localhost.example", "127.0.0.1.example", "192.0.2.1")
    assert {status_as(it) for it in foreign} == {403}


@pytest.mark.parametrize(
    "header", ["Forwarded", "X-Forwarded-For", "x-forwarded-proto", "X-Real-IP", "Via"]
)
def test_a_proxy_needs_an_api_key_or_a_sign_in_of_its_own(deployment, api, header):
    proxied = {"by": None, "headers": {header: ""}}
    keyless, signed_in = (deployment.web(api_keys=(), proxy_signs_in=it) for it in (False, True))
    assert keyless.get("/v1/games", **proxied).refusal == (403, "forbidden")
    assert signed_in.get("/v1/games", **proxied).status == 200
    assert api.get("/v1/games", **proxied).status == 401
    assert api.get("/v1/games", headers={header: ""}).status == 200
    # A page that has rebound its name can add such a header too.
    rebound = {header: "", "Host": "cards.example"}
    assert signed_in.get("/v1/games", by=None, headers=rebound).status == 403


def test_player_ids_and_metadata_are_shown_to_the_operator_alone(api):
    game = api.go_fish({**HUMAN, "player_id": "u-17"}, OPEN, OPEN, metadata={"room": "lounge"})
    assert game.view()["metadata"] == {"room": "lounge"}
    assert game.view()["seats"][0]["player_id"] == "u-17"
    answers = [api.get(f"/v1/invites/{game.invite_code}", by=None), game.join()]
    game.abort()
    for who in (0, SPECTATOR):
        answers += [game.get(who, route) for route in ("", "/events", "/record")]
    for answer in answers:
        assert answer.status == 200
        assert b"u-17" not in answer.body
        assert b"lounge" not in answer.body


@pytest.mark.parametrize(
    "overreach",
    [
        {"seats": [HUMAN, HUMAN]},
        {"seats": [{**HUMAN, "player_id": "u-17"}, BOT]},
        {"metadata": {}},
    ],
)
def test_a_guest_creates_games_with_one_human_and_nothing_of_the_operators(deployment, overreach):
    api = deployment.web(guests=True)
    assert api.post("/v1/games", NEW_GAME | overreach, by=None).refusal == (403, "forbidden")
    assert api.get("/v1/games").ok()["games"] == []
    assert api.post("/v1/games", NEW_GAME, by=None).ok()["seat_tokens"][0]


def test_only_the_operator_joins_with_a_player_id(api):
    game = api.go_fish(HUMAN, OPEN)
    assert game.join(player_id="u-17").refusal == (403, "forbidden")
    game.join(player_id="u-17", by=API_KEY).ok()
    assert game.view()["seats"][1]["player_id"] == "u-17"


def test_one_more_token_leaves_the_first_working_and_tells_the_table(api):
    game = api.go_fish()
    second = game.new_token(0)
    assert second != game.credential(0)
    assert game.view(second) == game.view(0)
    assert game.log(1)[-1]["events"] == [{"type": "token_issued", "seat": 0, "revoked": False}]


def test_revoking_ends_a_seats_earlier_tokens_in_every_process(deployment, api):
    game = api.go_fish()
    elsewhere = game.via(deployment.web())
    earlier = [game.credential(0), game.new_token(0)]
    elsewhere.view(0)
    newest = game.new_token(0, revoke=True)
    for token in earlier:
        assert elsewhere.move(token, ask("7")).refusal == (401, "unauthorized")
        assert elsewhere.get(token).status == game.get(token).status == 401
    assert [elsewhere.view(who)["you"] for who in (newest, 1, SPECTATOR)] == [0, 1, None]


def test_a_token_issued_after_the_end_leaves_the_record_alone(api):
    game = game_that_is("finished", api)
    record = game.record()
    assert game.view(game.new_token(0, revoke=True))["you"] == 0
    assert game.get(0).status == 401
    assert game.record() == record


def test_only_a_persons_seat_has_tokens(api):
    game = api.go_fish(HUMAN, BOT, OPEN)
    statuses = [game.post(OPERATOR, f"/seats/{seat}/token").status for seat in range(4)]
    assert statuses == [200, 422, 422, 404]
