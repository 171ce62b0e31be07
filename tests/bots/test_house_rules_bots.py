"""The bots understand the house rules."""

import os
import subprocess
import sys

import pytest

from cardledger.domain.game import LEVELS
from tests.bots.choosing import choices_of, move_of, play_turn
from tests.domain.test_asking_a_partner import ready
from tests.domain.test_house_rules import given_scores
from tests.support.tables import (
    ASK_TO_GO_OUT,
    NO,
    YES,
    cards,
    hand_and_foot,
    kinds,
    lay,
    undo,
)

every_level = pytest.mark.parametrize("level", LEVELS)
sound_levels = pytest.mark.parametrize("level", ["normal", "hard"])


@every_level
@pytest.mark.parametrize("keep_card", [False, True])
def test_it_makes_the_books_asks_and_goes_out_on_a_yes(level, keep_card):
    table = ready("KS QS QD", melds="KH*6 | QH*6 2C", keep_card=keep_card)
    assert "partner_asked" in kinds(play_turn(level, table))
    table.play(YES)
    assert "went_out" in kinds(play_turn(level, table))


@every_level
def test_after_a_no_it_ends_its_turn_and_keeps_a_card(level):
    table = ready("KS KD KC", keep_card=True)
    table.play(ASK_TO_GO_OUT, NO)
    assert "discarded" in kinds(play_turn(level, table))
    assert table.hand()


@every_level
@pytest.mark.parametrize(("hand", "answer"), [("4C", YES), ("AC*7 9C*7 JOKER", NO)])
def test_it_lets_a_partner_go_out_unless_its_own_hand_is_rich(level, hand, answer):
    table = ready(partners="5C")
    table.match.table.hands[2] = cards(hand)
    table.play(ASK_TO_GO_OUT)
    assert move_of(level, table) == answer


@sound_levels
def test_it_says_yes_if_it_would_get_no_other_turn(level):
    table = ready(partners="AC*7 9C*7", stock="4S*3")
    table.play(ASK_TO_GO_OUT)
    assert move_of(level, table) == YES


@every_level
def test_it_undoes_for_a_person_who_melded_down_to_a_card_that_must_be_kept(level):
    table = hand_and_foot("KS 4C", foot="", melds="KH*3", keep_card=True)
    table.play(lay("KS"))
    assert move_of(level, table) == undo()
    assert "discarded" in kinds(play_turn(level, table))


@sound_levels
@pytest.mark.parametrize(
    ("special", "books"), [("7", [None, "unnatural"]), ("9", ["unnatural", None])]
)
def test_it_keeps_wilds_off_a_special_book(level, special, books):
    table = hand_and_foot("2C 2D 4C", melds="7H*5 | 9H*5 | KH*7", book_bonuses={special: 1500})
    play_turn(level, table)
    assert [meld["book"] for meld in table["sides"][0]["melds"][:2]] == books


@sound_levels
def test_it_discards_a_special_rank_last(level):
    table = hand_and_foot("7C 9C", melds="KH*3", book_bonuses={"7": 5000})
    assert choices_of(level, table, "card") == {"9C"}


@pytest.mark.parametrize(("rival", "goes_out"), [(5000, True), (11_000, False)])
def test_hard_does_not_go_out_to_hand_a_rival_the_target(rival, goes_out):
    table = hand_and_foot("KS KD 4C", foot="", melds="KH*7 | QH*6 2C", target_score=10_000)
    assert ("went_out" in kinds(play_turn("hard", given_scores(table, 0, rival)))) == goes_out


def test_play_does_not_depend_on_the_order_of_hashes():
    program = (
        "from tests.bots.soak import bot_game\n"
        "for seed in range(6):\n"
        "    print(bot_game(['go_fish', 'hand_and_foot'][seed % 3 > 0], seed).ledger.match.head)"
    )
    heads = {
        subprocess.check_output(
            [sys.executable, "-c", program], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(heads) == 1
