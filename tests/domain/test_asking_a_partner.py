"""Under `ask_partner`, going out needs a partner's yes in that turn."""

from random import Random

import pytest

from cardledger.domain.ledger.verify import verify
from cardledger.domain.match import hosting
from cardledger.domain.match.bots import bot_move
from cardledger.domain.match.evolve import fold
from tests.support.tables import (
    ASK_TO_GO_OUT,
    DRAW,
    NO,
    RESIGN,
    YES,
    cards,
    dealt,
    discard,
    hand_and_foot,
    kinds,
    lay,
    undo,
)

RULES = {"teams": True, "ask_partner": True}


def ready(hand="KS 4C", melds="KH*7 | QH*6 2C", players=4, partners="5C 5D", **settings):
    """Everyone is in the foot, and seat 0's side has its books."""
    others = [(partners, "")] * (players - 1)
    return hand_and_foot(
        hand, foot="", melds=melds, players=players, others=others, **RULES | settings
    )


def time_out(table):
    table.ledger.now += 60_000
    ledger = table.ledger
    move = bot_move(ledger.match, ledger.seed, ledger.log, "normal", Random(0), "timeout")
    assert move.failure is None
    return ledger.append(move.decision)


def test_the_turn_passes_to_the_partner_and_comes_back():
    table = ready()
    assert kinds(table.play(ASK_TO_GO_OUT)) == ["partner_asked", "turn_started"]
    assert (table.turn, table["phase"], table.legal_moves) == (2, "answer", [YES, NO])
    assert [table.refusal(move) for move in (DRAW, discard("5C"))] == ["wrong_phase"] * 2
    assert table.refusal(YES, seat=0) == "not_your_turn"
    table.play(YES)
    assert (table.turn, table["phase"], table["permission"]) == (0, "play", "given")
    assert "went_out" in kinds(table.play(lay("KS"), discard("4C")))


@pytest.mark.parametrize(("players", "team_size", "partner"), [(6, 0, 2), (6, 2, 3), (8, 2, 4)])
def test_the_next_partner_is_asked(players, team_size, partner):
    table = ready(players=players, team_size=team_size)
    table.play(ASK_TO_GO_OUT)
    assert table.turn == partner
    table.play(NO)
    assert table.turn == 0


@pytest.mark.parametrize("question", [[], [ASK_TO_GO_OUT, NO]])
def test_without_a_yes_nobody_goes_out(question):
    assert "went_out" not in kinds(ready().play(*question, lay("KS"), discard("4C")))
    assert "undo_required" in kinds(ready("KS KD").play(*question, lay("KS KD")))


def test_a_yes_lasts_for_one_turn_and_binds_nobody():
    table = ready()
    table.play(ASK_TO_GO_OUT, YES, discard("4C"))
    assert (table.turn, table["phase"], table["permission"]) == (1, "draw", "unasked")


def test_a_player_asks_once_a_turn_after_drawing_and_with_the_books():
    table = ready()
    table.play(ASK_TO_GO_OUT, NO)
    assert table.refusal(ASK_TO_GO_OUT) == "already_asked"
    assert ready(phase="draw").refusal(ASK_TO_GO_OUT) == "wrong_phase"
    assert ready(melds="KH*7").refusal(ASK_TO_GO_OUT) == "books_required"
    assert ready(ask_partner=False).refusal(ASK_TO_GO_OUT) == "no_partner_to_ask"


@pytest.mark.parametrize("phase", ["draw", "play"])
def test_nobody_answers_unasked(phase):
    refusal = ready(phase=phase).refused(YES)
    assert refusal.code == "wrong_phase"
    assert "Nobody has asked" in str(refusal)


def test_nothing_before_the_question_can_be_undone():
    table = ready("KS KD 4C")
    table.play(lay("KS"), ASK_TO_GO_OUT)
    assert table.refusal(undo()) == "nothing_to_undo"
    table.play(YES, lay("KD"), undo())
    assert (table.hand(), table["permission"]) == ("4C KD", "given")
    assert table.refusal(undo()) == "nothing_to_undo"


def test_a_player_who_must_keep_a_card_asks_while_there_is_one_to_spare():
    table = ready(keep_card=True)
    assert lay("KS") not in table.legal_moves
    table.play(lay("KS"))
    assert (table.refusal(ASK_TO_GO_OUT), table.legal_moves) == ("must_keep_card", [undo()])


def test_a_partner_who_times_out_says_yes_whatever_the_cards():
    table = ready(partners="9C*7 JOKER", turn_seconds=60)
    table.play(ASK_TO_GO_OUT)
    assert time_out(table)["move"] == YES
    assert not table.match.turn_is_forfeit


def test_a_turn_that_has_timed_out_stays_so_across_the_question_and_counts_once():
    table = ready(turn_seconds=60)
    assert time_out(table)["move"] == ASK_TO_GO_OUT
    assert not table.match.turn_is_forfeit
    table.play(YES)
    assert table.match.turn_is_forfeit
    while not table["rounds"]:
        assert "timed_out" not in kinds(time_out(table)["events"])
    assert table.match.seats[0].timeouts_in_a_row == 1


def test_a_bot_answers_for_a_partner_who_has_resigned():
    table = ready()
    table.play(ASK_TO_GO_OUT, RESIGN)
    assert table.match.seats[table.turn].bot_level == "normal"
    table.play(YES, by="bot")
    assert table.turn == 0


@pytest.mark.parametrize(("answer", "holds"), [(YES, True), (NO, False)])
def test_a_record_in_which_a_timeout_says_no_is_false(answer, holds):
    table = dealt("hand_and_foot", 4, turn_seconds=60, natural_books=0, unnatural_books=0, **RULES)
    table.play(DRAW, ASK_TO_GO_OUT)
    table.ledger.now += 60_000
    table.play(answer, by="timeout")
    assert fold(table.ledger.log) == table.match
    table.ledger.append(hosting.call_off(table.match, "aborted"))
    assert verify(table.ledger.record()).holds == holds


def resigned_by_silence():
    """Seat 2 times out on two of its turns, and then on seat 0's question."""
    books = {"natural_books": 0, "unnatural_books": 0}
    table = dealt("hand_and_foot", 4, turn_seconds=60, **books, **RULES)
    while table.turn != 0 or table.match.seats[2].timeouts_in_a_row < 2:
        if table.turn == 2:
            time_out(table)
        else:
            table.play(DRAW)
            table.play(table.legal_moves[-1])
    table.play(DRAW, ASK_TO_GO_OUT)
    assert time_out(table)["move"] == RESIGN
    return table


def test_a_partner_whose_timeout_is_the_third_resigns_and_still_says_yes():
    table = resigned_by_silence()
    # With these cards, the bot that takes the seat over would say no.
    table.match.table.hands[2] = cards("9C*7 JOKER")
    table.match.table.melds[0] = ready().match.table.melds[0]
    move = bot_move(table.match, table.ledger.seed, table.ledger.log, "normal", Random(0))
    assert (move.decision.by, move.decision.move) == ("bot", YES)


@pytest.mark.parametrize(("answer", "holds"), [(YES, True), (NO, False)])
def test_a_record_in_which_a_third_timeout_leads_to_a_no_is_false(answer, holds):
    table = resigned_by_silence()
    table.play(answer, by="bot")
    table.ledger.append(hosting.call_off(table.match, "aborted"))
    assert verify(table.ledger.record()).holds == holds
