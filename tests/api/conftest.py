import pytest

from tests.support.in_process import Clock, Deployment, running_redis


@pytest.fixture(scope="session")
def _shared_redis(tmp_path_factory):
    with running_redis(tmp_path_factory.mktemp("redis")) as url_and_client:
        yield url_and_client


@pytest.fixture
def redis(_shared_redis):
    _, client = _shared_redis
    client.flushall()
    return client


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def deploy(_shared_redis, redis, clock):
    made = []

    def deploy(**settings):
        made.append(Deployment.at(_shared_redis[0], **settings))
        return made[-1]

    yield deploy
    for deployment in made:
        deployment.close()


@pytest.fixture
def deployment(deploy):
    return deploy()


@pytest.fixture
def api(deployment):
    return deployment.web()
