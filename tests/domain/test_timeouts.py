"""Deadlines, overlong turns, and the bots that step in."""

from dataclasses import replace
from random import Random

import pytest

from cardledger.domain.match.bots import bot_move
from cardledger.domain.match.moves import is_overdue
from cardledger.domain.match.view import redact_entry
from tests.support.tables import (
    DRAW,
    HUMAN,
    RESIGN,
    SEED,
    ask,
    dealt,
    discard,
    go_fish,
    hand_and_foot,
    kinds,
    lay,
    undo,
)


def timed(players=2):
    return dealt("hand_and_foot", players, decks=["AC*5"], turn_seconds=60)


def draw_and_discard(view, *_):
    return next(move for move in view["legal_moves"] if move["type"] in ("draw", "discard"))


def step_in(table, strategy=draw_and_discard, by="timeout"):
    """Let a bot make one move, and return its events and its failure."""
    match = table.match
    match.setup = replace(match.setup, game=replace(match.game, bots={"normal": strategy}))
    decision, failure = bot_move(match, SEED, table.ledger.log, "normal", Random(0), by)
    return table.ledger.append(decision)["events"], failure


def play_a_round_of_turns(table, *, seat_0_times_out):
    for _ in table.view()["seats"]:
        seat = table.turn
        while table.turn == seat:
            if seat == 0 and seat_0_times_out:
                step_in(table)
            else:
                table.play(draw_and_discard(table.view(seat)))


def test_a_turn_is_overdue_from_its_deadline():
    table = timed()
    assert table.view()["deadline"] == "1970-01-01T00:01:00.000Z"
    assert (is_overdue(table.match, 59_999), is_overdue(table.match, 60_000)) == (False, True)


def test_only_a_new_turn_moves_the_deadline():
    table = timed()
    table.ledger.now = 30_000
    table.play(DRAW, lay("AC*3"), undo())
    assert table.match.deadline == 60_000
    table.play(discard("AC"))
    assert table.match.deadline == 90_000


def test_a_hit_in_go_fish_does_not_move_the_deadline():
    table = go_fish("7H", "7C KD", turn_seconds=60)
    table.ledger.now = 30_000
    table.play(ask("7"))
    assert table.match.deadline == 60_000


def test_untimed_games_bots_and_resigned_seats_have_no_deadline():
    bot_first = dealt("go_fish", seats=[{"kind": "bot", "level": "easy"}, HUMAN], turn_seconds=1)
    resigned = timed(3)
    resigned.play(RESIGN)
    for table in (dealt("go_fish"), bot_first, resigned):
        assert (table.view()["deadline"], is_overdue(table.match, 10**12)) == (None, False)


def test_a_timeout_plays_the_whole_rest_of_the_turn():
    table = timed()
    assert kinds(step_in(table)[0]) == ["timed_out", "cards_drawn"]
    assert (table.refusal(discard("AC")), table.legal_moves) == ("not_your_turn", [])
    assert is_overdue(table.match, 0)
    assert kinds(step_in(table)[0]) == ["discarded", "turn_started"]
    assert [entry["by"] for entry in table.ledger.log[1:]] == ["timeout", "timeout"]
    assert (is_overdue(table.match, 0), table.refusal(DRAW)) == (False, None)


@pytest.mark.parametrize(("players", "winners"), [(2, [1]), (3, None)])
def test_the_third_timeout_in_a_row_resigns(players, winners):
    table = timed(players)
    for _ in range(2):
        play_a_round_of_turns(table, seat_0_times_out=True)
    assert kinds(step_in(table)[0])[:2] == ["timed_out", "resigned"]
    assert table.view()["seats"][0]["resigned"]
    assert (table.result and table.result["winners"]) == winners
    if not table.result:
        assert table.refused(DRAW, seat=0).detail.startswith("You have forfeited on time")


def test_a_turn_played_in_time_starts_the_count_of_timeouts_again():
    table = timed()
    for times_out in (True, True, False, True, True):
        play_a_round_of_turns(table, seat_0_times_out=times_out)
    assert table.result is None


def test_a_turn_of_500_entries_is_played_out_even_without_a_timer():
    table = dealt("hand_and_foot", decks=["AC*5"])
    table.play(DRAW, *[lay("AC*3"), undo()] * 249)
    assert not is_overdue(table.match, 0)
    table.play(lay("AC*3"))
    assert is_overdue(table.match, 0)
    assert table.refusal(undo()) == "not_your_turn"
    step_in(table, lambda *_: discard("AC"))
    assert (table.turn, is_overdue(table.match, 0)) == (1, False)


def test_a_bot_is_given_only_its_seats_view_and_log():
    table, given = timed(), []
    table.play(DRAW, discard("AC"))
    log = [redact_entry(table.match.game, entry, 1) for entry in table.ledger.log]
    expected = [table.view(1), log, log[-2:]]

    def spy(view, log, _rng):
        given.extend([view, list(log), log[-2:]])
        return DRAW

    assert step_in(table, spy, by="bot")[1] is None
    assert given == expected


@pytest.mark.parametrize("strategy", [lambda *_: 1 / 0, lambda *_: DRAW, lambda *_: None])
def test_a_failing_bot_is_reported_and_plays_on_without_undoing(strategy):
    table = hand_and_foot("AC*3 4C")
    table.play(lay("AC*3"))
    events, failure = step_in(table, strategy, by="bot")
    assert isinstance(failure, Exception)
    assert events[0] == {"type": "discarded", "seat": 0, "card": "4C"}


def test_a_failing_bot_undoes_when_it_must():
    table = hand_and_foot("AC", foot="", melds="AC*3")
    table.play(lay("AC"))
    assert kinds(step_in(table, lambda *_: DRAW)[0]) == ["timed_out", "undone"]
