"""Requests take their steps together, and leave the loop time for whatever else is ready."""

from functools import cache
from string import ascii_lowercase
from types import SimpleNamespace

import gevent
import pytest

from cardledger.service.api import line

PATIENCE_SECONDS = 20
EVERY_TURN = range(1000)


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


def steps_by_turn(clock, steps, *, others_ms=0, socket_moves_in=()):
    """What each turn of the loop lets through, where every step takes 0.8 ms."""
    turns = []

    def begin_turn():
        clock.ms += others_ms
        if len(turns) in socket_moves_in:
            line.put_sockets_first()
        turns.append("")

    def request(step):
        line.wait_in_line(step)
        turns[-1] += step
        clock.ms += 0.8

    # The loop calls it once a turn, before whatever is ready.
    each_turn = gevent.get_hub().loop.check(priority=2)
    each_turn.start(begin_turn)
    try:
        finish(*(gevent.spawn(request, step) for step in steps))
    finally:
        each_turn.close()
    return "/".join(turns).rstrip("/").split("/")


def test_all_take_one_step_before_any_takes_the_next():
    taken = []

    def request(name):
        for step in "12":
            line.wait_in_line(step)
            taken.append(name + step)

    finish(*(gevent.spawn(request, name) for name in "abcdef"))
    assert taken == [name + step for step in "12" for name in "abcdef"]


@pytest.mark.parametrize(
    ("sockets_move", "others_ms", "steps_in_a_turn"),
    [(False, 0, 3), (False, 3, 3), (False, 21, 9), (True, 3, 1), (True, 36, 6)],
)
def test_the_lines_share_grows_with_its_wait_and_is_less_while_sockets_move(
    clock, sockets_move, others_ms, steps_in_a_turn
):
    # Long enough ago not to count.
    line.put_sockets_first()
    clock.ms += 21

    moving = EVERY_TURN if sockets_move else ()
    turns = steps_by_turn(clock, ascii_lowercase[:18], others_ms=others_ms, socket_moves_in=moving)
    assert [len(it) for it in turns if it] == [steps_in_a_turn] * (18 // steps_in_a_turn)


def test_up_to_four_take_the_same_step_together_and_then_others_have_their_turn(clock):
    turns = steps_by_turn(clock, "abaacaaab", others_ms=5, socket_moves_in=EVERY_TURN)
    assert turns == ["aaaa", "bb", "c", "aa"]


@pytest.mark.parametrize(
    ("socket_moves_in", "turns"),
    [(EVERY_TURN, ["", "", "a", "", "", "b"]), ([0], ["", "a", "b"])],
    ids=["but not for ever", "and no other"],
)
def test_the_line_passes_up_a_turn_that_brings_a_move(clock, socket_moves_in, turns):
    assert steps_by_turn(clock, "ab", others_ms=1.5, socket_moves_in=socket_moves_in) == turns


def test_a_request_that_is_killed_in_the_line_holds_up_no_other():
    first, second = (gevent.spawn(line.wait_in_line, "step") for _ in range(2))
    gevent.get_hub().loop.run_callback(first.throw)
    finish(second, gevent.spawn(line.wait_in_line, "step"))
    assert isinstance(first.value, gevent.GreenletExit)
