"""The archiver and a request, each stopped or killed before each of its calls to either store."""

from functools import partial
from itertools import count

import pytest

from cardledger import wiring
from cardledger.service.application import endings, seating
from cardledger.service.application.callers import OPERATOR, Access, Caller
from cardledger.service.history.engines import sqlite_url
from cardledger.service.store import keys
from tests.support.archived import (
    database_mentions,
    finished,
    games_counted,
    redis_mentions,
    stored_ids,
)
from tests.support.stepping import Run, in_turn


@pytest.fixture(autouse=True)
def _one_tag(monkeypatch):
    """Sixteen would only repeat the same steps."""
    monkeypatch.setattr(keys, "tags", lambda _count: ["00"])


def stepped_database(url):
    database = wiring.database(url, patience=None)
    database.read = partial(in_turn, database.read)
    database.write = partial(in_turn, database.write)
    return database


@pytest.fixture
def database(tmp_path):
    return stepped_database(sqlite_url(tmp_path / "history.sqlite3"))


@pytest.fixture
def api(deployment):
    return deployment.web(bad_credential_limit=None)


def test_an_archiver_killed_at_any_step_loses_no_game_and_counts_none_twice(
    deploy, database_url, redis
):
    deployment = deploy(database=stepped_database(database_url))
    api, games = deployment.web(), []
    for steps in count():
        games.append(finished(api))
        record = games[-1].record()
        run = Run(deployment.archiver(0).catch_up).step(steps)
        run.kill()
        assert games[-1].record() == record
        deployment.archive()

        assert stored_ids(deployment.database) == [game.id for game in games]
        assert games_counted(deployment.database, "ada") == len(games)
        assert not redis_mentions(redis, games[-1].id)
        if run.succeeded:
            break
    assert steps > 15


class Scene:
    def __init__(self, deployment, api, number):
        self.database, self.commands = deployment.database, deployment.commands()
        self.player = f"player-{number}-"
        self.game = finished(api, self.player, "bob")

    def erase(self):
        endings.erase_player(self.commands, self.player)

    def after_erase(self):
        assert self.game.view()["seats"][0]["name"] is None
        assert not database_mentions(self.database, self.player)

    def delete(self):
        endings.delete_game(self.commands, self.game.id)

    def after_delete(self):
        assert self.game.get(OPERATOR).status == 404
        assert not database_mentions(self.database, self.player)

    def revoke(self, seat=0):
        access = Access(Caller(OPERATOR, ""), self.game.id, (OPERATOR,))
        seating.issue_token(self.commands, access, None, seat, revoke=True)

    def after_revoke(self):
        assert self.game.get(0).status == 401
        assert self.game.record()["id"] == self.game.id


@pytest.mark.parametrize("change", ["erase", "delete", "revoke"])
def test_a_change_between_any_two_steps_of_the_archiver_is_never_undone(deployment, api, change):
    deployment.archive()
    for steps in count():
        scene = Scene(deployment, api, steps)
        check = getattr(scene, f"after_{change}")
        run = Run(deployment.archiver(0).catch_up).step(steps)
        was_over = run.dead
        getattr(scene, change)()
        # Another archiver may finish the job before the first wakes with its older copy.
        for _ in range(steps % 2):
            deployment.archive()
        # An older copy must not land even for a moment.
        for _ in range(4):
            run.step()
            check()
        run.finish()
        deployment.archive()
        check()
        if was_over:
            break


@pytest.mark.parametrize("change", ["erase", "delete"])
def test_a_game_on_its_way_back_to_redis_never_undoes_a_change(deployment, api, redis, change):
    for steps in count():
        scene = Scene(deployment, api, steps)
        deployment.archive()
        run = Run(partial(scene.revoke, seat=1)).step(steps)
        was_over = run.dead
        getattr(scene, change)()
        deployment.archive()
        run.finish()
        getattr(scene, f"after_{change}")()
        deployment.archive()

        getattr(scene, f"after_{change}")()
        if change == "erase":
            assert scene.game.get(1).status == 401
            assert not redis_mentions(redis, scene.game.id)
        if was_over:
            break


def test_a_game_that_leaves_during_an_erasure_is_still_erased(deployment, api):
    for steps in count():
        scene = Scene(deployment, api, steps)
        run = Run(scene.erase).step(steps)
        was_over = run.dead
        deployment.archive()
        assert run.finish().succeeded

        scene.after_erase()
        if was_over:
            break
