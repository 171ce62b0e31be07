"""Whom a ticket is matched with, on every build of Redis."""

import pytest

from cardledger.service.application import matchmaking
from cardledger.service.application.heartbeats import ClockWatch
from cardledger.service.store.tickets import Terms

PAIR = Terms("go_fish", "family", 2, "default", rated=True, turn_seconds=None)


@pytest.fixture
def ask(here, clock):
    def ask(name, rating=None, terms=PAIR, bots_after=None):
        wish = matchmaking.Search(terms, name, "a b  \n", 300, bots_after, rating)
        return matchmaking.take_ticket(here, wish)[0].id

    return ask


@pytest.fixture
def tables(deployment, here):
    def tables():
        deployment.work()
        games = map(here.store.reader.load, here.store.listings.in_redis(None))
        return sorted("".join(sorted(it.player_id or "" for it in g.info.occupants)) for g in games)

    return tables


def test_the_nearest_rating_is_chosen_over_the_longest_wait(ask, tables):
    for name, rating in {"a": 1090, "b": 1400, "c": 980, "d": -300, "e": 1000, "f": -210}.items():
        ask(name, rating)
    assert tables() == ["ce", "df"]


def test_near_ratings_are_found_behind_a_long_line(ask, tables):
    for number in range(12):
        ask(chr(ord("a") + number), 300 * number)
    ask("y", 3250), ask("z", 3050)
    assert tables() == ["kz", "ly"]


def test_the_reach_widens_as_people_wait(ask, tables, clock):
    ask("a", 1000), ask("b", 1350)
    clock.advance(9)
    assert tables() == []
    clock.advance(1)
    assert tables() == ["ab"]


def test_a_newcomer_is_within_the_reach_of_someone_who_has_waited(ask, tables, clock):
    ask("a", 1000)
    clock.advance(10)
    ask("b", 1350)
    assert tables() == ["ab"]


def test_a_whole_table_is_within_reach_of_each_other(ask, tables):
    for name, rating in {"a": 910, "b": 1080, "c": 1000, "d": 1050}.items():
        ask(name, rating, PAIR._replace(players=3))
    assert tables() == ["bcd"]


def test_with_no_rating_it_goes_by_arrival(ask, tables):
    ask("a", 2000), ask("b", 1000), ask("c"), ask("d"), ask("e"), ask("f", 3000)
    assert tables() == ["ac", "bd", "ef"]


def test_bots_do_not_let_a_player_reach_further(ask, tables):
    ask("a", 2000, bots_after=60), ask("b", 1000, bots_after=0)
    assert tables() == ["b"]


def test_a_ticket_that_waits_alone_is_left_alone(ask, here, clock):
    assert here.store.tickets.due.due_at(ask("a", 1000)) == clock.now + 300_000


def test_a_step_back_of_the_clock_does_not_keep_the_bots_away(ask, tables, here, clock):
    watch = ClockWatch(here.store, lambda _tag: None)
    watch.beat()
    ask("a", bots_after=5)
    clock.advance(-3600)
    watch.beat()
    for _ in range(2):
        clock.advance(5)
        found = tables()
    assert found == ["a"]
