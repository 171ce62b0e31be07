"""Pairs of operations on one queue, interleaved, repeated and cut short at each call to Redis."""

from collections import Counter
from contextlib import suppress
from itertools import combinations_with_replacement
from random import Random

import pytest

from cardledger.domain.refusal import Refusal
from cardledger.service.application import endings, matchmaking
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.store import Store
from cardledger.service.store.ticket_queues import LEASE_MS
from cardledger.service.store.tickets import Searching, Settled, Terms
from tests.support.stepping import Run, stepped

TERMS = Terms("go_fish", "family", 2, "default", rated=False, turn_seconds=None)
ORDERS = 15


def ask(name, bots_after=None):
    wish = matchmaking.Search(TERMS, name, name, 300, bots_after)
    return lambda commands, _first: matchmaking.take_ticket(commands, wish)[0]


def cancel(commands, first):
    return matchmaking.cancel(commands.store, matchmaking.ticket_named(commands.store, first.id))


# Ada's ticket is there first, and has just waited long enough for bots.
OPERATIONS = {
    "bob asks": ask("bob"),
    "cy asks": ask("cy"),
    "ada cancels": cancel,
    "a worker looks": lambda commands, first: matchmaking.look_again(commands, [first.id]),
    "ada is erased": lambda commands, _first: endings.erase_player(commands, "ada") or "erased",
}


def step_at_random(runs, rng, meanwhile):
    while living := [run for run in runs if not run.dead]:
        run = rng.choice(living)
        act = [run.step, run.lose_reply, run.kill, meanwhile]
        rng.choices(act, weights=[14, 2, 1, 1])[0]()


@pytest.mark.parametrize("pair", list(combinations_with_replacement(OPERATIONS, 2)), ids=", ".join)
def test_a_matched_ticket_has_one_seat_and_no_other_has_any(real_redis, clock, pair):
    url, redis = real_redis
    *processes, observer = (CommandHandler(Store(stepped(Backend.at(url)), tags=1)) for _ in "abc")
    store, rng = observer.store, Random(str(pair))

    def after_the_lease():
        clock.advance(LEASE_MS / 1000)
        matchmaking.look_again(
            observer, [it.member for it in store.tickets.due.oldest(clock.now, 9)]
        )

    for order in range(ORDERS):
        redis.flushall()
        first = ask("ada", bots_after=1)(observer, None)
        clock.advance(1)
        runs = [
            Run(lambda name=name, commands=commands, first=first: OPERATIONS[name](commands, first))
            for name, commands in zip(pair, processes, strict=True)
        ]
        step_at_random(runs, rng, after_the_lease)
        after_the_lease()
        judge(store, redis, first, [run.result for run in runs], "ada is erased" in pair, order)


@pytest.mark.parametrize("calls", range(4))
def test_a_ticket_that_is_matched_before_its_call_is_resent_stays_matched(real_redis, clock, calls):
    url, redis = real_redis
    redis.flushall()
    here, there = (CommandHandler(Store(stepped(Backend.at(url)), tags=1)) for _ in "ab")
    first = ask("ada")(there, None)
    run = Run(lambda: ask("bob")(here, None)).step(calls)
    run.lose_reply()
    matchmaking.look_again(there, [it.member for it in there.store.tickets.due.oldest(2**50, 9)])
    run.finish()
    ask("cy")(there, None)
    assert len(list(there.store.listings.in_redis("bob"))) == 1
    judge(there.store, redis, first, [run.result], may_be_erased=False, order=calls)


def judge(store, redis, first, answers, may_be_erased, order):
    games = [store.reader.load(game_id) for game_id in store.listings.in_redis(None)]
    seats = {
        (game.match.id, number): them.player_id and keys.digest(them.player_id)
        for game in games
        for number, them in enumerate(game.info.occupants)
        if game.match.seats[number].kind == "human"
    }
    for game in games:
        assert len({them.player_id for them in game.info.occupants if them.name != "Bot"}) == sum(
            seat.kind == "human" for seat in game.match.seats
        ), order
    ids = [key.decode().rpartition(":")[2] for key in redis.keys("*:match:settled:*")]
    matched = [it for it in map(store.tickets.read, ids) if it.outcome == "matched"]
    claimed = Counter((it.game_id, it.seat) for it in matched)
    assert set(claimed.values()) <= {1}, order
    for ticket in matched:
        assert seats.pop((ticket.game_id, ticket.seat)) == ticket.owner, order
    # An erasure that was cut short may have taken the ticket, and not yet the name in its seat.
    assert list(seats.values()) in ([[], [None], [first.owner]] if may_be_erased else [[]]), order
    if "erased" in answers:
        assert list(store.listings.in_redis("ada")) == [], order
    for told in answers:
        with suppress(Refusal):
            if isinstance(told, Settled):
                assert matchmaking.ticket_named(store, told.id) == told, order
    # Nobody is stranded: Ada's wait is over, and two who still search would have met.
    assert not isinstance(store.tickets.read(first.id), Searching), order
    assert store.tickets.counts()["searching"] == sum(map(redis.zcard, redis.keys("*:line:*"))) <= 1
