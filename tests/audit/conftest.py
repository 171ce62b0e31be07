import orjson
import pytest
from click.testing import CliRunner
from redis import Redis

from cardledger.cli import main
from tests.support.processes import RedisServer


@pytest.fixture
def run():
    """Run `cardledger`. An exception that would be a traceback fails the test."""

    def run(*arguments, stdin=None, charset="utf-8"):
        runner = CliRunner(charset=charset, catch_exceptions=False)
        return runner.invoke(main, list(map(str, arguments)), input=stdin)

    return run


@pytest.fixture
def write(tmp_path):
    """Save bytes, or a record as JSON, and give the path."""

    def write(content, name="game.json"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else orjson.dumps(content))
        return path

    return write


@pytest.fixture(scope="session")
def archive_redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture
def redis(archive_redis, monkeypatch):
    """An empty Redis, which is the one that commands use unless told otherwise."""
    monkeypatch.setenv("CARDLEDGER_REDIS_URL", archive_redis.url)
    with Redis.from_url(archive_redis.url) as client:
        client.flushall()
        yield client
