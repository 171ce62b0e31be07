"""The service in the test's own process, with a clock that it sets and jobs that it runs."""

import threading
import time
from collections import deque
from contextlib import contextmanager
from copy import copy
from dataclasses import replace

from redis import Redis

from cardledger.service.api.app import create_app
from cardledger.service.api.config import ApiConfig
from cardledger.service.api.hooks import EXTENSION
from cardledger.service.api.services import Services
from cardledger.service.application.archiver import Archiver
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.schedule import Lifetimes
from cardledger.service.application.shared_metrics import WorkerCounts
from cardledger.service.application.turns import TurnPlayer
from cardledger.service.application.watchers import Watchers
from cardledger.service.application.webhooks import DEFAULT_EVENTS
from cardledger.service.history.sql_archive import SqlArchive
from cardledger.service.store.backend import Backend
from cardledger.service.store.clock import RedisClock
from cardledger.service.store.store import Store
from cardledger.workers import jobs
from cardledger.workers.queues import TURNS
from cardledger.workers.sweeper import Sweeper
from cardledger.workers.webhooks.client import WebhookClient
from cardledger.workers.webhooks.sender import WebhookSender, lease_ms
from cardledger.workers.webhooks.signing import Signer
from tests.support.clients import API_KEY, Answer, Client
from tests.support.processes import RedisServer
from tests.support.receiver import SECRET

DAY = 24 * 60 * 60
_WEBHOOK_SECONDS = 5
_FIRST_APP = []


@contextmanager
def running_redis(folder):
    """A real server, as its URL and a client."""
    with RedisServer(folder) as server, Redis.from_url(server.url) as client:
        yield server.url, client


class Clock:
    """Stands still, from the start of the current minute, until it is moved on."""

    def __init__(self, monkeypatch):
        self.now = int(time.time()) // 60 * 60_000
        monkeypatch.setattr(RedisClock, "now", lambda _clock: self.now)

    def advance(self, seconds):
        self.now += round(seconds * 1000)


class HeldJobs:
    """Stands in for RQ's queues."""

    def __init__(self):
        self.waiting = deque()

    def enqueue(self, queue, job, *arguments):
        self.waiting.append((queue, job, arguments))

    def length(self, queue):
        return sum(name == queue for name, *_ in self.waiting)


class Deployment:
    """A worker, a sweeper and any number of web processes, each with a cache of its own."""

    def __init__(
        self, connect, webhook_url=None, database=None, webhook_events=DEFAULT_EVENTS, **lifetimes
    ):
        self.database = database
        self._connect = connect
        self._webhooks = webhook_url is not None
        self._webhook_events = webhook_events
        self._lifetimes = Lifetimes(**lifetimes)
        self._stores = []
        self.queues = HeldJobs()
        commands = self.commands(whole_logs=True, archive=None)
        counts = WorkerCounts(commands.store)
        if webhook_url:
            client = WebhookClient(webhook_url, _WEBHOOK_SECONDS)
            self._sender = WebhookSender(
                self.commands().store if database else commands.store,
                client,
                Signer(SECRET),
                counts.count,
            )
        self.job_context = jobs.JobContext(commands, counts, TurnPlayer(commands, counts))

    @classmethod
    def at(cls, url, **settings):
        return cls(lambda: Backend.at(url), **settings)

    def commands(self, **store_settings):
        archive = SqlArchive(self.database) if self.database else None
        self._stores.append(Store(self._connect(), **{"archive": archive, **store_settings}))
        return CommandHandler(
            self._stores[-1], self._lifetimes, self._webhooks, webhook_events=self._webhook_events
        )

    def web(self, **config):
        commands, config = self.commands(), ApiConfig(**{"api_keys": (API_KEY,), **config})
        watchers = Watchers(commands.store, config.max_listeners, config.listeners_per_token)
        commands = replace(
            commands,
            dispatch=lambda game_id: self.queues.enqueue(TURNS, "play_turn", game_id),
            notify=watchers.wake,
        )
        # Or each move of the clock would be an outage. A test leaves the heartbeats that it wants.
        silent = threading.Event()
        silent.set()
        services = Services(
            config,
            commands,
            watchers,
            lambda *ids: self.run("give_hint", *ids),
            stop=silent,
            database=self.database,
            ask_for_review=lambda *arguments: self.run("review_game", *arguments),
        )
        assert commands.store.notices.connected.wait(30)
        return WebProcess(services)

    def run(self, job, *arguments):
        jobs.job_context.set(self.job_context)
        getattr(jobs, job)(*arguments)

    def sweep(self):
        Sweeper(self.job_context.commands, self.queues).sweep()
        if self._webhooks:
            self._send_webhooks()

    def _send_webhooks(self):
        """As the webhook worker does, but in this thread."""
        store = self.job_context.commands.store
        now = store.clock.now()
        for mark in store.webhooks.oldest(now, 100):
            if store.webhooks.claim(mark.member, now, now + lease_ms(_WEBHOOK_SECONDS)):
                self._sender.send(mark.member)
        self.job_context.counts.report()

    def work(self):
        """Run every job that is due, and every job that those lead to."""
        self.sweep()
        while self.queues.waiting:
            while self.queues.waiting:
                _, job, arguments = self.queues.waiting.popleft()
                self.run(job, *arguments)
            self.sweep()
        if self.database:
            self.archiver().catch_up()

    def archiver(self, leave_after_seconds=None):
        return Archiver(self.commands().store, leave_after_seconds, self._lifetimes)

    def archive(self):
        """Store every finished game in the database, and take it out of Redis."""
        self.archiver(0).catch_up()

    def worker_counts(self):
        return self.job_context.commands.store.counters.worker_counts()

    def close(self):
        for store in self._stores:
            store.notices.close()


def _app_for(services):
    """Compiling the routes takes longer than most tests, so apps that are set up alike share them.

    A test that adds a route needs `WebProcess(services, create_app(services))`.
    """
    if services.config != ApiConfig(api_keys=(API_KEY,)):
        return create_app(services)
    if not _FIRST_APP:
        _FIRST_APP.append(create_app(services))
        # After a request, Flask refuses to change an app, and so to change its copies.
        _FIRST_APP[0].test_client().get("/healthz")
    app = copy(_FIRST_APP[0])
    app.extensions = {**app.extensions, EXTENSION: services}
    return app


class WebProcess(Client):
    def __init__(self, services, app=None, address="127.0.0.1"):
        super().__init__(self._call)
        self.services = services
        self.app = app or _app_for(services)
        self._address = address

    def seen_from(self, address):
        """The same process, as a caller at another address meets it. No packet is sent."""
        return WebProcess(self.services, self.app, address)

    def _call(self, method, target, headers, body):
        response = self.app.test_client().open(
            target,
            method=method,
            headers=headers,
            data=body,
            environ_base={"REMOTE_ADDR": self._address},
        )
        with response:
            # A feed never ends, so only its head is looked at.
            endless = response.mimetype == "text/event-stream"
            return Answer(response.status_code, response.headers, b"" if endless else response.data)
