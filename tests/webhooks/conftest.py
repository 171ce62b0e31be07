import threading
from contextlib import ExitStack

import pytest

from cardledger.settings import Settings
from cardledger.wiring.webhooks import webhook_worker
from tests.support.clients import HUMAN, OPEN
from tests.support.in_process import Deployment
from tests.support.processes import RedisServer, eventually
from tests.support.receiver import SECRET, Receiver


class Site:
    """A web process and a receiver, with webhook workers in threads of this process."""

    def __init__(self, stack, redis_url):
        self._stack = stack
        self.redis_url = redis_url
        self.receiver = stack.enter_context(Receiver())
        deployment = Deployment.at(redis_url, webhook_url=self.receiver.url)
        stack.callback(deployment.close)
        self.api, self.store = deployment.web(), deployment.commands().store
        self.settings = {
            "redis_url": redis_url,
            "webhook_url": self.receiver.url,
            "webhook_secret": SECRET,
            # So that what hangs does so for the whole test.
            "webhook_timeout_seconds": 600,
        }

    def start_worker(self, **settings):
        worker, stop = (
            webhook_worker(Settings(**self.settings | settings)),
            threading.Event(),
        )
        thread = threading.Thread(target=worker.run, args=(stop,))
        thread.start()
        for step in (thread.join, stop.set, self.receiver.release.set):
            self._stack.callback(step)

    def announce(self, *answers):
        """The id of a game with one webhook, which the receiver answers as given."""
        game = self.api.go_fish(HUMAN, OPEN, metadata={"answers": answers})
        game.abort()
        return game.id

    def arrived(self, game_id, count=1):
        eventually(lambda: len(self.receiver.about(game_id)) >= count, what="a webhook")
        return self.receiver.about(game_id)

    def marks(self):
        return self.store.webhooks.oldest(2**53, 10_000)


@pytest.fixture
def redis(tmp_path):
    with RedisServer(tmp_path / "redis", appendonly="yes") as redis:
        yield redis


@pytest.fixture
def site_at():
    with ExitStack() as stack:
        yield lambda redis_url: Site(stack, redis_url)


@pytest.fixture
def site(redis, site_at):
    return site_at(redis.url)
