"""A deployment through which time passes second by second, and whose Redis clock can step."""

from dataclasses import replace
from types import SimpleNamespace

from cardledger.domain.ledger.verify import verify
from cardledger.service.application.heartbeats import WebHeartbeat
from cardledger.service.application.shared_metrics import SharedMetrics
from cardledger.service.application.views import record
from cardledger.workers.sweeper import Sweeper
from tests.store.games import play
from tests.support.in_process import DAY, Deployment
from tests.support.tables import RESIGN

HOUR, YEAR = 60 * 60, 365 * DAY


class Timeline:
    def __init__(self, connect, clock, monkeypatch, **settings):
        self._clock, self._seconds = clock, 1000.0
        # The hosts' monotonic clock, which no step moves.
        monotonic = SimpleNamespace(monotonic=lambda: self._seconds)
        for module in ("service.application.heartbeats", "service.application.recheck"):
            monkeypatch.setattr(f"cardledger.{module}.time", monotonic)
        monkeypatch.setattr("cardledger.workers.sweeper.time", monotonic)
        self.deployment = Deployment(connect, **settings)
        self.commands = self.deployment.commands()
        self.web = WebHeartbeat(
            self.commands.store, notes_outages=self.commands.lifetimes.return_time
        )
        self.restart_sweeper()
        self.tick()

    def restart_sweeper(self):
        self.sweeper = Sweeper(self.deployment.job_context.commands, self.deployment.queues)

    def restart_with(self, **lifetimes):
        for commands in (self.commands, self.deployment.job_context.commands):
            commands.lifetimes = replace(commands.lifetimes, **lifetimes)
        self.restart_sweeper()

    def step_clock(self, seconds):
        self._clock.advance(seconds)

    def sleep(self, seconds):
        """Time passes, and no process runs."""
        self._clock.advance(seconds)
        self._seconds += seconds

    def run(self, seconds, *, web=True):
        for _ in range(seconds):
            self.sleep(1)
            self.tick(web=web)

    def tick(self, *, web=True):
        if web:
            self.web.beat()
        self.sweeper.clock_watch.beat()
        self.work()

    def work(self):
        """Sweep and run jobs until there is nothing to do, with no heartbeat."""
        waiting = self.deployment.queues.waiting
        while self.sweeper.sweep() or waiting:
            while waiting:
                _, job, arguments = waiting.popleft()
                self.deployment.run(job, *arguments)

    def match(self, game):
        return self.commands.store.reader.load(game.match.id).match

    def entries(self, game):
        return list(self.deployment.job_context.commands.store.reader.load(game.match.id).recent)

    def events(self, game, kind):
        return [it for entry in self.entries(game) for it in entry["events"] if it["type"] == kind]

    def seconds_until(self, condition, most=20):
        for seconds in range(most):
            if condition():
                return seconds
            self.run(1)
        return None


def returned(site, game):
    return [event["ms"] for event in site.events(game, "time_returned")]


def until_timeout(site, game):
    earlier = len(site.events(game, "timed_out"))
    return site.seconds_until(lambda: len(site.events(game, "timed_out")) > earlier)


def require_verifies(site, game):
    commands = site.deployment.job_context.commands
    if site.match(game).status != "finished":
        play(site.commands, game, RESIGN)
    assert verify(record(commands.store, commands.store.reader.load(game.match.id))).reason is None


def steps_counted(site):
    [steps] = [
        it for it in SharedMetrics(site.commands.store).collect() if "clock_steps" in it.name
    ]
    return steps.samples[0].value
