"""Moves that arrive together share a round trip, and each succeeds or fails alone."""

import gevent
import pytest
from gevent.event import Event
from redis.exceptions import ConnectionError as ConnectionLost
from redis.exceptions import TimeoutError as NoAnswer

from cardledger.domain.refusal import Refusal
from cardledger.service.application import views
from cardledger.service.application.callers import SEAT, Access, Caller
from cardledger.service.application.playing import Played, PlayMove
from cardledger.service.application.tokens import Token
from cardledger.service.metrics import REGISTRY
from cardledger.service.store import batching
from cardledger.service.store.commit import game_keys
from cardledger.service.store.errors import StorageUnavailable
from tests.support.tables import DRAW, ask


class Mover:
    def __init__(self, game, move, key="key"):
        caller = Caller.holding(Token.parse(game.credential(0)))
        access = Access(caller, game.id, (SEAT,))
        self.command = PlayMove(access, caller.request_key(key, b""), move, move)

    def move(self):
        yield
        return self.command

    def settle(self, _move, outcome):
        self.outcome = outcome.entry["seq"] if isinstance(outcome, Played) else outcome


def outcomes(api, *movers):
    """The entry that each made, its error, or None if it is left to `handle`."""
    for mover in movers:
        api.services.batches.join(mover)
    gevent.idle()
    return [mover.outcome for mover in movers]


@pytest.fixture
def trips(monkeypatch):
    """How many scripts each round trip had.

    An error in `fail_with` loses the next one's reply, and `meanwhile` runs while it is awaited.
    """
    real = batching.round_trip

    class Trips(list):
        fail_with = meanwhile = None

    def round_trip(pool, commands):
        replies = real(pool, commands)
        if scripts := sum(command[0] == "EVALSHA" for command in commands):
            trips.append(scripts)
            error, trips.fail_with = trips.fail_with, None
            meanwhile, trips.meanwhile = trips.meanwhile, None
            if meanwhile:
                meanwhile()
            if error:
                raise error
        return replies

    trips = Trips()
    monkeypatch.setattr(batching, "round_trip", round_trip)
    return trips


def test_a_refusal_a_conflict_or_a_damaged_game_spoils_no_other_move(api, redis, trips):
    first, damaged, last = (api.go_fish() for _ in range(3))
    redis.set(game_keys(damaged.id)[0], "not a stream")
    movers = [
        Mover(first, ask("A")),
        Mover(first, ask("7")),
        Mover(first, ask("K"), "rival"),
        Mover(damaged, ask("7")),
        Mover(last, ask("7")),
    ]
    trips.clear()
    assert (outcomes(api, *movers), trips) == ([None, 2, None, None, 2], [4])
    assert [game.log()[-1]["move"] for game in (first, last)] == [ask("7")] * 2


def test_a_batch_whose_connection_breaks_is_played_once(api, trips):
    games = [api.go_fish(), api.go_fish()]
    trips.clear()
    trips.fail_with = ConnectionLost
    assert (outcomes(api, *(Mover(game, ask("7")) for game in games)), trips) == ([2, 2], [2, 2])
    assert [game.view()["version"] for game in games] == [2, 2]


def test_no_move_is_acknowledged_unless_redis_answers(api, trips):
    games = [api.go_fish(), api.go_fish()]
    watch = api.services.watchers.open(games[0].id, None)
    woken = []
    watch.wake = woken.append
    trips.fail_with = NoAnswer
    failures = outcomes(api, *(Mover(game, ask("7")) for game in games))
    api.services.watchers.close(watch)
    assert [type(failure) for failure in failures] == [StorageUnavailable] * 2
    # It may have been written, so listeners are told to look, and given no game.
    assert woken == [None]


class Slow(Mover):
    """Notes which greenlet decides it, and keeps that one waiting until `may_go` is set."""

    def __init__(self, game, may_go=None):
        super().__init__(game, ask("7"))
        self.may_go = may_go

    def move(self):
        self.decider = gevent.getcurrent()
        if self.may_go:
            self.may_go.wait()
        return (yield from super().move())


def test_a_batch_that_waits_holds_up_no_later_one_and_one_greenlet_stays_on(api):
    may_go = Event()
    first, held, beside, last = (Slow(api.go_fish(), it) for it in (None, may_go, None, None))
    assert outcomes(api, first) == [2]
    api.services.batches.join(held)
    gevent.idle()
    assert outcomes(api, beside) == [2]
    may_go.set()
    gevent.idle()
    assert (held.outcome, outcomes(api, last)) == (2, [2])
    assert first.decider is held.decider
    assert beside.decider is last.decider
    assert (held.decider.dead, last.decider.dead) == (True, False)


def test_a_batch_sets_the_clock_even_if_its_last_script_fails(api, redis, monkeypatch):
    good, damaged = api.go_fish(), api.go_fish()
    redis.set(game_keys(damaged.id)[0], "not a stream")
    times = []
    monkeypatch.setattr(api.services.store.clock, "set", times.append)
    assert outcomes(api, Mover(good, ask("7")), Mover(damaged, ask("7"))) == [2, None]
    assert [list(map(bytes.isdigit, time)) for time in times] == [[True, True]]


def join_one_by_one(api, movers):
    for mover in movers:
        api.services.batches.join(mover)
        gevent.sleep(0)


def test_the_moves_that_come_during_a_round_trip_share_the_next(api, trips):
    first, *later = (Mover(api.go_fish(), ask("7")) for _ in range(4))
    trips.clear()
    trips.meanwhile = lambda: join_one_by_one(api, later)
    assert (outcomes(api, first), trips) == ([2], [1, 3])
    assert [mover.outcome for mover in later] == [2, 2, 2]


def test_the_moves_behind_an_unanswered_round_trip_fail_with_it_and_later_ones_do_not(api, trips):
    games = [api.go_fish(), api.go_fish()]
    first, behind = (Mover(game, ask("7")) for game in games)
    trips.clear()
    trips.meanwhile, trips.fail_with = lambda: join_one_by_one(api, [behind]), NoAnswer
    outcomes(api, first)
    assert (type(behind.outcome), trips) == (StorageUnavailable, [1])
    assert games[1].view()["version"] == 1
    assert outcomes(api, Mover(games[1], ask("7"))) == [2]


def test_a_listeners_view_that_fails_spoils_no_move(api, monkeypatch):
    games = [api.go_fish(), api.go_fish()]
    watch = api.services.watchers.open(games[0].id, None, seat=1)
    asked = []
    monkeypatch.setattr(views, "own_part", lambda _match, seat: asked.append(seat) or 1 / 0)
    assert outcomes(api, *(Mover(game, ask("7")) for game in games)) == [2, 2]
    api.services.watchers.close(watch)
    assert asked == [1]


def test_no_move_is_acknowledged_without_its_replicas(api, monkeypatch):
    game = api.go_fish()
    monkeypatch.setattr("cardledger.service.store.commit.REPLICA_PATIENCE_MS", 1)
    api.services.store.committer.min_replicas = 1
    [failure] = outcomes(api, Mover(game, ask("7")))
    assert "0 of 1 replicas" in str(failure)


def test_each_move_that_is_written_is_counted_once_under_its_game(api):
    def counts():
        names = ("go_fish", "hand_and_foot")
        return [REGISTRY.get_sample_value("cardledger_moves_total", {"game": it}) for it in names]

    first, second, third = api.go_fish(), api.go_fish(), api.hand_and_foot()
    movers = [Mover(first, ask("7")), Mover(first, ask("K"), "rival"), Mover(second, ask("7"))]
    before = counts()
    outcomes(api, *movers, Mover(third, DRAW))
    assert counts() == [before[0] + 2, before[1] + 1]


def test_requests_that_arrive_together_are_each_answered_as_if_alone(api, trips):
    games = [api.go_fish() for _ in range(4)]
    repeat = Mover(games[3], ask("7")).command
    api.services.batches.play(repeat)
    api.services.store.cache.drop(games[2].id)
    moves = [Mover(game, ask(rank)).command for game, rank in zip(games, "7A7", strict=False)]

    def answer(move):
        try:
            played = api.services.batches.play(move)
        except Refusal as refusal:
            return refusal.code
        return played.entry["seq"], played.is_repeat

    trips.clear()
    requests = [gevent.spawn(answer, move) for move in (*moves, repeat)]
    answers = [request.get(timeout=20) for request in requests]
    assert answers == [(2, False), "rank_not_held", (2, False), (2, True)]
    assert [game.view()["version"] for game in games] == [2, 1, 2, 2]


def test_requests_share_a_round_trip_and_each_hears_of_its_failure(api, trips):
    moves = [Mover(api.go_fish(), ask("7")).command for _ in range(2)]

    def request(move):
        with pytest.raises(StorageUnavailable):
            api.services.batches.play(move)

    trips.clear()
    trips.fail_with = NoAnswer
    gevent.joinall([gevent.spawn(request, move) for move in moves], raise_error=True)
    assert trips == [2]
