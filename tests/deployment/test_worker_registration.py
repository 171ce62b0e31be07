"""A container's health check looks for its host among RQ's workers."""

import socket

import rq
from redis import Redis

from cardledger.workers import queues
from tests.support.processes import Cardledger, RedisServer, eventually


def test_a_worker_whose_registration_expired_registers_whole_again(tmp_path):
    with RedisServer(tmp_path / "redis") as server, Redis.from_url(server.url) as redis:

        def registered():
            return [(it.hostname, it.pid, it.queue_names()) for it in rq.Worker.all(redis)]

        with Cardledger(tmp_path, "worker", redis_url=server.url):
            [(hostname, pid, names)] = eventually(registered)
            assert (hostname, names) == (socket.gethostname(), list(queues.BOT_QUEUES))
            # All that a long outage leaves, once the health check has tidied RQ's lists.
            redis.delete(*redis.keys("rq:worker*"))
            eventually(lambda: registered() == [(hostname, pid, names)], 20)
            assert rq.Worker.count(queue=rq.Queue(queues.TURNS, connection=redis)) == 1
