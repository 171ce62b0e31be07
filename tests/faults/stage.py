"""The deployment that faults are done to. Every process in it was started here."""

import signal
import time
from contextlib import ExitStack, contextmanager, suppress
from typing import NamedTuple

import psutil
from redis import Redis, RedisError

from tests.faults.receiver import SECRET, Receiver
from tests.faults.relay import PASS, Relay, pass_all
from tests.support import family
from tests.support.databases import Postgres
from tests.support.processes import RedisServer, Server, eventually, free_port

_CATCH_SECONDS = 30


class Stage(NamedTuple):
    games: RedisServer
    queues: RedisServer
    relay: Relay
    receiver: Receiver
    server: Server
    postgres: Postgres
    # Finished games that a fault made for itself.
    side_games: set

    def freeze_in_a_job(self, queue, rng, is_the_call=None):
        """Stop a worker once Redis has run its script, and before it has had the reply."""
        frozen, ports = [], {}

        def any_script(request, _reply):
            return b"EVAL" in request and rng.random() < 0.5

        def judge(port, request, reply):
            if port in ports and not frozen and (is_the_call or any_script)(request, reply):
                frozen.append(ports[port])
                family.send(ports[port], signal.SIGSTOP)
            return PASS

        self.relay.judge = judge
        give_up_at = time.monotonic() + _CATCH_SECONDS
        while not frozen:
            assert time.monotonic() < give_up_at, f"no worker of {queue} took a job"
            for worker in family.in_role(self.server, queue):
                with suppress(psutil.NoSuchProcess):
                    ports |= {link.laddr.port: worker for link in worker.net_connections("tcp4")}
            time.sleep(0.1)
        self.relay.judge = pass_all
        return frozen


@contextmanager
def staged(folder, source=None):
    """`source` is a folder with a copy of the packages, to run in place of the installed ones."""
    with ExitStack() as stack:
        enter = stack.enter_context
        games = enter(RedisServer(folder / "games", appendonly="yes", appendfsync="always"))
        queues = enter(RedisServer(folder / "queues"))
        relay, receiver = enter(Relay(games.port)), enter(Receiver())
        postgres = enter(Postgres())
        server = Server(
            folder,
            # Clients must find it at the same address after a restart.
            port=free_port(),
            redis_url=relay.url,
            queue_url=queues.url,
            database_url=postgres.url(),
            archive_after_seconds=0,
            web_workers=2,
            bot_workers=2,
            webhook_url=receiver.url,
            webhook_secret=SECRET,
            log_level="warning",
        )
        if source:
            server.environment["PYTHONPATH"] = str(source)
        yield Stage(games, queues, relay, receiver, enter(server), postgres, set())


def connect(redis):
    """A client of one of the stage's Redis servers, once that answers."""
    client = Redis.from_url(redis.url)

    def answers():
        with suppress(RedisError):
            return client.ping()

    eventually(answers)
    return client
