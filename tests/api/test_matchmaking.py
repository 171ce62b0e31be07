"""Quick match, as its callers meet it."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from prometheus_client import CollectorRegistry, generate_latest

from cardledger.domain.ledger.verify import verify
from cardledger.service.application.shared_metrics import SharedMetrics
from cardledger.service.store.ticket_queues import MOST_SEARCHES
from tests.support.archived import redis_mentions
from tests.support.processes import eventually
from tests.support.tickets import PATH, Ticket, search, seated


def test_two_who_ask_get_one_game_with_a_drawn_first_seat(api):
    ada = search(api, "ada", turn_seconds=30, rated=True, pool="ladder")
    assert (ada.first["status"], ada.first["game_id"], ada.first["seat"]) == (
        "searching",
        None,
        None,
    )
    bob = search(api, "bob", turn_seconds=30, rated=True, pool="ladder")
    assert bob.first["status"] == "matched"
    assert seated(ada, bob) == ["ada", "bob"]
    view = ada.game.view()
    assert view["seats"][ada.now["seat"]]["name"] == "Ada"
    assert (view["status"], view["turn_seconds"]) == ("playing", 30)
    assert (view["rated"], view["pool"], view["hints"]) == (True, "ladder", False)
    ada.game.abort()
    record = ada.game.record()
    assert verify(record).holds
    assert "starter_drawn" in [event["type"] for event in record["entries"][0]["events"]]


def test_seats_are_given_by_lot(api):
    seats = set()
    while len(seats) < 2:
        first, _ = search(api, "ada"), search(api, "bob")
        seats.add(first.now["seat"])
        assert len(api.get("/v1/games").ok()["games"]) < 40


@pytest.mark.parametrize(("game", "players"), [("go_fish", 6), ("hand_and_foot", 4)])
def test_a_larger_table_waits_until_it_is_full(api, game, players):
    names = [f"p{number}" for number in range(players)]
    tickets = [search(api, name, game=game, players=players) for name in names]
    assert [it.first["status"] for it in tickets] == ["searching"] * (players - 1) + ["matched"]
    assert seated(*tickets) == names


@pytest.mark.parametrize(
    "other",
    [
        {"game": "hand_and_foot", "players": 2},
        {"preset": "traditional"},
        {"players": 3},
        {"pool": "{a}:\0"},
        {"rated": True},
        {"turn_seconds": 60},
    ],
)
def test_those_who_want_different_games_do_not_meet(api, other):
    ada, bob = search(api, "ada"), search(api, "bob", **other)
    assert (ada.status, bob.status) == ("searching", "searching")
    assert seated(ada, search(api, "cy", preset="family", players=2)) == ["ada", "cy"]


def test_asking_again_gives_the_same_ticket_and_no_game_with_oneself(api, deployment):
    ada = search(api, "ada")
    again = api.post(PATH, {"game": "go_fish", "player_id": "ada", "bots_after_seconds": 0})
    assert (again.json, again.replayed) == (ada.first, True)
    deployment.work()
    assert ada.status == "searching"
    search(api, "bob")
    assert search(api, "ada").id != ada.id


def test_a_key_gives_its_ticket_even_after_the_match(api):
    ada = search(api, "ada", key="first")
    assert search(api, "ada", key="second").id == ada.id
    search(api, "bob")
    assert [search(api, "ada", key=it).first for it in ("first", "second")] == [ada.now] * 2
    other = api.post(PATH, {"game": "hand_and_foot", "player_id": "ada"}, key="first")
    assert other.refusal == (422, "idempotency_mismatch")
    assert search(api, "cy").status == "searching"


def test_a_cancelled_ticket_gets_no_seat_and_a_matched_one_keeps_its_own(api):
    ada = search(api, "ada")
    assert [ada.cancel()["status"] for _ in range(2)] == ["cancelled"] * 2
    bob, cy = search(api, "bob"), search(api, "cy")
    assert bob.cancel()["status"] == "matched"
    assert seated(bob, cy) == ["bob", "cy"]
    assert (ada.status, ada.now["game_id"]) == ("cancelled", None)


@pytest.mark.parametrize("noticed_by", ["a worker", "a reader", "asking again", "a newcomer"])
def test_a_ticket_expires(api, deployment, clock, noticed_by):
    ada = search(api, "ada")
    clock.advance(299.9)
    deployment.work()
    assert ada.status == "searching"
    clock.advance(0.1)
    if noticed_by == "a worker":
        deployment.work()
        assert api.services.store.tickets.counts()["expired"] == 1
    elif noticed_by != "a reader":
        later = search(api, "ada" if noticed_by == "asking again" else "bob")
        assert (later.status, later.id == ada.id) == ("searching", False)
    assert ada.status == "expired"


def test_bots_fill_the_table_in_time_and_the_game_is_unrated(api, deployment, clock):
    terms = {"players": 4, "rated": True}
    ada = search(api, "ada", bots_after_seconds=400, **terms)
    bob = search(api, "bob", bots_after_seconds=900, **terms)
    people_only = search(api, "cy", ttl_seconds=900, **terms)
    clock.advance(399.9)
    deployment.work()
    assert ada.status == "searching"
    clock.advance(0.1)
    deployment.work()
    assert seated(ada, bob) == ["ada", "bob"]
    view = ada.game.view()
    assert [seat["kind"] for seat in view["seats"]].count("bot") == 2
    assert ("rated" in view, view["hints"], people_only.status) == (False, True, "searching")


def test_a_bot_that_is_drawn_to_start_does_so_at_once(api, deployment, clock):
    tickets = [search(api, "ada", bots_after_seconds=1, pool=str(n), players=6) for n in range(8)]
    clock.advance(1)
    deployment.work()
    assert [it.game.view()["turn"] for it in tickets] == [it.now["seat"] for it in tickets]


def test_someone_who_waits_is_better_than_a_bot(api):
    assert seated(search(api, "ada"), search(api, "bob", bots_after_seconds=0)) == ["ada", "bob"]
    assert seated(search(api, "cy", bots_after_seconds=0)) == ["cy"]


@pytest.mark.parametrize("status", ["matched", "cancelled"])
def test_a_long_poll_hears_from_another_process(api, deployment, status):
    ada, other = search(api, "ada"), deployment.web()
    assert api.get(ada.path, wait=0.01).ok()["status"] == "searching"
    with ThreadPoolExecutor() as threads:
        began, poll = time.monotonic(), threads.submit(api.get, ada.path, wait=30)
        eventually(lambda: api.services.watchers._count)
        if status == "matched":
            search(other, "bob")
        else:
            Ticket(other, ada.first).cancel()
        assert poll.result().ok()["status"] == status
    assert time.monotonic() - began < 29


def test_an_erasure_leaves_nothing_of_a_players_tickets(api, redis):
    matched, _ = search(api, "ada-17"), search(api, "bob")
    waiting = search(api, "ada-17", pool="other")
    owner = api.services.store.tickets.read(waiting.id).owner
    api.delete("/v1/players/ada-17").ok()
    assert [api.get(it.path).status for it in (matched, waiting)] == [404, 404]
    assert [redis_mentions(redis, it) for it in ("ada-17", "Ada-17", owner)] == [[], [], []]
    assert search(api, "cy", pool="other").status == "searching"


def test_all_that_a_search_leaves_behind_expires(api, redis):
    search(api, "ada", key="k").cancel()
    search(api, "bob"), search(api, "cy")
    left = [key for pattern in ("*:match:*", "*:due:tickets") for key in redis.keys(pattern)]
    assert [key.split(b"}")[1] for key in left if redis.ttl(key) < 0] == [b":match:counts"]


def test_a_player_has_only_so_many_searches_and_a_refused_one_spares_its_key(api):
    tickets, body = [], {"game": "go_fish", "player_id": "ada"}

    def one_more():
        return api.post(PATH, body | {"pool": str(len(tickets))}, key=f"key {len(tickets)}")

    while (answer := one_more()).status == 200:
        tickets.append(Ticket(api, answer.json))
        assert len(tickets) <= MOST_SEARCHES * len(api.services.store.tags)
    assert answer.refusal == (429, "rate_limited")
    assert len(tickets) >= MOST_SEARCHES
    assert search(api, "ada", pool="0", key=f"key {len(tickets)}").id == tickets[0].id


@pytest.mark.parametrize(
    ("field", "sent"),
    [
        ("game", {"game": "snap"}),
        ("preset", {"preset": "classic"}),
        ("players", {"players": 7}),
        ("players", {"players": None}),
        ("pool", {"pool": "p" * 65}),
        ("bots_after_seconds", {"bots_after_seconds": -1}),
        ("ttl_seconds", {"ttl_seconds": 86_401}),
        ("ttl_seconds", {"ttl_seconds": 5, "bots_after_seconds": 5}),
        ("player_id", {"player_id": ""}),
        ("options", {"options": {}}),
    ],
)
def test_a_bad_request_names_its_field_and_stores_nothing(api, redis, field, sent):
    answer = api.post(PATH, {"game": "go_fish", "player_id": "ada", **sent}, key="k")
    assert answer.pointers == [f"/{field}"]
    assert redis.keys("*:match:*") == []


def test_the_operator_must_name_the_player(api):
    assert api.post(PATH, {"game": "go_fish"}).pointers == ["/player_id"]


@pytest.mark.parametrize("ticket_id", ["0" * 40, "f" * 40, "nonsense", "%7B00%7D"])
def test_an_unknown_ticket_is_not_found(api, ticket_id):
    for ask in (api.get, api.delete):
        assert ask(f"{PATH}/{ticket_id}").refusal == (404, "not_found")


def test_the_metrics_count_each_ticket_once(api, clock):
    search(api, "ada").cancel()
    search(api, "bob")
    clock.advance(4)
    search(api, "cy"), search(api, "dee"), search(api, "dee")
    registry = CollectorRegistry()
    registry.register(SharedMetrics(api.services.store))
    text = generate_latest(registry).decode()
    expected = {
        "searching_tickets": "1.0",
        'tickets_total{outcome="matched"}': "2.0",
        'tickets_total{outcome="cancelled"}': "1.0",
        'ticket_wait_seconds_bucket{le="2.5"}': "1.0",
        'ticket_wait_seconds_bucket{le="5.0"}': "2.0",
        "ticket_wait_seconds_sum": "4.0",
    }
    assert expected.items() <= dict(re.findall(r"^cardledger_(\S+) (.+)", text, re.M)).items()
