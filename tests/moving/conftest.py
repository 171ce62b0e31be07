import pytest

from cardledger.service.history.engines import sqlite_url
from tests.support.processes import RedisServer
from tests.support.sites import Site


@pytest.fixture(scope="session")
def _old_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def engines():
    """Of the old site and the new. `across_engines` overrides it."""
    return "sqlite", "sqlite"


def _database(request, engine, path):
    if engine == "sqlite":
        return sqlite_url(path)
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def old(request, _old_redis, engines, tmp_path):
    """A running site."""
    site = Site(_old_redis.url, _database(request, engines[0], tmp_path / "old.sqlite3"))
    site.serve()
    site.deployment.work()
    yield site
    site.close()


@pytest.fixture
def new(request, engines, tmp_path):
    """An empty site, with a Redis that no earlier test's server may linger on."""
    with RedisServer(tmp_path / "redis") as server:
        site = Site(server.url, _database(request, engines[1], tmp_path / "new.sqlite3"))
        yield site
        site.close()
