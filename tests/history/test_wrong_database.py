"""A deployment that is pointed at another database than the one its games left for."""

import pytest

from cardledger.service.store.errors import WrongDatabase
from tests.support.archived import (
    finished,
    person,
    stored_ids,
)
from tests.support.clients import OPERATOR

UNAVAILABLE = 503, "storage_unavailable"


def test_another_database_is_refused_once_games_have_left(deploy, deployment, api, other_database):
    first, other = finished(api), deploy(database=other_database)
    other.work()
    deployment.archive()
    assert stored_ids(other_database) == stored_ids(deployment.database) == [first.id]

    second = finished(api)
    with pytest.raises(WrongDatabase):
        other.archiver().step()
    deployment.archiver().step()
    assert second.id in stored_ids(deployment.database)

    other.archiver().attach(force=True)
    other.work()
    assert stored_ids(other_database) == [first.id, second.id]


def test_a_server_with_the_wrong_database_never_takes_a_game_for_gone(
    deploy, deployment, api, other_database, caplog
):
    body = {"game": "go_fish", "seats": [person("ada"), person("bob")]}
    api.post(f"/v1/games/{api.post('/v1/games', body, key='k').ok()['id']}/abort").ok()
    first = finished(api)
    first.rematch(0, 1).abort()
    deployment.archive()
    # It comes back to Redis, and its rematch then leaves again without it.
    first.new_token(1)
    store = deployment.commands().store
    store.mover.take_out(store.archive_outbox.details([first.rematch(0).id]))

    wrong = deploy(database=other_database).web()
    for answer in (
        wrong.post("/v1/games", body, key="k"),
        wrong.post(f"{first.path}/seats/0/token", {"revoke": True}),
        wrong.delete("/v1/players/ada"),
        wrong.get("/v1/games"),
        wrong.get("/v1/stats", player_id="ada"),
    ):
        assert answer.refusal == UNAVAILABLE
    assert "left this Redis for another database" in caplog.text
    finished(wrong)


def test_a_refused_database_takes_no_tag_from_the_right_one(
    deploy, deployment, api, other_database, redis
):
    def owners():
        return {it for key in redis.keys("*:outbox") for it in redis.zrange(key, 0, -1)}

    finished(api)
    deployment.archive()
    before = owners()
    with pytest.raises(WrongDatabase):
        deploy(database=other_database).archiver().step()
    assert owners() == before


def test_going_back_to_an_earlier_database_brings_back_no_deleted_game(
    deploy, deployment, api, other_database
):
    game, later = finished(api), deploy(database=other_database)
    deployment.work()
    later.work()
    later.web().delete(game.path).ok()
    later.work()

    with pytest.raises(WrongDatabase, match="deleted or erased since"):
        deployment.work()
    assert deployment.web().delete("/v1/players/ada").refusal == UNAVAILABLE
    assert game.get(OPERATOR).status == 404
