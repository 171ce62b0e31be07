"""Around every request, each finished game is archived and taken out of Redis."""

import threading

import pytest

from cardledger import wiring
from cardledger.service.history.engines import sqlite_url
from cardledger.service.store.listings import ended_key
from tests.support.in_process import Deployment, WebProcess


@pytest.fixture
def deploy(_shared_redis, redis, clock, tmp_path, monkeypatch):
    database = wiring.database(sqlite_url(tmp_path / "history.sqlite3"), patience=60)
    made, archivers, one_at_a_time = [], [], threading.Lock()

    def deploy(**settings):
        made.append(Deployment.at(_shared_redis[0], database=database, **settings))
        archivers.append(made[-1].archiver(0))
        return made[-1]

    def archive():
        ended = list(map(ended_key, made[0].job_context.commands.store.tags))
        with one_at_a_time:
            if redis.exists(*ended):
                archivers[0].catch_up()

    def call(*request, as_usual=WebProcess._call):
        archive()
        answer = as_usual(*request)
        archive()
        return answer

    monkeypatch.setattr(WebProcess, "_call", call)
    yield deploy
    for deployment in made:
        deployment.close()
    database.close()
