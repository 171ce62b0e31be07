"""The faults. Each returns once its cause is gone, and leaves the rest to the service."""

import re
import signal
import time
from contextlib import ExitStack

from cardledger.domain.match.hosting import SHORTEST_RETURN_MS
from cardledger.service.application.schedule import TURN_LEASE_MS
from cardledger.settings import Settings
from cardledger.workers import queues
from cardledger.workers.webhooks.sender import lease_ms
from tests.faults.hanging import hang_webhooks
from tests.faults.history import kill_archiver, kill_database, pause_database
from tests.faults.matchmaking import kill_matcher
from tests.faults.relay import CUT, PASS, SWALLOW, pass_all
from tests.faults.stage import connect
from tests.support import family
from tests.support.processes import eventually

_LEASES_MS = {
    queues.TURNS: TURN_LEASE_MS,
    queues.WEBHOOKS: lease_ms(Settings.webhook_timeout_seconds),
}
_REPLIES_TO_DROP = 8
_MEGABYTE = 1 << 20
_HOUR, _YEAR = 60 * 60, 365 * 24 * 60 * 60


def kill_web(stage, rng):
    """One of the processes that answer, or the one that forks them."""
    eventually(lambda: family.web_workers(stage.server))
    family.kill([rng.choice(family.in_role(stage.server, "web"))])


def kill_worker(stage, rng):
    family.kill(stage.freeze_in_a_job(_any_queue(rng), rng))


def kill_sweeper(stage, _rng):
    family.kill(eventually(lambda: family.in_role(stage.server, "sweeper")))


def kill_redis(stage, rng):
    victims = rng.choice([[stage.games], [stage.queues], [stage.games, stage.queues]])
    for redis in victims:
        redis.stop(signal.SIGKILL)
    time.sleep(rng.uniform(0.2, 1.5))
    for redis in victims:
        redis.start()


def long_outage(stage, _rng):
    """Long enough for time to be returned."""
    stage.games.stop(signal.SIGKILL)
    time.sleep(SHORTEST_RETURN_MS / 1000 + 0.5)
    stage.games.start()


def clock_back(stage, _rng):
    _step_clock(stage, -_HOUR)


def clock_forward(stage, _rng):
    _step_clock(stage, _YEAR)


def _step_clock(stage, seconds):
    """The step lasts. Once it is noticed, every process has had time to go by the new clock."""
    with stage.server.client() as client:

        def steps():
            return re.search(
                r"^cardledger_clock_steps_total (.+)", client.get("/metrics").text, re.M
            )[1]

        before = steps()
        stage.relay.clock_offset += seconds
        eventually(lambda: steps() != before, what="the step to be counted")


def kill_everything(stage, _rng):
    started = (stage.games, stage.queues, stage.server)
    # Stopped first, so that it restarts nothing that would then be missed.
    stage.server.process.send_signal(signal.SIGSTOP)
    children = family.descendants(stage.server)
    for process in (*children, *(each.process for each in started)):
        family.send(process, signal.SIGKILL)
    family.await_exit(children)
    for each in started:
        each.process.wait()
    for each in started:
        each.start()


def pause_worker(stage, rng):
    queue = _any_queue(rng)
    frozen = stage.freeze_in_a_job(queue, rng)
    try:
        time.sleep(_LEASES_MS[queue] / 1000 + 0.5)
    finally:
        for worker in frozen:
            family.send(worker, signal.SIGCONT)


def drop_replies(stage, rng):
    """Redis makes a commit, and its caller hears nothing, or finds the connection closed."""
    dropped = []

    def judge(_port, request, reply):
        if b"XADD" not in request or not reply.endswith(b":1\r\n") or rng.random() < 0.3:
            return PASS
        dropped.append(request)
        return rng.choice([CUT, CUT, SWALLOW])

    stage.relay.judge = judge
    eventually(lambda: len(dropped) >= _REPLIES_TO_DROP, what="commits whose replies to drop")
    stage.relay.judge = pass_all


def empty_queues(stage, _rng):
    """With the workers held for a moment, so that there are jobs to lose."""
    workers = family.in_role(stage.server, "worker")
    with connect(stage.queues) as redis:
        try:
            for worker in workers:
                family.send(worker, signal.SIGSTOP)
            names = [f"rq:queue:{name}" for name in queues.BOT_QUEUES]
            eventually(lambda: redis.exists(*names), what="a job in a queue")
            redis.flushall()
        finally:
            for worker in workers:
                family.send(worker, signal.SIGCONT)


def fill_memory(stage, rng):
    with ExitStack() as stack:
        victims = rng.choice([[stage.games], [stage.games, stage.queues]])
        clients = [stack.enter_context(connect(redis)) for redis in victims]
        refused_before = _refusals(clients[0])
        for redis in clients:
            redis.config_set("maxmemory", redis.info("memory")["used_memory"] + 4 * _MEGABYTE)
            redis.setrange("ballast", 16 * _MEGABYTE, b"!")
        eventually(lambda: _refusals(clients[0]) > refused_before, what="a refused write")
        time.sleep(rng.uniform(0.5, 2))
        for redis in clients:
            redis.delete("ballast")
            redis.config_set("maxmemory", 0)


def _refusals(redis):
    return redis.info("errorstats").get("errorstat_OOM", {}).get("count", 0)


def _any_queue(rng):
    return rng.choice([queues.TURNS, queues.TURNS, queues.TURNS, queues.WEBHOOKS])


FAULTS = (
    kill_web,
    kill_worker,
    kill_sweeper,
    kill_redis,
    kill_everything,
    pause_worker,
    drop_replies,
    empty_queues,
    fill_memory,
    long_outage,
    clock_back,
    clock_forward,
    hang_webhooks,
    kill_archiver,
    kill_database,
    pause_database,
    kill_matcher,
)
# Only these may cost a client its connection. In any other, it must be answered.
BREAK_CONNECTIONS = (kill_web, kill_everything, kill_matcher)
