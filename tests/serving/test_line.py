"""Requests take their steps together, and leave the loop time for whatever else is ready."""

from types import SimpleNamespace

import gevent
import pytest

from cardledger.service.api import line

PATIENCE_SECONDS = 20


@pytest.fixture
def clock(monkeypatch):
    """The line's own, in milliseconds."""
    clock = SimpleNamespace(ms=1000)
    monkeypatch.setattr(line, "time", SimpleNamespace(monotonic=lambda: clock.ms / 1000))
    return clock


def finish(*greenlets):
    for greenlet in greenlets:
        greenlet.get(timeout=PATIENCE_SECONDS)


def test_all_take_one_step_before_any_takes_the_next():
    taken = []

    def request(name):
        for step in "12":
            line.wait_in_line()
            taken.append(name + step)

    finish(*(gevent.spawn(request, name) for name in "abc"))
    assert taken == ["a1", "b1", "c1", "a2", "b2", "c2"]


@pytest.mark.parametrize(("others_ms", "steps_in_a_turn"), [(0, 3), (3, 3), (21, 9)])
def test_the_line_has_2_ms_of_a_turn_or_a_third_of_its_wait(clock, others_ms, steps_in_a_turn):
    turns = []

    def begin_turn():
        turns.append(0)
        clock.ms += others_ms

    def request():
        line.wait_in_line()
        turns[-1] += 1
        clock.ms += 0.8

    # The loop calls it once a turn, before whatever is ready.
    each_turn = gevent.get_hub().loop.check(priority=2)
    each_turn.start(begin_turn)
    try:
        finish(*(gevent.spawn(request) for _ in range(18)))
    finally:
        each_turn.close()
    assert [it for it in turns if it] == [steps_in_a_turn] * (18 // steps_in_a_turn)


def test_a_request_that_is_killed_in_the_line_holds_up_no_other():
    first, second = gevent.spawn(line.wait_in_line), gevent.spawn(line.wait_in_line)
    gevent.get_hub().loop.run_callback(first.throw)
    finish(second, gevent.spawn(line.wait_in_line))
    assert isinstance(first.value, gevent.GreenletExit)
