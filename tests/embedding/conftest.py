import pytest

from tests.support.processes import RedisServer


@pytest.fixture
def redis_url(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server.url
