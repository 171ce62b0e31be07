"""The webhook worker, on a real Redis."""

import time

import pytest
from redis import Redis
from standardwebhooks import WebhookVerificationError

from cardledger.service.application.shared_metrics import SharedMetrics
from cardledger.service.application.webhooks import Announcement
from cardledger.service.store.due import WEBHOOKS, due_key
from tests.support.processes import Cardledger, eventually
from tests.support.receiver import SECRET


def gauge(site):
    [ages] = [it for it in SharedMetrics(site.store).collect() if "oldest_due" in it.name]
    return next(sample.value for sample in ages.samples if sample.labels["kind"] == "webhook")


def test_webhooks_that_hang_hold_up_no_other(site):
    site.start_worker()
    for game_id in [site.announce("hold") for _ in range(20)]:
        site.arrived(game_id)
    [delivery] = site.arrived(site.announce())
    assert delivery.verified()["type"] == "game.finished"
    assert "authorization" not in delivery.headers
    eventually(lambda: site.store.counters.worker_counts() == {"webhook_deliveries": 1})
    assert len(site.marks()) == 20


def test_what_has_no_place_stays_due_and_shows_in_the_gauge(site):
    site.start_worker(webhook_concurrency=2)
    for _ in range(2):
        site.arrived(site.announce("hold"))
    waiting = site.announce()
    eventually(lambda: gauge(site) > 0.5, 5)
    assert site.receiver.about(waiting) == []
    site.start_worker()
    site.arrived(waiting)
    assert gauge(site) == 0


def test_a_backlog_of_retries_that_hang_leaves_places_for_first_attempts(site, redis):
    hanging = site.announce(*["hold"] * 10)
    site.store.webhooks.clear(site.marks()[0].member)
    with Redis.from_url(redis.url) as client:
        # Each fell due long after its event, and many at the same moment.
        marks = [Announcement(hanging, n, "turn.started", 0, 1).mark(9000) for n in range(150)]
        marks += [Announcement(hanging, n, "turn.started", 1, 1).mark(9001 + n) for n in range(150)]
        client.zadd(due_key(WEBHOOKS, hanging), {mark.member: mark.due_at for mark in marks})
    before = site.announce()
    site.start_worker(webhook_concurrency=4)
    site.arrived(before)
    for _ in range(3):
        site.arrived(site.announce())
    assert len(site.arrived(hanging, 2)) == 2
    site.receiver.release.set()
    site.arrived(hanging, 20)


def test_two_workers_deliver_each_webhook_once(site):
    games = [site.announce() for _ in range(30)]
    for _ in range(2):
        site.start_worker(webhook_concurrency=4)
    eventually(lambda: site.store.counters.worker_counts() == {"webhook_deliveries": 30})
    assert sorted(it.verified()["data"]["id"] for it in site.receiver.deliveries) == sorted(games)
    assert len({delivery.port for delivery in site.receiver.deliveries}) <= 8


def test_the_lease_outlasts_the_time_out(site):
    site.start_worker(webhook_timeout_seconds=60)
    site.arrived(site.announce("hold"))
    assert 55 < site.marks()[0].due_at / 1000 - time.time() <= 63.1


def test_each_secret_signs(site):
    newer, other = "whsec_" + "bmV3" * 8, "whsec_" + "b3Ro" * 8
    site.start_worker(webhook_secret=f"{newer}, {SECRET}")
    [delivery] = site.arrived(site.announce())
    assert delivery.verified(newer) == delivery.verified(SECRET)
    with pytest.raises(WebhookVerificationError):
        delivery.verified(other)


def test_a_mark_that_cannot_be_read_backs_off(site, redis):
    with Redis.from_url(redis.url) as client:
        client.zadd(due_key(WEBHOOKS, "00"), {"00nonsense": 1})
    site.start_worker()
    site.arrived(site.announce())
    eventually(lambda: site.store.counters.worker_counts().get("webhook_failures"))


def test_delivery_goes_on_after_redis_has_been_down(site, redis, caplog):
    site.start_worker(webhook_timeout_seconds=0.5)
    in_flight = site.announce("hold")
    site.arrived(in_flight)
    redis.stop()
    eventually(lambda: "Webhooks are waiting for Redis" in caplog.text)
    redis.start()
    site.arrived(site.announce())
    site.arrived(in_flight, 2)
    eventually(lambda: not site.marks())


def test_sigterm_lets_answers_come_and_hands_back_what_hangs(site, tmp_path):
    settings = site.settings | {"webhook_url": site.receiver.url.replace("//", "//ada:hush@")}
    with Cardledger(tmp_path, "worker", log_level="debug", **settings) as command:
        hanging, slow = site.announce("hold"), site.announce("slow")
        site.arrived(hanging)
        site.arrived(slow)
    [mark] = site.marks()
    assert mark.member.startswith(hanging)
    assert mark.due_at / 1000 < time.time() + 3
    assert site.store.counters.worker_counts() == {"webhook_deliveries": 1, "webhook_failures": 1}
    assert "hush" not in command.output()
