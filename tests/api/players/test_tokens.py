"""Issuing player tokens, their limits, and each way in which they end."""

import json
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter

import pytest

from cardledger.domain.times import format_time
from tests.api.players.test_seats import ADA, BOB, create
from tests.support.clients import BOT, HUMAN, OPEN
from tests.support.in_process import DAY
from tests.support.processes import eventually
from tests.support.tables import ask
from tests.support.tickets import search

UNAUTHORIZED = (401, "unauthorized")
ENDINGS = {
    "revoked": lambda api: api.player_token("ada", revoke=True),
    "erased": lambda api: api.delete("/v1/players/ada").ok(),
}
each_ending = pytest.mark.parametrize("end", ENDINGS.values(), ids=ENDINGS)


def issue(api, key=None, **body):
    return api.post("/v1/player-tokens", {"player_id": "ada", **body}, key=key)


def works(api, token):
    return api.get("/v1/me/games", by=token).status == 200


def test_a_token_lasts_thirty_days_or_as_long_as_is_asked(api, clock):
    game, usual, short = api.go_fish(ADA, BOB), issue(api).ok(), issue(api, ttl_seconds=60).ok()
    assert usual["expires_at"] == format_time(clock.now + 30 * DAY * 1000)
    clock.advance(59.999)
    game.play(short["token"], ask("7"))
    clock.advance(0.001)
    assert game.move(short["token"], ask("K")).refusal == UNAUTHORIZED
    game.play(usual["token"], ask("K"))


@pytest.mark.parametrize("name", [{"name": "Ada"}, {}])
def test_a_token_says_whose_it_is_until_it_is_revoked(api, name):
    token, expires_at = itemgetter("token", "expires_at")(issue(api, **name).ok())
    me = {"player_id": "ada", "name": None, "expires_at": expires_at} | name
    assert api.get("/v1/me", by=token).ok() == me
    issue(api, revoke=True).ok()
    assert api.get("/v1/me", by=token).refusal == UNAUTHORIZED


def test_a_players_key_is_kept_until_the_last_token_expires(api, redis):
    def seconds_kept(**body):
        issue(api, **body).ok()
        [key] = redis.keys("*:player:*")
        return round(redis.ttl(key), -2)

    assert [seconds_kept(ttl_seconds=it) for it in (1000, 5000, 100)] == [1000, 5000, 5000]
    assert seconds_kept(ttl_seconds=300, revoke=True) == 300


@pytest.mark.parametrize(
    "body",
    [
        {"player_id": ""},
        {"name": "x" * 65},
        {"ttl_seconds": 0},
        {"ttl_seconds": 366 * DAY},
        {"revoke": 1},
    ],
)
def test_a_bad_request_names_its_field(api, body):
    assert issue(api, **body).pointers == [f"/{field}" for field in body]


@pytest.mark.parametrize("letter", ["\U0001f0a1", "\0", ".", " "])
def test_any_id_and_name_survive_in_a_token(api, letter):
    token = api.player_token(letter * 128, name=letter * 64)
    created = create(api, token, HUMAN, BOT).ok()
    seat = api.get(f"/v1/games/{created['id']}").ok()["seats"][0]
    assert (seat["player_id"], seat["name"]) == (letter * 128, letter * 64)


def test_a_repeated_request_gives_the_same_token_and_revokes_once(api, clock):
    first = issue(api, key="k", revoke=True).ok()
    clock.advance(5)
    later = api.player_token("ada")
    again = issue(api, key="k", revoke=True)
    assert (again.replayed, again.json, works(api, later)) == (True, first, True)
    assert issue(api, key="k").refusal == (422, "idempotency_mismatch")
    api.player_token("ada", revoke=True)
    assert not works(api, issue(api, key="k", revoke=True).json["token"])


@each_ending
def test_ended_tokens_are_refused_even_by_a_process_that_has_not_heard(deployment, api, end):
    deaf = deployment.web()
    deaf.services.store.notices._handle = lambda _message: None
    ada, bob = api.player_token("ada"), api.player_token("bob")
    live, over = (deaf.go_fish(ADA, BOB) for _ in range(2))
    over.abort(), over.view(ada), live.play(ada, ask("7"))
    end(api)
    api.player_token("ada")
    assert live.move(ada, ask("K")).refusal == UNAUTHORIZED
    assert live.get(ada).refusal == over.get(ada).refusal == UNAUTHORIZED
    assert (works(deaf, ada), works(deaf, bob), live.view(0)["you"]) == (False, True, 0)


def test_a_revocation_whose_process_dies_halfway_is_still_heard(deployment, api):
    game, ada = api.go_fish(ADA, BOB), api.player_token("ada")
    game.view(ada)
    deployment.commands().store.player_keys.grant("ada", 0, 60_000, None, revoke=True)
    eventually(lambda: game.get(ada).status == 401)


@pytest.mark.parametrize("joins", [False, True])
def test_an_erasure_reaches_a_seat_that_was_being_taken(deployment, api, monkeypatch, joins):
    game, ada = api.go_fish(BOB, OPEN), api.player_token("ada", name="Ada")
    writer, elsewhere = api.services.store.writer, deployment.web()
    commit = writer.commit
    monkeypatch.setattr(writer, "commit", lambda it: (ENDINGS["erased"](elsewhere), commit(it)))
    seated = (game.join(by=ada) if joins else create(api, ada, BOT, HUMAN)).ok()
    assert api.get(f"/v1/games/{seated['id']}").ok()["seats"][1]["name"] is None
    assert api.get("/v1/games", player_id="ada").ok()["games"] == []


def test_an_old_erasure_is_not_repeated_when_a_token_expires_midway(api, redis, clock, monkeypatch):
    ENDINGS["erased"](api)
    clock.advance(DAY)
    kept, ada = api.go_fish(ADA, BOB), api.player_token("ada")
    writer, [key] = api.services.store.writer, redis.keys("*:player:*")
    commit = writer.commit
    monkeypatch.setattr(writer, "commit", lambda it: (redis.delete(key), commit(it)))
    create(api, ada, BOT, HUMAN).ok()
    assert kept.view()["seats"][0]["player_id"] == "ada"


def test_a_move_takes_one_round_trip(api, monkeypatch):
    game, ada = api.go_fish(ADA, BOB), api.player_token("ada")
    game.view(ada)
    backend, trips = api.services.store.backend, []
    exchange = backend._exchange
    monkeypatch.setattr(backend, "_exchange", lambda *it: trips.append(it) or exchange(*it))
    game.move(ada, ask("7"), key="k").ok()
    assert len(trips) == 1


def listen(api, game, token, route, **query):
    """The status, and all that is sent until the server ends the reply."""
    headers = {"Authorization": f"Bearer {token}"}
    with api.app.test_client().get(game.path + route, headers=headers, query_string=query) as reply:
        return reply.status_code, reply.data.decode()


@pytest.fixture
def listeners(deployment):
    """Opens a feed and a long poll on a process of their own, and gives a way to await the end."""
    there, threads = deployment.web(heartbeat_seconds=600), ThreadPoolExecutor()

    def listeners(game, token):
        after = game.view()["version"]
        feed = threads.submit(listen, there, game, token, "/feed")
        poll = threads.submit(listen, there, game, token, "/events", after=after, wait=30)
        eventually(lambda: there.services.watchers._count == 2)
        return lambda: (feed.result(20), poll.result(20))

    yield listeners
    there.services.watchers.drain()
    threads.shutdown()
    assert there.services.player_news._listeners == {}


@each_ending
@pytest.mark.parametrize("is_over", [False, True])
def test_feeds_and_long_polls_end_with_their_token(api, listeners, end, is_over):
    game = api.go_fish(ADA, BOB)
    if is_over:
        game.abort()
    ends = listeners(game, api.player_token("ada"))
    end(api)
    assert [status for status, _ in ends()] == [200, 401]


def test_feeds_and_long_polls_end_when_their_token_expires(api, clock, listeners):
    game, ada = api.go_fish(ADA, BOB), api.player_token("ada", ttl_seconds=1)
    clock.advance(0.95)
    ends = listeners(game, ada)
    clock.advance(0.05)
    _, (status, problem) = ends()
    assert (status, json.loads(problem)["detail"]) == (
        401,
        "This token has expired. Get a new one.",
    )


def test_a_long_poll_on_a_ticket_ends_with_its_token(deployment, api):
    there, ada = deployment.web(), api.player_token("ada")
    with ThreadPoolExecutor() as threads:
        poll = threads.submit(there.get, search(api, "ada").path, by=ada, wait=30)
        eventually(lambda: there.services.watchers._count == 1)
        api.player_token("ada", revoke=True)
        assert poll.result(20).refusal == UNAUTHORIZED


def test_a_listener_hears_of_each_change_to_the_players_games_and_no_other(deployment, api):
    heard, doubts = [], []
    news = deployment.web().services.player_news
    news.listen("ada", lambda: doubts.append(1), heard.append)
    api.go_fish(BOB, HUMAN).play(0, ask("7"))
    game, deleted = api.go_fish(BOB, ADA), api.go_fish(ADA, BOB)
    game.play(0, ask("7"))
    api.delete(deleted.path).ok()
    api.delete("/v1/players/ada").ok()
    eventually(lambda: len(heard) == 5)
    assert (heard, doubts) == ([game.id, deleted.id] * 2 + [game.id], [1])


def test_new_games_are_limited_by_player_and_a_forger_uses_up_nothing(deployment, clock):
    api = deployment.web(player_limit=2)
    phone, tablet = (api.player_token("ada", name=it) for it in "AB")
    forged = phone[:-32] + "x" * 32
    statuses = [create(api, it, HUMAN, BOT).status for it in (forged, forged, phone, tablet, phone)]
    assert statuses == [401, 401, 201, 201, 429]
    assert works(api, phone)
    create(api, api.player_token("bob"), HUMAN, BOT).ok()
    clock.advance(60)
    create(api, phone, HUMAN, BOT).ok()


def test_requests_are_limited_by_token(deployment):
    api = deployment.web(token_limit=2)
    phone, tablet = (api.player_token("ada", name=it) for it in "AB")
    assert [works(api, it) for it in (phone, phone, phone, tablet)] == [True, True, False, True]


def test_wrong_invite_codes_are_limited_by_player_at_any_address(deployment):
    api = deployment.web(invite_guess_limit=2)
    ada = api.player_token("ada")
    guesses = [api.seen_from(f"192.0.2.{n}").get("/v1/invites/x", by=ada) for n in range(3)]
    assert [it.status for it in guesses] == [404, 404, 429]
    assert api.get("/v1/invites/x", by=api.player_token("bob")).status == 404
