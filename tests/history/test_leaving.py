"""A game that has left Redis is the same game to every caller, on each engine."""

from random import Random

import pytest

from cardledger.service.application.callers import OPERATOR, READERS, Access, Caller
from cardledger.service.application.updates import Feed
from cardledger.service.application.watchers import Watch
from cardledger.service.store import history
from cardledger.service.store.errors import Conflict
from tests.support.archived import (
    RESIGN,
    database_mentions,
    finished,
    games_counted,
    person,
    redis_mentions,
    stored_ids,
)
from tests.support.clients import API_KEY, KINGS, OPEN, SPECTATOR, Game
from tests.support.in_process import DAY
from tests.support.tables import DRAW, undo


def eventful(api):
    """With an invite, undone entries and idempotency keys. Also gives its requests, to repeat."""
    game = api.hand_and_foot(person("ada"), OPEN, metadata={"room": 7})
    requests = [
        lambda game: game.join("Bob", by=API_KEY, key="join", player_id="bob"),
        lambda game: game.move(0, DRAW, key="draw"),
        lambda game: game.move(0, KINGS, key="kings"),
        lambda game: game.move(0, undo("move"), key="undo"),
        lambda game: game.post(OPERATOR, "/seats/1/token", {}, key="token"),
        lambda game: game.move(1, RESIGN, key="resign"),
    ]
    for request in requests:
        request(game).ok()
    return game, requests


def all_that_is_shown(game, requests):
    answers = [request(game) for request in requests]
    assert all(answer.replayed for answer in answers)
    for who in (OPERATOR, SPECTATOR, 0, 1):
        answers += [game.get(who), game.get(who, "/record"), game.get(who, seat=1)]
        answers += [game.get(who, "/events", after=after, limit=2) for after in range(8)]
    answers += [game.get(0, at=at) for at in range(1, 9)]
    answers += [
        game.move(0, DRAW),
        game.move(0, RESIGN, key="draw"),
        game.client.get(f"/v1/invites/{game.invite_code}"),
        game.client.get("/v1/games", player_id="bob"),
    ]
    return [(it.status, it.headers.get("ETag"), it.json) for it in answers]


def test_no_caller_can_tell_and_nothing_stays_in_redis(deployment, api, redis):
    game, requests = eventful(api)
    before = all_that_is_shown(game, requests)
    deployment.archive()

    for process in (api, deployment.web()):
        assert all_that_is_shown(game.via(process), requests) == before
    assert redis_mentions(redis, game.id) == redis_mentions(redis, game.invite_code) == []


@pytest.mark.parametrize("has_left", [False, True])
def test_a_replaced_invite_outlasts_an_erasure_and_goes_with_its_game(
    deployment, api, redis, has_left
):
    game = api.go_fish(person("ada"), OPEN)
    codes = [game.invite_code, game.post(OPERATOR, "/invite", {}).ok()["invite_code"]]
    game.abort()
    deployment.archiver(0 if has_left else None).catch_up()

    def previews():
        return [deployment.web().get(f"/v1/invites/{code}").status for code in codes]

    assert previews() == [404, 200]
    api.delete("/v1/players/ada").ok()
    assert previews() == [404, 200]
    api.delete(game.path).ok()
    assert previews() == [404, 404]
    assert not redis_mentions(redis, codes[0])
    assert not database_mentions(deployment.database, codes[0])


def test_a_repeated_create_finds_the_game_that_has_left(deployment, api):
    body = {"game": "go_fish", "seats": [person("ada"), person("bob")]}
    first = api.post("/v1/games", body, key="one").ok()
    Game.made(api, first).abort()
    deployment.archive()

    again = deployment.web().post("/v1/games", body, key="one")
    assert again.replayed
    assert again.json["seat_tokens"] == first["seat_tokens"]


def test_a_game_stays_until_its_time_and_for_good_with_no_time_set(deployment, api, clock, redis):
    game, live = finished(api), api.go_fish()
    clock.advance(59)
    for seconds in (None, 60):
        deployment.archiver(seconds).catch_up()
        assert stored_ids(deployment.database) == [game.id]
        assert redis_mentions(redis, game.id)

    clock.advance(1)
    deployment.archiver(60).catch_up()
    assert not redis_mentions(redis, game.id)
    assert redis_mentions(redis, live.id)


def test_keys_from_before_and_after_a_return_are_all_kept(deployment, api, redis):
    game, requests = eventful(api)
    deployment.archive()
    requests.append(lambda game: game.post(OPERATOR, "/seats/0/token", {}, key="later"))
    requests[-1](game).ok()
    while_back = all_that_is_shown(game.via(deployment.web()), requests)
    deployment.archive()

    assert not redis_mentions(redis, game.id)
    assert all_that_is_shown(game.via(deployment.web()), requests) == while_back


def test_a_revocation_passes_a_deleted_game_in_a_chain_that_has_left(deployment, api):
    chain = [finished(api)]
    for _ in range(2):
        deployment.archive()
        chain.append(chain[-1].rematch(0, 1))
        chain[-1].abort()
    deployment.archive()
    api.delete(chain[1].path).ok()
    deployment.archive()
    chain[0].new_token(0, revoke=True)
    deployment.archive()

    assert [chain[2].get(seat).status for seat in (0, 1)] == [401, 200]
    assert chain[0].view()["rematch_id"] is None


def test_an_open_feed_outlasts_the_move_and_hears_of_a_rematch(deployment, api):
    game, _ = eventful(api)
    watch, access = Watch(game.id, None), Access(Caller(OPERATOR, ""), game.id, READERS)
    feed = iter(Feed(deployment.commands(), access, watch, 0, heartbeat_seconds=0.01))
    assert list(next(feed).entries) == game.log(OPERATOR)
    deployment.archive()
    assert next(feed) == ((), None, False)

    game.rematch(0)
    entries, view, reset = next(feed)
    assert (entries, view is not None, reset) == ((), True, False)


def test_a_game_may_leave_between_two_pages_of_its_log(deployment, api, monkeypatch):
    game, _ = eventful(api)
    record, reader = game.record(), deployment.commands().store.reader
    monkeypatch.setattr(history, "PAGE", 2)
    pages = reader.history_pages(reader.load(game.id))
    entries = next(pages)
    deployment.archive()

    assert entries + [entry for page in pages for entry in page] == record["entries"]


@pytest.mark.parametrize("has_left", [False, True])
def test_an_erasure_and_a_delete_are_in_the_database_when_they_answer(deployment, api, has_left):
    kept, doomed = finished(api, "ada", "bob"), finished(api, "bob", "cy")
    deployment.archiver(0 if has_left else None).catch_up()
    api.delete("/v1/players/ada").ok()
    api.delete(doomed.path).ok()

    database = deployment.database
    assert not any(database_mentions(database, it) for it in ("ada'", "cy'", doomed.id))
    assert games_counted(database, "bob") == 1
    assert [seat["name"] for seat in kept.view()["seats"]] == [None, "bob's name"]
    assert doomed.get(OPERATOR).status == 404


def test_retention_deletes_from_both_stores(deploy, database, clock, redis):
    deployment = deploy(database=database, retention_days=2)
    api = deployment.web()
    left = finished(api)
    deployment.archive()
    stayed = left.rematch(0, 1)
    stayed.abort()
    deployment.archiver(1).catch_up()
    clock.advance(DAY)
    young = finished(api)
    clock.advance(DAY + 1)
    deployment.work()

    assert stored_ids(database) == [young.id]
    assert redis_mentions(redis, left.id) == redis_mentions(redis, stayed.id) == []


def test_an_import_is_refused_for_an_id_that_has_left(deployment, api):
    game, store = finished(api), deployment.commands().store
    entries, info = game.record()["entries"], store.reader.outline(game.id).info
    deployment.archive()

    with pytest.raises(Conflict):
        store.add_whole_game(entries, info)


def test_every_listing_is_right_in_pages_while_games_leave(deployment, api, clock, redis):
    rng, games = Random(1), []
    for _ in range(14):
        create = rng.choice([api.go_fish, api.hand_and_foot])
        games.append(create(person(rng.choice(["ada", "a\0b"])), rng.choice([person("bob"), OPEN])))
        clock.advance(rng.choice([0, 1]))
    for game in rng.sample(games, 10):
        game.abort()
        clock.advance(rng.choice([0, 1]))
    views = [game.view() for game in games]
    middle = sorted(view["updated_at"] for view in views)[6]
    # 0.1.0 kept no such index.
    redis.delete(*redis.keys("*:live"))

    filters = {
        ("player_id", "a\0b"): lambda view: view["seats"][0]["player_id"] == "a\0b",
        ("status", "finished"): lambda view: view["status"] == "finished",
        ("game", "go_fish"): lambda view: view["game"] == "go_fish",
        ("updated_after", middle): lambda view: view["updated_at"] > middle,
    }
    age = 9
    for chosen in [[], *([it] for it in filters), *(rng.sample(list(filters), n) for n in (2, 3))]:
        for sort in ("updated", "created"):
            found = [view for view in views if all(filters[it](view) for it in chosen)]
            expected = sorted(((it[f"{sort}_at"], it["id"]) for it in found), reverse=True)
            listed, query = [], {**dict(chosen), "sort": sort, "limit": 3}
            while query.get("cursor", True):
                page = api.get("/v1/games", **query).ok()
                listed += [(it[f"{sort}_at"], it["id"]) for it in page["games"]]
                query["cursor"] = page["next_cursor"]
                if age > 2:
                    deployment.archiver(age := age - 1).catch_up()
            assert listed == expected, (chosen, sort)
    assert 0 < sum(map(redis.zcard, redis.keys("*:ended"))) < 10
