"""Two real `cardledger serve`s on one Redis and database, with a receiver for their webhooks."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

import httpx

from tests.support.clients import API_KEY, Answer, Client
from tests.support.processes import RedisServer, Server, free_port
from tests.support.receiver import SECRET, Receiver

LISTENERS_PER_TOKEN, MAX_LISTENERS, GUEST_LIMIT = 4, 10, 20
SOCKET_PATIENCE_SECONDS = 2


class Remote(Client):
    def __init__(self, server, port):
        super().__init__(self._call)
        self.server = server
        self.port = port
        self.http = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=40, trust_env=False)

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=40)

    def listeners(self):
        metrics = self.get("/metrics").body.decode()
        return float(re.search(r"^cardledger_open_feeds (\S+)", metrics, re.MULTILINE)[1])

    def _call(self, method, target, headers, body):
        response = self.http.request(method, target, headers=headers, content=body)
        return Answer(response.status_code, response.headers, response.content)


class Pair(NamedTuple):
    here: Remote
    there: Remote
    redis: RedisServer
    receiver: Receiver


@contextmanager
def running_pair(folder):
    with ExitStack() as stack:
        redis = stack.enter_context(RedisServer(folder / "redis", appendonly="yes"))
        receiver = stack.enter_context(Receiver())
        settings = {
            "redis_url": redis.url,
            "database_url": f"sqlite:///{folder}/history.sqlite3",
            "api_keys": API_KEY,
            "webhook_url": receiver.url,
            "webhook_secret": SECRET,
            "heartbeat_seconds": 0.5,
            "socket_patience_seconds": SOCKET_PATIENCE_SECONDS,
            "listeners_per_token": LISTENERS_PER_TOKEN,
            "max_listeners": MAX_LISTENERS,
            "guest_limit": GUEST_LIMIT,
            # So that a test can be a caller of its own, by sending X-Forwarded-For.
            "trusted_proxies": "127.0.0.1",
            "log_level": "debug",
        }

        def serve(name):
            port = free_port()
            remote = Remote(stack.enter_context(Server(folder / name, port=port, **settings)), port)
            stack.callback(remote.http.close)
            return remote

        with ThreadPoolExecutor() as threads:
            here, there = threads.map(serve, ("here", "there"))
        yield Pair(here, there, redis, receiver)
