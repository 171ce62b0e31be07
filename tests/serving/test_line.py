"""Requests take their steps together, and leave the loop time for whatever else is ready."""

from functools import cache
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
    monkeypatch.setattr(line, "_line_of", cache(line._Line))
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


@pytest.mark.parametrize(
    ("sockets_move", "others_ms", "steps_in_a_turn"),
    [(False, 0, 3), (False, 3, 3), (False, 21, 9), (True, 3, 1), (True, 36, 6)],
)
def test_the_lines_share_grows_with_its_wait_and_is_less_while_sockets_move(
    clock, sockets_move, others_ms, steps_in_a_turn
):
    turns = []
    # Long enough ago not to count.
    line.put_sockets_first()
    clock.ms += 21

    def begin_turn():
        turns.append(0)
        clock.ms += others_ms
        if sockets_move:
            line.put_sockets_first()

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
