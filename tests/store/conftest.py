"""Every test of the store runs on fakeredis, and on each build of Redis and Valkey."""

import os
from contextlib import ExitStack
from functools import cache

import pytest
from fakeredis import FakeRedis, FakeServer

from cardledger.service.store.backend import Backend
from cardledger.service.store.topology import OneServer
from tests.store.timeline import Timeline
from tests.support.in_process import Clock, Deployment, running_redis
from tests.support.redis_builds import BUILDS, ON_PATH, put_first_on_path

FAKE = "fake"
_STARTERS = {"RedisServer", "running_redis", "Server"}
# They search the orders of our own steps, with scripts that other modules run on every build.
_SLOW_MODULES = (
    set() if os.environ.get("EVERY_BUILD") else {"test_interleavings", "test_ticket_races"}
)


def pytest_generate_tests(metafunc):
    """A test runs on each build if it asks for a server, or its module can start one."""
    builds = [ON_PATH] if metafunc.definition.path.stem in _SLOW_MODULES else BUILDS
    if "real_redis" in metafunc.fixturenames:
        metafunc.parametrize("build", builds, indirect=True)
    elif "_server" in metafunc.fixturenames:
        metafunc.parametrize("build", [FAKE, *builds], indirect=True)
    elif _STARTERS & vars(metafunc.module).keys():
        metafunc.parametrize("build", builds, indirect=True)


@pytest.fixture(autouse=True)
def build(request, monkeypatch):
    name = getattr(request, "param", FAKE)
    if name != FAKE:
        put_first_on_path(name, monkeypatch)
    return name


@pytest.fixture(scope="session")
def running_build(tmp_path_factory):
    """Starts each build when it is first asked for, which is while it is first on PATH."""
    with ExitStack() as stack:
        yield cache(lambda name: stack.enter_context(running_redis(tmp_path_factory.mktemp(name))))


@pytest.fixture
def real_redis(build, running_build):
    return running_build(build)


@pytest.fixture
def _server(build, running_build):
    """A way to make backends, and a plain client."""
    if build != FAKE:
        url, client = running_build(build)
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
    return deployment.commands()


@pytest.fixture
def there(deployment):
    """Another process."""
    return deployment.commands()


@pytest.fixture
def start(_server, clock, monkeypatch):
    return lambda **settings: Timeline(_server[0], clock, monkeypatch, **settings)


@pytest.fixture
def site(start):
    return start()
