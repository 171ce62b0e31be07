"""A database that is down, full or missing, and games that are damaged."""

import re

import pytest
from sqlalchemy import event, update

from cardledger.service.application import endings
from cardledger.service.history.read_models.statistics import Statistics
from cardledger.service.history.tables import game_logs
from cardledger.service.history.tables import games as games_table
from cardledger.service.store import keys
from cardledger.service.store.departures import Departures
from cardledger.service.store.errors import DatabaseUnavailable
from tests.support.archived import (
    database_mentions,
    finished,
    games_counted,
    person,
    redis_mentions,
    stored_ids,
)
from tests.support.clients import OPERATOR

UNAVAILABLE = 503, "storage_unavailable"


@pytest.fixture
def outage(database, monkeypatch):
    def refuse(**_):
        raise DatabaseUnavailable("it is down")

    def begin():
        monkeypatch.setattr(database, "transaction", refuse)
        return lambda: monkeypatch.delattr(database, "transaction")

    return begin


def metric(api, name):
    text = api.get("/metrics").body.decode()
    return float(re.search(rf"^cardledger_{name} (.+)", text, re.M)[1])


def test_with_the_database_down_only_what_needs_it_is_refused(deployment, api, outage):
    left, copied = finished(api, "ada", "bob"), api.go_fish(person("cy"), person("di"))
    deployment.archive()
    copied.abort()
    deployment.work()
    end_outage = outage()

    body = {"game": "go_fish", "seats": [person("ed"), person("flo")]}
    assert api.post("/v1/games", body, key="new").status == 201
    waiting = finished(api, "ada", "cy")
    waiting.rematch(0, 1)
    assert waiting.record()["id"] == waiting.id
    assert len(api.get("/v1/games", status="playing").ok()["games"]) == 2
    assert api.get("/readyz").status == 200
    assert api.get("/v1/games/00" + "a" * 22).status == 404
    assert api.delete(copied.path).status == 204
    assert copied.get(OPERATOR).status == 404
    assert left.get(0).refusal == api.get("/v1/games").refusal == UNAVAILABLE
    assert api.delete("/v1/players/ada").refusal == UNAVAILABLE
    assert waiting.view()["seats"][0]["name"] is None
    assert metric(api, "archive_waiting_games") == 2
    assert metric(api, "archive_lag_seconds") > 0

    end_outage()
    assert copied.id not in [game["id"] for game in api.get("/v1/games").ok()["games"]]
    deployment.work()
    assert stored_ids(deployment.database) == [left.id, waiting.id]
    assert metric(api, "archive_waiting_games") == metric(api, "archive_lag_seconds") == 0
    assert metric(api, "games_archived_total") == 3


def test_games_wait_in_redis_while_the_disk_is_full(deploy, other_database, redis):
    def allow_no_more_pages(connection, *_):
        connection.execute("PRAGMA max_page_count = 1")

    deployment = deploy(database=other_database)
    deployment.archive()
    api = deployment.web()
    games = [finished(api, metadata={"filler": "x" * 4000}) for _ in range(3)]
    event.listen(other_database.engine, "checkout", allow_no_more_pages)
    with pytest.raises(DatabaseUnavailable, match="full"):
        deployment.archive()
    assert all(redis_mentions(redis, game.id) for game in games)

    event.remove(other_database.engine, "checkout", allow_no_more_pages)
    other_database.close()
    deployment.archive()
    assert games_counted(other_database, "ada") == 3


def test_games_can_leave_a_redis_that_is_full(deployment, api, redis):
    game = finished(api)
    redis.config_set("maxmemory", 1)
    try:
        deployment.archive()
        assert not redis_mentions(redis, game.id)
        assert deployment.commands().store.reader.load(game.id).match.status == "finished"
    finally:
        redis.config_set("maxmemory", 0)


DAMAGE = {
    "a lost entry": lambda redis, game_id: redis.xdel(keys.own("log", game_id), "1-0"),
    "a log of another type": lambda redis, game_id: redis.set(keys.own("log", game_id), "x"),
    "lost details": lambda redis, game_id: redis.hset(keys.own("game", game_id), "info", "{"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_game_stays_is_reported_and_holds_up_no_other(
    deployment, api, redis, caplog, damage
):
    first, bad, last = (finished(api) for _ in range(3))
    DAMAGE[damage](redis, bad.id)
    deployment.archive()

    assert set(stored_ids(deployment.database)) == {first.id, last.id}
    assert [bool(redis_mentions(redis, it.id)) for it in (first, bad, last)] == [False, True, False]
    assert (metric(api, "archive_rejected_games"), metric(api, "archive_waiting_games")) == (1, 0)
    assert "can't be archived" in caplog.text


def test_a_damaged_row_is_named_and_can_be_deleted(deployment, api):
    game = finished(api)
    deployment.archive()
    deployment.database.write(lambda it: it.execute(update(game_logs).values(entries=b"\x01no")))

    assert game.via(deployment.web()).get(OPERATOR).refusal == (503, "game_corrupt")
    api.delete(game.path).ok()
    assert stored_ids(deployment.database) == []


def test_a_delete_that_a_read_model_fails_stays_hidden_and_is_tried_again(
    deployment, api, monkeypatch
):
    game = finished(api)
    deployment.archive()
    with monkeypatch.context() as patch:
        patch.setattr(Statistics, "remove", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            endings.delete_game(deployment.commands(), game.id)
        later = finished(api)
        deployment.archive()
        assert game.get(OPERATOR).status == 404
        assert (metric(api, "archive_rejected_games"), metric(api, "archive_lag_seconds")) == (1, 0)

    deployment.archive()
    assert stored_ids(deployment.database) == [later.id]
    assert metric(api, "archive_rejected_games") == metric(api, "archive_waiting_games") == 0


def test_a_game_does_not_leave_for_a_row_that_is_damaged(deployment, api):
    game = finished(api)
    deployment.work()
    deployment.database.write(lambda it: it.execute(update(games_table).values(info=b"{")))
    deployment.archive()

    assert game.via(deployment.web()).record()["id"] == game.id
    assert metric(api, "archive_rejected_games") == 1


def test_with_no_database_redis_gets_no_outbox_and_one_added_later_has_every_game(
    deploy, database, redis
):
    api = deploy().web()
    games = [finished(api) for _ in range(3)]
    api.delete(games.pop().path).ok()
    assert redis.keys("*archive*") == []
    assert len(api.get("/v1/games", sort="updated", game="go_fish").ok()["games"]) == 2

    deployment = deploy(database=database)
    assert metric(deployment.web(), "archive_waiting_games") == 2
    deployment.work()
    assert sorted(stored_ids(database)) == sorted(game.id for game in games)


def test_a_process_that_lacks_the_database_says_so_and_still_writes_the_outbox(deploy, deployment):
    api = deploy().web()
    left = finished(api)
    deployment.archive()
    copied = finished(api)
    deployment.work()

    for answer in (left.get(0), api.get("/v1/games"), api.delete("/v1/players/ada")):
        assert answer.refusal == (501, "database_needed")
    api.delete(copied.path).ok()
    deployment.work()
    assert stored_ids(deployment.database) == [left.id]


def test_an_erasure_does_not_take_a_deleted_game_for_one_that_has_left(deployment, api, outage):
    game = finished(api)
    deployment.work()
    assert database_mentions(deployment.database, "ada'")
    end_outage = outage()
    api.delete(game.path).ok()
    end_outage()
    api.delete("/v1/players/ada").ok()

    assert not database_mentions(deployment.database, "ada'")
    outage()
    assert api.get("/v1/games").ok()["games"] == []


def test_only_a_create_with_a_key_can_need_the_database(api, outage, monkeypatch):
    body = {"game": "go_fish", "seats": [person("ada"), person("bob")]}
    outage()
    monkeypatch.setattr(Departures, "find", lambda *_: "left")

    assert api.post("/v1/games", body).status == 201
    assert api.post("/v1/games", body, key="k").refusal == UNAVAILABLE


def test_archived_games_outlive_all_of_redis(deployment, api, redis):
    game = finished(api)
    record = game.record()
    deployment.work()
    redis.flushall()
    api.delete("/v1/players/ada").ok()
    assert not database_mentions(deployment.database, "ada'")

    redis.flushall()
    deployment.work()
    assert game.get(1, "/record").ok()["entries"] == record["entries"]


def test_only_one_archiver_works_at_a_time(deployment, api):
    leader, standby = deployment.archiver(), deployment.archiver()
    leader.step()
    game = finished(api)

    standby.step()
    assert stored_ids(deployment.database) == []
    leader.step()
    assert stored_ids(deployment.database) == [game.id]


def test_the_filter_misses_no_name_as_it_grows_and_takes_few_others(deploy):
    departures = deploy().commands().store.departures
    names = [f"00name{number}" for number in range(5000)]
    for start in range(0, len(names), 500):
        departures.note(names[start : start + 500])

    assert {departures.find(name) for name in names[::5]} == {"left"}
    assert sum(departures.find(f"00other{number}") == "left" for number in range(1000)) <= 1
