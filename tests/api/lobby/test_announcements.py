"""The webhooks that a deployment can ask for, besides the default three."""

import pytest

from cardledger.domain.times import format_time
from cardledger.service.application.webhooks import EVENTS, Announcement, announcements
from cardledger.settings import BadSetting, Settings
from tests.support.clients import API_KEY, BOT, HUMAN, OPEN, OPERATOR
from tests.support.receiver import Receiver
from tests.support.tables import DRAW, ask, hand_and_foot, lay, undo


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def deployment(deploy, receiver):
    return deploy(webhook_url=receiver.url, webhook_events=EVENTS)


@pytest.fixture
def heard(deployment, receiver, clock):
    """After some seconds, the `data` of what has arrived since last time, by type."""

    def heard(seconds=0):
        earlier = len(receiver.deliveries)
        clock.advance(seconds)
        deployment.work()
        hooks = [delivery.verified() for delivery in receiver.deliveries[earlier:]]
        assert len({hook["type"] for hook in hooks}) == len(hooks)
        return {hook["type"]: hook["data"] for hook in hooks}

    return heard


def test_the_setting_is_a_list_or_all():
    def read(text):
        return Settings.read({"CARDLEDGER_WEBHOOK_EVENTS": text}).webhook_events

    assert read("") == ("game.started", "turn.started", "game.finished")
    assert (read("all"), read(" seat.left, match.found")) == (EVENTS, ("seat.left", "match.found"))
    for wrong in ("seat.lost", ",", "all,seat.left"):
        with pytest.raises(BadSetting, match=r"EVENTS must be all, or some of game\.started"):
            read(wrong)


def test_only_those_that_are_listed_are_sent(deploy, receiver):
    deployment = deploy(webhook_url=receiver.url, webhook_events=["seat.joined"])
    game = deployment.web().go_fish(HUMAN, OPEN, turn_seconds=60)
    game.join().ok()
    game.abort()
    deployment.work()
    assert [it.verified()["type"] for it in receiver.about(game.id)] == ["seat.joined"]


def test_joining_and_leaving_say_who(api, heard):
    game = api.create("go_fish", HUMAN, OPEN, OPEN)
    game.join(by=API_KEY, player_id="u:é*").ok()
    joined = heard()["seat.joined"]
    assert joined["seats"][joined["seat"]]["player_id"] == "u:é*"
    game.leave(1, 1).ok()
    [(kind, left)] = heard().items()
    assert (kind, left["seat"], left["player_id"], left["version"]) == ("seat.left", 1, "u:é*", 3)


def test_erasing_a_player_drops_the_news_that_they_left(api, heard):
    game = api.create("go_fish", *({**HUMAN, "player_id": it} for it in ("ada", "da")), OPEN)
    for seat in (0, 1):
        game.leave(OPERATOR, seat).ok()
    api.delete("/v1/players/da").ok()
    assert heard()["seat.left"]["player_id"] == "ada"


def test_each_offer_of_a_rematch_is_announced_once(api, heard):
    old = api.create("go_fish", HUMAN, HUMAN, HUMAN)
    old.abort()
    for _ in range(2):
        heard()
        new = old.rematch(1)
        offer = heard()["rematch.offered"]
        assert (offer["id"], offer["rematch_of"], offer["seat"]) == (new.id, old.id, 1)
        old.rematch(1, 2)
        assert list(heard()) == ["seat.joined"]
        new.abort()


def test_a_rematch_against_bots_is_no_offer(api, heard):
    old = api.go_fish(HUMAN, BOT)
    old.abort()
    heard()
    old.rematch(0)
    assert set(heard()) == {"seat.joined", "game.started", "turn.started"}


def test_a_timed_turn_starts_expires_and_times_out(api, clock, heard):
    game, deadline = api.hand_and_foot(turn_seconds=100), format_time(clock.now + 100_000)
    assert heard()["turn.started"]["deadline"] == deadline
    game.play(0, DRAW)
    assert heard(79.999) == {}
    [(kind, warning)] = heard(0.001).items()
    assert (kind, warning["seat"], warning["deadline"]) == ("turn.expiring", 0, deadline)
    game.new_token(0)
    assert heard(19) == {}
    ran_out = heard(1)
    assert set(ran_out) == {"turn.timed_out", "turn.started"}
    assert (ran_out["turn.timed_out"]["seat"], ran_out["turn.started"]["turn"]) == (0, 1)


def test_a_turn_that_ends_in_time_leaves_no_warning_behind(api, redis, heard):
    game = api.go_fish(turn_seconds=100)
    heard(50)
    game.play(0, ask("K"))
    heard()
    assert heard(79) == {}
    game.abort()
    heard()
    assert redis.keys("*:due:webhooks") == []


def test_a_warning_is_dropped_if_a_process_that_knew_nothing_of_it_ended_the_turn(
    deploy, api, clock, heard
):
    game = api.go_fish(turn_seconds=100)
    heard(10)
    game.via(deploy().web()).play(0, ask("K"))
    assert heard(75) == {}


def test_a_timeout_that_an_undo_repeats_is_announced_once():
    table, kinds = hand_and_foot("KH*5 4C 5C", turn_seconds=60, minimums=[50]), []
    for move in (lay("KH*5"), undo()):
        before = table.match
        assert table.play(move, by="timeout")[0]["type"] == "timed_out"
        kinds += [
            it.kind for it in announcements(table.match, table.ledger.log[-1], EVENTS, before)
        ]
    assert kinds == ["turn.timed_out"]


def test_a_webhook_that_an_earlier_version_left_in_the_outbox_keeps_its_id():
    announcement = Announcement.parse("0agame:7:turn.started:0:1700")
    assert announcement.member == "0agame:7:turn.started:0:1700"
    assert announcement.webhook_id == "msg_0agame_7_1700_turn_started"
