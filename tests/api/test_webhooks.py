"""What is announced, and how a failed delivery is retried."""

import time
from email.utils import formatdate
from itertools import pairwise
from random import Random

import pytest
from standardwebhooks import WebhookVerificationError

from cardledger.service.application.webhooks import announcements
from tests.support.clients import BOT, HUMAN, OPEN
from tests.support.in_process import DAY
from tests.support.processes import free_port
from tests.support.receiver import Receiver
from tests.support.tables import ASK_TO_GO_OUT, DRAW, RESIGN, YES, ask, dealt

ADA = {**HUMAN, "name": "Ada", "player_id": "u-17"}


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def deployment(deploy, receiver):
    return deploy(webhook_url=receiver.url)


@pytest.fixture
def delivered(deployment, receiver):
    def since_last_time():
        earlier = len(receiver.deliveries)
        deployment.work()
        return {
            it["type"]: it["data"] for it in (d.verified() for d in receiver.deliveries[earlier:])
        }

    return since_last_time


def finished_at_once(api, *answers):
    """A game with one webhook, which the receiver answers as given."""
    game = api.go_fish(ADA, OPEN, metadata={"answers": answers})
    game.abort()
    return game


def test_the_start_each_persons_turn_and_the_end_are_announced(api, delivered):
    game = api.go_fish(ADA, OPEN, metadata={"room": "lounge"})
    assert delivered() == {}
    game.join().ok()
    seats = [ADA, {"kind": "human", "name": "Grace"}]
    about = {"id": game.id, "game": "go_fish", "metadata": {"room": "lounge"}, "seats": seats}
    started = {**about, "version": 2, "turn": 0}
    awaited = {"deadline": None, "connected": False}
    assert delivered() == {"game.started": started, "turn.started": started | awaited}
    game.play(0, ask("7"))
    assert delivered() == {}
    game.play(0, ask("K"))
    assert delivered() == {"turn.started": {**about, "version": 4, "turn": 1, **awaited}}
    result = game.abort()["result"]
    assert delivered() == {"game.finished": {**about, "version": 5, "result": result}}


@pytest.mark.parametrize(
    ("name", "options"),
    [("go_fish", {"refill": "on_turn"}), ("hand_and_foot", {"minimums": [0, 0], "packs": 3})],
)
def test_a_whole_game_announces_each_turn_of_a_person_once(
    deployment, api, receiver, name, options
):
    game = api.create(name, HUMAN, BOT, HUMAN, options=options)
    game.play(2, RESIGN)
    game.credentials[2] = None
    game.play_out(Random(2), lambda _view: deployment.work())
    deployment.work()
    log, hooks = game.log(), [delivery.verified() for delivery in receiver.deliveries]
    turns = [it["seq"] for it in log if {"type": "turn_started", "seat": 0} in it["events"]]
    assert sorted((it["type"], it["data"]["version"], it["data"].get("turn")) for it in hooks) == [
        ("game.finished", log[-1]["seq"], None),
        ("game.started", 1, 0),
        *(("turn.started", seq, 0) for seq in turns),
    ]
    assert len({delivery.id for delivery in receiver.deliveries}) == len(hooks)


@pytest.mark.parametrize(("by", "announced"), [("player", ["turn.started"]), ("timeout", [])])
def test_a_turn_that_comes_back_from_a_partner_is_announced_unless_it_ran_out(by, announced):
    rules = {"teams": True, "ask_partner": True, "natural_books": 0, "unnatural_books": 0}
    table = dealt("hand_and_foot", 4, turn_seconds=60, **rules)
    table.play(DRAW, ASK_TO_GO_OUT, by=by)
    assert [it.turn for it in announcements(table.match, table.ledger.log[-1])] == [2]
    table.play(YES)
    assert [it.kind for it in announcements(table.match, table.ledger.log[-1])] == announced


def test_the_signature_covers_the_body(deployment, api, receiver):
    finished_at_once(api)
    deployment.work()
    [delivery] = receiver.deliveries
    with pytest.raises(WebhookVerificationError):
        delivery._replace(body=delivery.body.replace(b"Ada", b"Eve")).verified()


@pytest.mark.parametrize("status", [302, 307, 404, 500])
def test_any_answer_but_success_is_retried_with_the_same_id(
    deployment, api, receiver, clock, status
):
    finished_at_once(api, status)
    for _ in range(3):
        deployment.work()
        clock.advance(5)
    first, second = receiver.deliveries
    assert (first.path, first.id, first.verified()) == ("/hook", second.id, second.verified())
    assert second.path == "/hook"


def test_retries_back_off_for_a_day_and_are_counted_and_logged(deploy, redis, clock, caplog):
    deployment = deploy(webhook_url=f"http://127.0.0.1:{free_port()}/hook?secret=hush")
    finished_at_once(deployment.web())
    attempts = []
    while due := redis.keys("*:due:webhooks"):
        [(_, due_at)] = redis.zrange(due[0], 0, -1, withscores=True)
        clock.now = int(due_at)
        attempts.append(due_at / 1000)
        deployment.work()
    pauses = [later - earlier for earlier, later in pairwise(attempts)]
    assert pauses[0] <= 5
    assert pauses == sorted(pauses)
    assert DAY <= sum(pauses) < 1.1 * DAY
    assert deployment.worker_counts() == {"webhook_failures": len(attempts), "webhooks_dropped": 1}
    assert sum("webhook" in message for message in caplog.messages) == len(attempts)
    assert "hush" not in caplog.text
    assert redis.keys("*:failures:*") == []


@pytest.mark.parametrize(
    ("retry_after", "pause"),
    [
        ("120", 120),
        (lambda now: formatdate(now + 300, usegmt=True), 300),
        (lambda now: time.asctime(time.gmtime(now + 300)), 300),
        ("86400", 3600),
        pytest.param("9" * 5000, 3600, id="huge"),
        ("Fri, 31 Dec 9999 23:59:59 GMT", 3600),
        ("Fri, 31 Dec 99999999999999 23:59:59 GMT", 2),
        ("Sun, 06 Nov 1994 08:49:37 GMT", 2),
        *((nonsense, 2) for nonsense in ("0", "-5", "nan", "²", "soon")),
    ],
)
def test_retry_after_lengthens_a_pause_up_to_an_hour(
    deployment, api, receiver, clock, retry_after, pause
):
    receiver.retry_after = retry_after(clock.now // 1000) if callable(retry_after) else retry_after
    finished_at_once(api, 429)
    for seconds, attempts in ((0, 1), (pause - 0.001, 1), (0.001, 2)):
        clock.advance(seconds)
        deployment.work()
        assert len(receiver.deliveries) == attempts


def test_a_webhook_whose_worker_died_is_delivered_once_all_the_same(
    deployment, api, receiver, clock
):
    finished_at_once(api)
    outbox = deployment.commands().store.webhooks
    [mark] = outbox.oldest(clock.now, 10)
    assert outbox.claim(mark.member, clock.now, clock.now + 8000)
    deployment.work()
    assert receiver.deliveries == []
    for _ in range(2):
        clock.advance(60)
        deployment.work()
    assert len(receiver.deliveries) == 1


def test_a_retry_does_not_name_a_player_who_has_been_erased(deployment, api, receiver, clock):
    finished_at_once(api, 500)
    deployment.work()
    api.delete("/v1/players/u-17").ok()
    clock.advance(5)
    deployment.work()
    assert [b"u-17" in delivery.body for delivery in receiver.deliveries] == [True, False]


def test_deleting_a_game_ends_its_retries(deployment, api, receiver, clock):
    game = finished_at_once(api, 500)
    deployment.work()
    api.delete(game.path).ok()
    clock.advance(5)
    deployment.work()
    assert len(receiver.deliveries) == 1


def test_without_an_address_no_webhook_piles_up(deploy, redis):
    finished_at_once(deploy().web())
    assert redis.keys("*:due:*") == []


def test_a_receiver_accepts_the_timestamp_while_the_clock_of_redis_is_wrong(api, clock, delivered):
    clock.advance(-3600)
    finished_at_once(api)
    assert list(delivered()) == ["game.finished"]
