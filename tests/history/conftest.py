"""A deployment on a real Redis, with an empty database."""

import pytest

from cardledger import wiring
from cardledger.service.history.engines import sqlite_url
from cardledger.service.store.backend import Backend
from tests.support.in_process import Clock, Deployment, running_redis
from tests.support.stepping import stepped


@pytest.fixture(scope="session")
def _history_redis(tmp_path_factory):
    with running_redis(tmp_path_factory.mktemp("redis")) as url_and_client:
        yield url_and_client


@pytest.fixture
def redis(_history_redis):
    _history_redis[1].flushall()
    return _history_redis[1]


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def deploy(_history_redis, redis, clock):
    made = []

    def deploy(**settings):
        made.append(Deployment(lambda: stepped(Backend.at(_history_redis[0])), **settings))
        return made[-1]

    yield deploy
    for deployment in made:
        deployment.close()


@pytest.fixture
def deployment(deploy, database):
    return deploy(database=database)


@pytest.fixture
def api(deployment):
    return deployment.web()


@pytest.fixture
def other_database(tmp_path):
    return wiring.database(sqlite_url(tmp_path / "other.sqlite3"), patience=None)
