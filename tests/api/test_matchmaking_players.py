"""Quick match with player tokens, ratings and webhooks."""

import threading

import pytest

from cardledger.service.application import rating_lookup
from cardledger.service.application.webhooks import EVENTS
from cardledger.service.store.tickets import Terms
from tests.support.archived import RESIGN, person, redis_mentions
from tests.support.races import at_once
from tests.support.receiver import Receiver
from tests.support.tickets import PATH, search, seated

GO_FISH = {"game": "go_fish"}


def test_players_ask_for_themselves_and_play_with_the_same_token(api):
    ada, bob = api.player_token("u-ada", name="Ada"), api.player_token("u-bob")
    first = api.post(PATH, GO_FISH | {"name": "Not Ada"}, by=ada).ok()
    second = api.post(PATH, GO_FISH | {"name": "Bob"}, by=bob).ok()
    for token, ticket, name in [(ada, first, "Ada"), (bob, second, "Bob")]:
        now = api.get(f"{PATH}/{ticket['ticket_id']}", by=token, wait=30).ok()
        view = api.get(f"/v1/games/{now['game_id']}", by=token)
        assert (view.json["you"], view.json["seats"][now["seat"]]["name"]) == (now["seat"], name)
        assert b"u-ada" not in view.body
        assert b"u-bob" not in view.body


def test_a_player_has_no_say_over_anothers_ticket(api):
    ada, bob = search(api, "ada"), api.player_token("bob")
    for ask in (api.get, api.delete):
        assert ask(ada.path, by=bob).refusal == (404, "not_found")
    assert api.post(PATH, GO_FISH | {"player_id": "cy"}, by=bob).refusal == (403, "forbidden")
    assert api.post(PATH, GO_FISH, by=api.player_token("ada")).ok() == ada.first


@pytest.mark.parametrize("is_matched", [False, True])
def test_an_erasure_reaches_a_ticket_that_was_on_its_way(api, redis, monkeypatch, is_matched):
    token = api.player_token("u-ada", name="Lovelace")
    if is_matched:
        search(api, "bob")

    def erase_meanwhile(*_):
        api.delete("/v1/players/u-ada").ok()

    monkeypatch.setattr(api.services.ratings, "rating", erase_meanwhile)
    api.post(PATH, GO_FISH, by=token)
    assert [redis_mentions(redis, it) for it in ("u-ada", "Lovelace")] == [[], []]


def test_each_matched_seat_is_announced(deploy):
    with Receiver() as receiver:
        deployment = deploy(webhook_url=receiver.url, webhook_events=EVENTS)
        api = deployment.web()
        ada = search(api, "ada", players=3, bots_after_seconds=9)
        bob = search(api, "bob", players=3, bots_after_seconds=0)
        deployment.work()
        hooks = [it.verified() for it in receiver.deliveries]
    found = [it["data"] for it in hooks if it["type"] == "match.found"]
    assert sorted(it["seats"][it["seat"]]["player_id"] for it in found) == seated(ada, bob)
    assert {it["id"] for it in found} == {ada.game.id}


@pytest.fixture
def ladder(deploy, database, monkeypatch):
    """Ace and Champ have won each of their games, and Dud and Flop have lost theirs."""
    monkeypatch.setattr(rating_lookup, "_PATIENCE_SECONDS", 60)
    deployment = deploy(database=database)
    api = deployment.web()
    for loser, winner in [("dud", "ace"), ("flop", "champ")] * 2:
        api.create("go_fish", person(loser), person(winner), rated=True).play(0, RESIGN)
    deployment.work()
    return api


def four_ask(api, **wish):
    return [search(api, name, **wish) for name in ("ace", "dud", "flop", "champ")]


def test_players_meet_by_their_ratings_in_the_pool(ladder):
    ace, dud, flop, champ = four_ask(ladder, rated=True)
    assert (seated(ace, champ), seated(dud, flop)) == (["ace", "champ"], ["dud", "flop"])
    ace, dud, *_ = four_ask(ladder, rated=True, pool="another")
    assert seated(ace, dud) == ["ace", "dud"]


def test_lookups_that_share_a_query_each_get_their_own_rating(ladder):
    names, terms = (
        ["ace", "dud", "nobody"] * 4,
        Terms("go_fish", "family", 2, "default", True, None),
    )
    known = [ladder.get("/v1/stats", player_id=name).ok()["ratings"] for name in names]
    found = at_once(lambda name: ladder.services.ratings.rating(name, terms), names)
    assert found == [it[0]["rating"] if it else None for it in known]


def test_a_database_that_hangs_is_waited_for_once(ladder, monkeypatch):
    asked, release = [], threading.Event()

    def hang(*_, **__):
        asked.append(True)
        release.wait(30)

    monkeypatch.setattr(rating_lookup, "ratings_of", hang)
    monkeypatch.setattr(rating_lookup, "_PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(rating_lookup, "_REST_SECONDS", 60)
    ace, dud, *_ = four_ask(ladder)
    release.set()
    assert seated(ace, dud) == ["ace", "dud"]
    assert len(asked) <= 1
