"""Every test of the store runs on fakeredis and on a real Redis."""

import pytest
from fakeredis import FakeRedis, FakeServer

from service.store.backend import Backend
from service.store.topology import OneServer
from tests.support.in_process import Clock, Deployment, running_redis


@pytest.fixture(scope="session")
def real_redis(tmp_path_factory):
    with running_redis(tmp_path_factory.mktemp("redis")) as url_and_client:
        yield url_and_client


@pytest.fixture(params=["fake", "real"])
def _server(request):
    """A way to make backends, and a plain client."""
    if request.param == "real":
        url, client = request.getfixturevalue("real_redis")
        client.flushall()
        return lambda: Backend.at(url), client
    server = FakeServer()

    def connect():
        return Backend(lambda: OneServer(FakeRedis(server=server, protocol=2)))

    return connect, FakeRedis(server=server)


@pytest.fixture
def redis(_server):
    return _server[1]


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def deployment(_server):
    # Nothing here delivers a webhook, but they are marked as due.
    deployment = Deployment(_server[0], webhook_url="http://127.0.0.1:1/unused")
    yield deployment
    deployment.close()


@pytest.fixture
def here(deployment):
    return deployment.keeper()


@pytest.fixture
def there(deployment):
    """Another process."""
    return deployment.keeper()
