"""Hand and Foot: taking from the train."""

from functools import partial

import pytest

from tests.support.tables import DRAW, hand_and_foot, kinds, take_train

any_card = partial(hand_and_foot, phase="draw", melds="AC AD AH", train="9C 4D 9H 3S")
top_card = partial(any_card, train_pickup="top_card", train="4D 3S 9H")


def test_a_pair_claims_either_card_of_its_rank_in_the_train():
    assert any_card("9S 9D").legal_moves == [DRAW, take_train(2), take_train(4)]


def test_the_claimed_card_and_all_newer_ones_go_to_the_hand():
    table = any_card("9S 9D")
    table.play(take_train(2))
    assert (table.hand(), table["train"]) == ("3S 9D 9H 9S", ["9C", "4D"])
    assert (table["phase"], table["stock"]) == ("play", 80)


@pytest.mark.parametrize("count", [None, 0, -1, 5])
def test_the_count_must_be_within_the_train(count):
    assert any_card("9S 9D").refusal(take_train(count)) == "invalid_train_count"


@pytest.mark.parametrize("position", [any_card, top_card])
@pytest.mark.parametrize("count", [None, 0, 1])
def test_an_empty_train_cannot_be_taken(position, count):
    assert position("9S 9D", train="").refusal(take_train(count)) == "invalid_train_count"


@pytest.mark.parametrize("position", [any_card, top_card])
@pytest.mark.parametrize("card", ["3S", "3H", "2C", "JOKER"])
def test_only_a_natural_card_can_be_claimed(position, card):
    table = position(f"{card}*2 9C", train=card, wild_books=1)
    assert table.refusal(take_train(1, f"{card}*3")) == "train_card_blocked"
    assert table.legal_moves == [DRAW]


@pytest.mark.parametrize("hand", ["9S KH", "9S 2C", "4C 4S"])
def test_a_claim_needs_two_naturals_of_the_oldest_card_taken(hand):
    assert any_card(hand).refusal(take_train(4)) == "pair_required"


def test_a_side_must_open_before_it_takes_the_train():
    assert any_card("9S 9D", melds="").refusal(take_train(2)) == "not_opened"


def test_a_pickup_may_carry_the_opening():
    table = any_card("9S 9D AC AD AH", melds="")
    assert kinds(table.play(take_train(2, "AC AD AH"))) == ["melded", "opened", "train_taken"]
    assert table.hand() == "3S 9D 9H 9S"


@pytest.mark.parametrize(
    ("melds", "code"),
    [
        ("KH KS KD", "below_minimum"),
        ("KH KS KD | 9S 9D 9H", "card_not_held"),
        ("KH KS KD | 9S 9D 2C", "pair_required"),
    ],
)
def test_that_opening_comes_from_the_hand_alone_and_must_spare_the_pair(melds, code):
    assert any_card("9S 9D KH KS KD 2C", melds="").refusal(take_train(2, melds)) == code


def test_the_top_card_is_melded_with_a_pair_and_the_rest_go_to_the_hand():
    table = top_card("9S 9D KH")
    table.play(take_train(melds="9H 9S 9D"))
    assert (table.hand(), table["train"], table["phase"]) == ("3S 4D KH", [], "play")
    assert table["sides"][0]["melds"][1]["cards"] == ["9H", "9S", "9D"]


@pytest.mark.parametrize(("limit", "taken"), [(1, 1), (7, 7), (20, 10), (0, 10)])
def test_a_top_card_pickup_takes_the_limit_or_the_whole_train(limit, taken):
    table = top_card("9S 9D KH", train="4D*9 9H", train_limit=limit)
    for count in (taken - 1, taken + 1):
        assert table.refusal(take_train(count, "9H 9S 9D")) == "invalid_train_count"
    table.play(take_train(taken, "9H 9S 9D"))
    assert len(table["train"]) == 10 - taken


@pytest.mark.parametrize("melds", ["", "9H 9S 2C", "9S 9D 9C", "9H | 9S 9D", "9H", "KH*3"])
def test_one_item_must_hold_the_top_card_and_two_more_naturals(melds):
    table = top_card("9S 9D 9C 2C KH*3", melds="9C*3")
    assert table.refusal(take_train(melds=melds)) == "pair_required"


def test_cards_under_the_top_card_cannot_be_melded_in_the_pickup():
    table = top_card("9S KH", train="9D 9H")
    assert table.refusal(take_train(melds="9H 9S 9D")) == "card_not_held"


def test_the_top_card_counts_towards_the_minimum():
    table = top_card("9S 9D 2C KH", melds="")
    assert table.refusal(take_train(melds="9H 9S 9D")) == "below_minimum"
    assert table.refusal(take_train(melds="9H 9S 9D 2C")) is None


def test_a_pickup_that_leaves_cards_from_the_train_does_not_reach_the_foot():
    assert "foot_picked_up" not in kinds(top_card("9S 9D").play(take_train(melds="9H 9S 9D")))


def test_a_pickup_that_empties_the_hand_reaches_the_foot():
    table = top_card("9S 9D", train="9H", foot="KH KS")
    table.play(take_train(melds="9H 9S 9D"))
    assert (table.hand(), table["phase"]) == ("KH KS", "play")


@pytest.mark.parametrize(
    ("on_table", "hand", "listed"),
    [
        ("9C*4", "9S*2", "9H 9S 9S"),
        ("9C*5", "9S*3 2C", "9S 2C | 9H 9S 9S"),
        ("9C*5", "9S*3", None),
        ("9C*6", "9S*3", "9S | 9H 9S 9S"),
        ("9C*6", "9S*2", None),
        ("9C*4 2C*2", "9S*2 2C", None),
    ],
)
def test_a_listed_claim_first_closes_a_book_that_has_no_room_for_it(on_table, hand, listed):
    table = top_card(hand, melds=on_table, closed_books=True, wild_limit="half")
    assert table.legal_moves[1:] == ([take_train(3, listed)] if listed else [])
    assert table.refusal(table.legal_moves[-1]) is None


def test_a_pickup_into_must_undo_is_accepted_but_not_listed():
    table = top_card("9S 9D", train="9H", foot="")
    assert table.legal_moves == [DRAW]
    table.play(take_train(melds="9H 9S 9D"))
    assert table["phase"] == "must_undo"
