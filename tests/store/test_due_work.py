"""No turn is lost: due sets, leases, the sweeper, and jobs that fail."""

import pytest

from cardledger.domain.games import GAMES
from cardledger.service.application import endings
from cardledger.service.application.schedule import TURN_LEASE_MS
from cardledger.service.store import keys
from tests.store.games import contents, load, new_game, play
from tests.support.clients import BOT, HUMAN
from tests.support.in_process import DAY, Deployment
from tests.support.races import at_once
from tests.support.tables import DRAW, RESIGN, discard

LEASE = TURN_LEASE_MS / 1000


@pytest.fixture
def deployment(_server, clock):
    """With no webhooks, and no fast path: only the sweeper finds work."""
    return Deployment(_server[0])


def due_in(commands, game):
    due_at = commands.store.turns.due_at(game.match.id)
    return due_at and (due_at - commands.store.clock.now()) / 1000


def test_each_append_leaves_one_mark_for_what_is_due_next(here):
    game = new_game(here, HUMAN, BOT, turn_seconds=60, bot_delay_ms=500)
    assert due_in(here, game) == 60
    play(here, game, DRAW, discard("4C"))
    assert due_in(here, game) == 0.5
    assert here.store.turns.members_of(game.match.id) == [game.match.id]
    play(here, game, RESIGN)
    assert due_in(here, game) is None
    assert due_in(here, new_game(here)) == 90 * DAY


def test_a_persons_untimed_move_leaves_the_mark_early_and_its_job_puts_it_right(
    deployment, here, clock
):
    game = new_game(here)
    clock.advance(10 * DAY)
    play(here, game, DRAW, discard("4C"))
    assert due_in(here, game) == 80 * DAY
    clock.advance(80 * DAY)
    deployment.work()
    assert (load(here, game).match.status, due_in(here, game)) == ("playing", 10 * DAY)


@pytest.mark.parametrize(
    ("seats", "turn_seconds", "due"), [((HUMAN, BOT), None, LEASE), ((HUMAN, HUMAN), 60, 60)]
)
def test_a_move_that_gives_a_worker_more_to_do_moves_the_mark(
    here, clock, seats, turn_seconds, due
):
    game = new_game(here, *seats, turn_seconds=turn_seconds)
    clock.advance(10)
    play(here, game, DRAW, discard("4C"))
    assert due_in(here, game) == due


def test_what_has_been_due_longest_comes_first_across_tags(here, clock):
    games = {seconds: new_game(here, turn_seconds=seconds) for seconds in (3, 1, 9, 2, 4)}
    clock.advance(4)
    for limit, expected in ((3, (1, 2, 3)), (9, (1, 2, 3, 4))):
        marks = here.store.turns.oldest(clock.now, limit)
        assert [mark.member for mark in marks] == [games[it].match.id for it in expected]


def test_only_one_claim_wins_until_its_lease_ends(here, there, clock):
    game = new_game(here, turn_seconds=1)

    def claim(commands):
        return commands.store.turns.claim(game.match.id, clock.now, clock.now + 3000)

    winners = []
    for seconds in (0.999, 0.001, 2.999, 0.001):
        clock.advance(seconds)
        winners.append(sum(at_once(claim, [here, there] * 3)))
    assert winners == [0, 1, 0, 1]


def test_a_mark_is_cleared_only_if_the_head_is_unchanged(here):
    old = new_game(here, turn_seconds=60)
    new = play(here, old, DRAW)
    here.store.turns.reschedule(old.match.id, old.match.head, None)
    assert due_in(here, new) == 60
    here.store.turns.reschedule(new.match.id, new.match.head, None)
    assert due_in(here, new) is None


def test_a_turn_that_was_never_enqueued_is_swept_up(deployment, here, clock):
    game = new_game(here, BOT, HUMAN)
    clock.advance(LEASE)
    deployment.work()
    assert load(here, game).match.turn.seat == 1


def test_a_turn_whose_worker_died_is_swept_up_again(deployment, here, clock):
    game = new_game(here, BOT, HUMAN)
    clock.advance(LEASE)
    deployment.sweep()
    deployment.sweep()
    assert len(deployment.queues.waiting) == 1
    deployment.queues.waiting.clear()
    clock.advance(LEASE)
    deployment.work()
    assert load(here, game).match.turn.seat == 1


def test_the_sweeper_stops_claiming_while_the_queue_is_long(deployment, here, clock):
    games = [new_game(here, BOT, HUMAN, bot_delay_ms=1000) for _ in range(24)]
    clock.advance(1)
    for _ in range(5):
        deployment.sweep()
    unclaimed = here.store.turns.oldest(clock.now, 100)
    assert unclaimed
    assert len(unclaimed) + len(deployment.queues.waiting) == len(games)
    deployment.work()
    assert {load(here, game).match.version for game in games} == {2}


def test_a_job_that_runs_twice_or_late_changes_nothing(deployment, here, redis):
    game = new_game(here, BOT, HUMAN, turn_seconds=60)
    deployment.run("play_turn", game.match.id)
    deployment.work()
    assert load(here, game).match.turn.seat == 1
    before = contents(redis)
    deployment.run("play_turn", game.match.id)
    assert contents(redis) == before
    endings.delete_game(here, game.match.id)
    deployment.run("play_turn", game.match.id)
    assert redis.keys() == [keys.WORKER_COUNTS.encode()]


def test_a_job_that_comes_too_early_puts_the_mark_right(deployment, here, clock):
    game = new_game(here, turn_seconds=60)
    here.store.turns.postpone(game.match.id, clock.now)
    deployment.work()
    assert (load(here, game).match.version, due_in(here, game)) == (1, 60)


def test_a_game_that_keeps_failing_is_backed_off_and_holds_up_no_other(
    deployment, here, redis, clock, caplog
):
    broken, sound = new_game(here, BOT, HUMAN), new_game(here, BOT, HUMAN)
    details = keys.own("game", broken.match.id)
    info = redis.hget(details, "info")
    redis.hset(details, "info", "damaged")
    pauses = []
    for _ in range(10):
        clock.advance(due_in(here, broken))
        deployment.work()
        pauses.append(due_in(here, broken))
    assert LEASE < pauses[0] < pauses[1] < pauses[2] < pauses[-2] == pauses[-1] <= 600
    assert deployment.worker_counts()["job_failures"] == len(caplog.records) == 10
    assert load(here, sound).match.turn.seat == 1

    redis.hset(details, "info", info)
    clock.advance(pauses[-1])
    deployment.work()
    assert load(here, broken).match.turn.seat == 1


def raising(view, _log, _rng):
    raise RuntimeError(f"confused by {view['table']['hand']}")


def cheating(_view, _log, _rng):
    return discard("AS")


@pytest.mark.parametrize("strategy", [raising, cheating])
def test_a_failing_strategy_is_logged_counted_and_replaced(
    deployment, here, clock, caplog, monkeypatch, strategy
):
    monkeypatch.setitem(GAMES["hand_and_foot"].bots, "easy", strategy)
    game = new_game(here, {**BOT, "level": "easy"}, HUMAN)
    clock.advance(LEASE)
    deployment.work()
    match = load(here, game).match
    assert match.turn.seat == 1
    assert deployment.worker_counts()["bot_fallbacks"] == len(caplog.records) == match.version - 1
    assert "easy" in caplog.text
    assert "KH" not in caplog.text
