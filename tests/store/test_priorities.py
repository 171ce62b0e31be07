"""Work that a person is waiting for goes first, and the rest still gets done."""

from itertools import pairwise

import pytest

from cardledger.domain.times import parse_time
from cardledger.service.application.schedule import TURN_LEASE_MS
from cardledger.service.application.shared_metrics import SharedMetrics
from cardledger.workers.queues import BACKGROUND, SWEPT, TURNS
from tests.store.games import new_game, play
from tests.store.timeline import Timeline
from tests.support.clients import BOT, HUMAN
from tests.support.tables import RESIGN


@pytest.fixture
def site(_server, clock, monkeypatch):
    return Timeline(_server[0], clock, monkeypatch, return_time=False)


def swept(site, queue):
    """Sweep, and take the games that are in one queue, as if their jobs were running."""
    site.sweeper.sweep()
    waiting = site.deployment.queues.waiting
    jobs = [job for job in waiting if job[0] == queue]
    for job in jobs:
        waiting.remove(job)
    return [game_id for _, _, (game_id,) in jobs]


def games(site, count, *seats, **settings):
    return [new_game(site.commands, *seats, **settings).match.id for _ in range(count)]


def oldest_due(site):
    [ages] = [it for it in SharedMetrics(site.commands.store).collect() if "oldest_due" in it.name]
    return {sample.labels["kind"]: sample.value for sample in ages.samples}


@pytest.mark.parametrize("crowd", [(BOT, BOT), (HUMAN, HUMAN)], ids=["bots", "overdue timers"])
def test_a_turn_that_falls_due_has_at_most_two_of_a_crowd_before_it(site, crowd):
    games(site, 30, *crowd, turn_seconds=1)
    site.sleep(10)
    people = games(site, 1, BOT, HUMAN, bot_delay_ms=1000) + games(site, 1, turn_seconds=1)
    for _ in range(5):
        site.sweeper.sweep()
    site.sleep(1)
    assert sorted(swept(site, SWEPT)) == sorted(people)
    assert len(site.deployment.queues.waiting) == 2


def test_an_idle_sweeper_looks_for_background_work_four_times_a_second(site, monkeypatch):
    site.run(10)
    looks, unattended = [], site.deployment.job_context.commands.store.unattended
    monkeypatch.setattr(unattended, "oldest", lambda *_: looks.append(1) or [])
    for _ in range(16):
        site.sleep(1 / 16)
        site.sweeper.sweep()
    assert len(looks) == 4


@pytest.mark.parametrize("delay_ms", [375, 1625])
def test_a_quiet_sweeper_is_on_time_for_a_table_of_bots(site, delay_ms):
    site.run(10)
    game = new_game(site.commands, BOT, BOT, bot_delay_ms=delay_ms)
    for _ in range(3 * delay_ms // 125):
        site.sleep(0.125)
        site.tick()
    times = [parse_time(entry["at"]) for entry in site.entries(game)]
    assert [later - earlier for earlier, later in pairwise(times)] == [delay_ms] * 3


def test_a_table_of_bots_never_takes_the_fast_path(site):
    sent = []
    site.commands.dispatch = sent.append
    games(site, 1, BOT, BOT)
    assert sent == []
    assert games(site, 1, BOT, HUMAN) == sent


def test_a_table_joins_the_bots_when_its_last_person_resigns(site):
    store, game = site.commands.store, new_game(site.commands, HUMAN, BOT, BOT)
    play(site.commands, game, RESIGN)
    assert store.turns.due_at(game.match.id) is None
    assert swept(site, BACKGROUND) == [game.match.id]


def test_a_table_of_bots_that_was_marked_by_an_older_release_is_moved(site, redis):
    store, [game_id] = site.commands.store, games(site, 1, BOT, BOT, bot_delay_ms=5000)
    [key] = redis.keys("*:due:unattended")
    redis.rename(key, key.replace(b"unattended", b"turns"))
    site.run(5)
    assert store.turns.due_at(game_id) is None
    assert store.unattended.due_at(game_id) == store.clock.now() + 5000


def test_bots_get_a_job_now_and_then_however_busy_people_keep_the_workers(site):
    games(site, 9, BOT, BOT)
    site.deployment.queues.enqueue(TURNS, "play_turn", "00waiting")
    taken = []
    for _ in range(4):
        taken.append(len(swept(site, BACKGROUND)))
        site.sleep(0.125)
    assert taken == [1, 0, 1, 0]


def test_late_turns_of_people_go_before_bots_but_do_not_starve_them(site):
    bots = games(site, 8, BOT, BOT)
    games(site, 20, turn_seconds=1)
    site.sleep(10)
    order = [game_id for _ in range(8) for game_id in swept(site, BACKGROUND)]
    assert [game_id in bots for game_id in order] == ([False] * 7 + [True]) * 2


def test_a_table_of_bots_whose_worker_died_is_swept_up_again(site):
    table = games(site, 1, BOT, BOT)
    assert [swept(site, BACKGROUND) for _ in range(2)] == [table, []]
    site.sleep(TURN_LEASE_MS / 1000)
    assert swept(site, BACKGROUND) == table


def test_a_line_of_bots_sets_off_the_alert_only_if_it_stops(site):
    games(site, 9, BOT, BOT)
    site.sleep(60)
    assert oldest_due(site) == {"turn": 60, "unattended": 60, "webhook": 0, "ticket": 0}
    swept(site, BACKGROUND)
    assert oldest_due(site) == {"turn": 0, "unattended": 60, "webhook": 0, "ticket": 0}
    site.sleep(20)
    assert oldest_due(site)["turn"] == 20
