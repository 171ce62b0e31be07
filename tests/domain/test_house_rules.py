"""The up card, keeping a card, wilds, pickups, special books and playing to a score."""

import pytest

from cardledger.domain.game import Draft
from tests.support.tables import (
    ask,
    cards,
    dealt,
    discard,
    go_fish,
    hand_and_foot,
    kinds,
    lay,
    meld,
    take_train,
    undo,
)

BOOKS = "KH*7 | QH*6 2C"
# Two hands and two feet of five cards each.
SMALL = {"hand_size": 5, "foot_size": 5}
DEAL = "4C*5 5C*5 6C*5 7C*5"


def claiming(hand, train, **settings):
    return hand_and_foot(hand, train=train, phase="draw", **{"melds": "KH*3", **settings})


def test_the_top_card_of_the_stock_starts_the_train():
    table = dealt("hand_and_foot", decks=[f"{DEAL} 3S"], up_card=True, **SMALL)
    assert (table["train"], table["stock"]) == (["3S"], 270 - 21)


def test_a_wild_or_a_red_three_goes_under_the_stock_and_the_next_is_turned():
    table = dealt("hand_and_foot", decks=[f"{DEAL} 2C JOKER 3H 9D"], up_card=True, **SMALL)
    assert table["train"] == ["9D"]
    assert table.match.table.stock[-3:] == cards("2C JOKER 3H")


def test_a_stock_with_no_card_to_turn_up_leaves_the_train_empty():
    table = hand_and_foot(
        "4C",
        stock="",
        up_card=True,
        packs=8,
        minimums=[0, 0],
        players=8,
        hand_size=15,
        foot_size=15,
    )
    setup = table.match.setup
    deck = sorted(setup.game.deck(setup.options), key=lambda card: card in ("2C", "JOKER"))
    draft = Draft(setup.game, table.match.table, lambda _round: deck[:240] + deck[-24:])
    setup.game.start(draft)
    assert (draft.table.train, len(draft.table.stock)) == ([], 24)


def test_in_the_foot_a_last_card_is_discarded_only_to_go_out():
    assert (
        hand_and_foot("4C", foot="", melds="KH*7", keep_card=True).refusal(discard("4C"))
        == "must_keep_card"
    )
    assert "went_out" in kinds(
        hand_and_foot("4C", foot="", melds=BOOKS, keep_card=True).play(discard("4C"))
    )


def test_the_last_card_of_a_hand_may_be_discarded_to_reach_the_foot():
    assert "foot_picked_up" in kinds(hand_and_foot("4C", keep_card=True).play(discard("4C")))


def test_a_meld_that_leaves_a_card_which_must_be_kept_is_not_listed_and_must_be_undone():
    table = hand_and_foot("KS 4C", foot="", melds="KH*3", keep_card=True)
    assert table.legal_moves == [discard("4C"), discard("KS")]
    table.play(lay("KS"))
    assert table.legal_moves == [undo()]


def test_a_player_with_one_card_may_meld_on_and_go_out():
    table = hand_and_foot("KS KD", foot="", melds="KH*5 | QH*6 2C", keep_card=True)
    assert lay("KS") in table.legal_moves
    table.play(lay("KS"))
    assert table.legal_moves == [lay("KD"), undo()]
    assert "went_out" in kinds(table.play(lay("KD")))


@pytest.mark.parametrize(
    ("rule", "takers"),
    [("any", ["K", "Q", "J", "WILD"]), ("unnatural", ["Q", "J", "WILD"]), ("none", ["J", "WILD"])],
)
def test_which_books_take_a_wild(rule, takers):
    for rank in ("K", "Q", "J", "WILD"):
        table = hand_and_foot(
            "2D 4C", melds=f"{BOOKS} | JH*6 | 2S*7", wilds_on_books=rule, wild_books=1
        )
        assert (meld(rank, "2D") in table.legal_moves) == (rank in takers)
        assert table.refusal(meld(rank, "2D")) == (
            None if rank in takers else "book_takes_no_wilds"
        )


def test_a_book_that_takes_no_wilds_still_takes_naturals():
    assert hand_and_foot("KS 4C", melds=BOOKS, wilds_on_books="none").refusal(lay("KS")) is None


def test_most_wilds_caps_a_meld_of_naturals_and_not_one_of_wilds():
    table = hand_and_foot("2D*5 4C", melds="KH*9 2C", most_wilds=2, wild_books=1)
    assert table.refusal(meld("K", "2D 2D")) == "too_many_wilds"
    assert table.refusal(meld("K", "2D")) is None
    assert table.refusal(meld("WILD", "2D*3")) is None


@pytest.mark.parametrize(
    ("needs", "hand", "melds", "refusal"),
    [
        ("pair", "9C 4C", "9S*3", "pair_required"),
        ("one", "9C 4C", "KH*3", None),
        ("one", "2C 4C", "9S*3", "pair_required"),
        ("pair_or_meld", "9C 9D", "KH*3", None),
        ("pair_or_meld", "4C", "9S*6", None),
        ("pair_or_meld", "9C 4C", "9S*7", "pair_required"),
        ("never", "9C 9D", "9S*3", "no_pickups"),
    ],
)
def test_what_it_takes_to_claim_any_card(needs, hand, melds, refusal):
    table = claiming(hand, "9H 5C", melds=melds, pickup_needs=needs)
    assert (take_train(2) in table.legal_moves) == (refusal is None)
    assert table.refusal(take_train(2)) == refusal


@pytest.mark.parametrize(
    ("needs", "hand", "melds", "laid", "refusal"),
    [
        ("one", "9C 2C 4C", "KH*3", "9H 9C 2C", None),
        ("one", "9C 4C", "9S*3", "9H 9C", None),
        ("one", "9C 4C", "KH*3", "9H 9C", "meld_too_small"),
        ("one", "4C", "9S*3", "9H", "pair_required"),
        ("pair_or_meld", "4C", "9S*3", "9H", None),
        ("pair_or_meld", "9C 2C 4C", "KH*3", "9H 9C 2C", "pair_required"),
        ("never", "9C 9D 4C", "KH*3", "9H 9C 9D", "no_pickups"),
    ],
)
def test_what_it_takes_to_claim_the_top_card(needs, hand, melds, laid, refusal):
    table = claiming(hand, "9H", melds=melds, pickup_needs=needs, train_pickup="top_card")
    assert (take_train(1, laid) in table.legal_moves) == (refusal is None)
    assert table.refusal(take_train(1, laid)) == refusal


def test_a_wild_is_claimed_with_two_of_its_own_rank_and_all_three_are_melded():
    rules = {"train_pickup": "top_card", "claim_wilds": True, "wild_books": 1}
    table = claiming("2C 2D JOKER 4C", "5C 2H", **rules)
    assert table.refusal(take_train(melds="2H 2C JOKER")) == "pair_required"
    table.play(take_train(melds="2H 2C 2D"))
    assert table.hand() == "4C 5C JOKER"


def test_without_wild_books_the_three_wilds_go_on_other_melds():
    table = claiming("2C 2D 9C 9D 4C", "2H", train_pickup="top_card", claim_wilds=True)
    table.play(table.legal_moves[1])
    assert [len(it["cards"]) for it in table["sides"][0]["melds"]] == [5, 3]


def test_a_three_is_never_claimed():
    table = claiming("3C 3C", "3C", train_pickup="top_card", claim_wilds=True)
    assert table.refusal(take_train()) == "train_card_blocked"


def test_a_special_book_earns_its_own_bonus_only_while_it_is_natural():
    table = hand_and_foot(
        "4C", foot="", melds="7H*7 | KH*7 | 5H*6 2C", book_bonuses={"7": 1500, "5": 3000}
    )
    table.play(discard("4C"))
    assert table["rounds"][0]["sides"][0]["book_bonus"] == 1500 + 500 + 300


def given_scores(table, *scores):
    """As if a round had left the sides with these scores."""
    sides = [{"score": score} for score in scores]
    scored = {"type": "round_scored", "round": 1, "reason": "went_out", "went_out": 0}
    table.match.game.evolve(table.match.table, {**scored, "sides": sides})
    return table


@pytest.mark.parametrize(("score", "is_over"), [(9049, False), (9050, True)])
def test_rounds_go_on_until_a_side_is_at_the_target(score, is_over):
    table = hand_and_foot("4C", foot="", melds=BOOKS, target_score=10_000, round_number=5)
    given_scores(table, score, 0).play(discard("4C"))
    assert table["sides"][0]["score"] == score + 950
    assert bool(table.result) == is_over
    assert (table["round"], table["minimum"]) == (5 if is_over else 6, 150)


def test_a_game_to_a_target_ends_after_thirty_rounds():
    table = hand_and_foot("4C", foot="", melds=BOOKS, target_score=10_000, round_number=30)
    table.play(discard("4C"))
    assert (table.result["winners"], table.result["reason"]) == ([0], "completed")


def test_each_sides_minimum_rises_with_its_own_score():
    table = hand_and_foot("AC*4 4C", players=4, minimum_scores=[2000, 4000], round_number=4)
    given_scores(table, 2000, -500, 1999, 9000)
    assert [side["minimum"] for side in table["sides"]] == [90, 50, 50, 120]
    assert [table.view(seat)["table"]["minimum"] for seat in (0, 3, None)] == [90, 120, 50]
    assert "worth 80 points, and your side needs 90" in table.refused(lay("AC*4")).detail


def test_without_must_hold_any_rank_in_play_may_be_asked_for():
    table = go_fish("7C", "9C 9D 4C", stock="AS", books=("K", ""), must_hold=False)
    assert len(table.legal_moves) == 12
    assert table.refusal(ask("K")) == "rank_not_in_play"
    table.play(ask("9"))
    assert (table.hand(), table.turn) == ("7C 9C 9D", 0)


def test_in_the_pairs_game_a_rank_is_in_play_until_both_pairs_are_down():
    table = go_fish("7C", "9C", books=("K Q", "Q"), must_hold=False, book_size=2)
    assert (table.refusal(ask("Q")), table.refusal(ask("K"))) == ("rank_not_in_play", None)


def test_cards_that_only_change_hands_do_not_put_off_a_stalemate():
    table = go_fish("7C 4C", "9C 5C", must_hold=False)
    table.play(ask("A"))
    for _ in range(199):
        table.play(ask("7"), ask("A"))
    assert table.result["reason"] == "stalemate"
