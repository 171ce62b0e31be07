"""Rate limits, proxies and CORS."""

from ipaddress import ip_network

import pytest

from tests.support.clients import API_KEY, BOT, HUMAN, OPEN
from tests.support.tables import ask

LIMITED = (429, "rate_limited")
PROXIES = (ip_network("10.0.0.0/8"),)
APP = "https://app.example"


def test_a_token_past_its_limit_waits_for_as_long_as_it_is_told(deployment, clock):
    game = deployment.web(token_limit=5).go_fish()
    clock.advance(17.5)
    assert [game.get(0).status for _ in range(5)] == [200] * 5
    refused = game.move(0, ask("7"))
    assert refused.refusal == LIMITED
    assert game.view(1)["version"] == game.view()["version"] == 1
    clock.advance(int(refused.headers["Retry-After"]) - 1)
    assert game.get(0).refusal == LIMITED
    clock.advance(1)
    assert game.move(0, ask("7")).status == 200


@pytest.mark.parametrize("limit", [6, 200])
def test_processes_share_a_limit_to_within_a_fiftieth_each(deployment, limit):
    here = deployment.web(token_limit=limit).go_fish()
    games = [here, here.via(deployment.web(token_limit=limit))]
    statuses = [games[turn % 2].get(0).status for turn in range(limit + 30)]
    assert statuses[:limit] == [200] * limit
    assert statuses.count(200) <= limit + 2 * (limit // 50)


def test_the_operator_has_no_limit(deployment):
    api = deployment.web(token_limit=1, guest_limit=1, invite_guess_limit=1)
    assert {api.get("/v1/invites/0AAAAAAAAAAA").status for _ in range(5)} == {404}


def test_guests_are_limited_by_address(deployment):
    api = deployment.web(guests=True, guest_limit=3)
    body = {"game": "go_fish", "seats": [HUMAN, BOT]}
    assert [api.post("/v1/games", body, by=None).status for _ in range(4)] == [201] * 3 + [429]
    assert api.seen_from("192.0.2.2").post("/v1/games", body, by=None).status == 201
    assert len(api.get("/v1/games").ok()["games"]) == 4


def test_wrong_credentials_are_limited_without_locking_out_a_neighbour(deployment):
    api = deployment.web(bad_credential_limit=3)
    game = api.go_fish()
    wrong = ["nonsense", game.credential(0)[:-32] + "x" * 32, None, "more-nonsense"]
    assert [api.get(game.path, by=it).status for it in wrong] == [401, 401, 401, 429]
    assert api.seen_from("192.0.2.2").get(game.path, by="nonsense").status == 401
    assert game.get(0).status == game.get(API_KEY).status == 200


def test_after_too_many_wrong_invite_codes_even_a_right_one_waits(deployment, clock):
    api = deployment.web(invite_guess_limit=2)
    game = api.go_fish(HUMAN, OPEN)
    preview = f"/v1/invites/{game.invite_code}"
    assert [api.get(preview, by=None).status for _ in range(3)] == [200] * 3
    assert api.get("/v1/invites/0AAAAAAAAAAA", by=None).status == 404
    assert game.join(invite_code="nonsense").status == 404
    assert api.get(preview, by=None).refusal == game.join().refusal == LIMITED
    clock.advance(60)
    assert game.join().status == 200


def test_a_limit_can_be_lifted(deployment):
    api = deployment.web(bad_credential_limit=None)
    assert {api.get("/v1/games", by="nonsense").status for _ in range(70)} == {401}


@pytest.mark.parametrize(
    ("first", "second", "same_caller"),
    [
        (("192.0.2.1", "198.51.100.1"), ("192.0.2.1", "198.51.100.2"), True),
        (("10.0.0.1", "192.0.2.1"), ("10.0.0.1", "192.0.2.2"), False),
        (("10.0.0.1", "192.0.2.1"), ("10.0.0.2", "192.0.2.1, 10.0.0.3"), True),
        (("10.0.0.1", "198.51.100.1, 192.0.2.1"), ("10.0.0.1", "198.51.100.2, 192.0.2.1"), True),
        (("10.0.0.1", "nonsense"), ("10.0.0.1", "other nonsense"), True),
        (("10.0.0.1", "192.0.2.1:50000"), ("10.0.0.1", "192.0.2.2:50000"), False),
        (("10.0.0.1", "[2001:db8::1]:50000"), ("2001:db8::1", ""), True),
        (("::ffff:10.0.0.1", "192.0.2.1"), ("192.0.2.1", ""), True),
        (("2001:db8::1", ""), ("2001:db8::2", ""), True),
        (("2001:db8:0:1::1", ""), ("2001:db8:0:2::1", ""), False),
    ],
)
def test_a_forwarded_address_counts_only_from_a_trusted_proxy(
    deployment, first, second, same_caller
):
    api = deployment.web(bad_credential_limit=1, trusted_proxies=PROXIES)
    statuses = [
        api.seen_from(peer).get("/v1/games", by="x", headers={"X-Forwarded-For": hops}).status
        for peer, hops in (first, second)
    ]
    assert statuses == [401, 429 if same_caller else 401]


def test_a_listener_gives_its_place_back(deployment):
    game = deployment.web(max_listeners=1, listeners_per_token=1).go_fish()
    for _ in range(3):
        assert game.get(0, "/events", after=1, wait=0.01).ok()["entries"] == []
        assert game.get(0, "/feed").status == 200


def test_no_origin_is_allowed_by_default(api):
    assert (
        "Access-Control-Allow-Origin" not in api.get("/v1/rules", headers={"Origin": APP}).headers
    )


@pytest.mark.parametrize(
    ("configured", "origin", "allowed"),
    [(APP, APP, APP), (APP, APP + ".example", None), (APP, "null", None), ("*", APP, "*")],
)
def test_only_configured_origins_may_read_replies_and_refusals(
    deployment, configured, origin, allowed
):
    game = deployment.web(cors_origins=(configured,)).go_fish()
    for who in (0, "nonsense"):
        headers = game.get(who, headers={"Origin": origin}).headers
        assert headers.get("Access-Control-Allow-Origin") == allowed
        assert "Origin" in headers["Vary"]


def test_a_preflight_needs_no_credential_and_allows_what_the_api_uses(deployment):
    api = deployment.web(cors_origins=(APP,))
    asking = {"Origin": APP, "Access-Control-Request-Method": "POST"}
    answer = api.request("OPTIONS", f"{api.go_fish().path}/moves", by=None, headers=asking)

    def listed(name):
        return set(answer.headers[f"Access-Control-{name}"].split(", "))

    assert answer.status == 204
    assert {"POST", "DELETE"} <= listed("Allow-Methods")
    assert {"Authorization", "Idempotency-Key", "Last-Event-ID"} <= listed("Allow-Headers")
    assert {"ETag", "Idempotent-Replayed", "Retry-After"} <= listed("Expose-Headers")


def test_tokens_for_games_that_do_not_exist_count_as_wrong_credentials(deployment):
    api = deployment.web(bad_credential_limit=2)
    game_ids = ["00" + letter * 22 for letter in "abc"]
    answers = [api.get(f"/v1/games/{it}", by=f"clt_{it}_0_0_{'x' * 32}") for it in game_ids]
    assert [answer.status for answer in answers] == [404, 404, 429]


def test_old_windows_are_still_forgotten_after_the_clock_goes_back(deployment, clock):
    api = deployment.web(token_limit=1)
    game = api.go_fish()
    game.get(0)
    clock.advance(-3600)
    for _ in range(5):
        clock.advance(60)
        assert [game.get(0).status for _ in range(2)] == [200, 429]
    # A notice of the window before may arrive late.
    assert len(api.services.limiter._used_up) <= 2


def test_a_process_that_is_stopping_does_not_call_itself_full(deployment):
    api = deployment.web()
    game = api.go_fish()
    api.services.watchers.drain()
    reply = game.get(0, "/feed")
    assert reply.refusal == (503, "too_many_listeners")
    assert reply.json["detail"] == "This server is shutting down."
    assert reply.headers["Retry-After"] == "1"
