"""Hand and Foot: red threes, the end of a round, and scoring."""

from functools import partial

import pytest

from tests.support.tables import DRAW, dealt, discard, hand_and_foot, kinds, lay, take_train

with_red_threes = partial(hand_and_foot, red_three_bonus=100)


def red_threes(table):
    return [side["red_threes"] for side in table["sides"]]


def scored(hand, **position):
    """Seat 0's score sheet when its discard of a black three finds the stock empty."""
    table = hand_and_foot(f"{hand} 3S", **{"foot": "", "stock": "", **position})
    table.play(discard("3S"))
    return table["rounds"][0]["sides"][0]


def run_out_the_stock(table):
    round_number = table["round"]
    while table.turn is not None and table["round"] == round_number:
        table.play(DRAW)
        table.play(discard(table.hand(table.turn).split()[0]))


def test_without_a_bonus_a_red_three_stays_in_the_hand():
    table = hand_and_foot("KH", phase="draw", stock="3H 4C 5C")
    table.play(DRAW)
    assert (table.hand(), red_threes(table)) == ("3H 4C KH", [0, 0])


def test_dealt_red_threes_are_replaced_after_the_whole_deal_in_seat_order():
    deck = "3H AC*4 3D KC*4 3D QC*4 JC*5 3H 9C 8C"
    table = dealt("hand_and_foot", decks=[deck], hand_size=5, foot_size=5, red_three_bonus=100)
    assert (table.hand(0), table.hand(1)) == ("AC AC AC AC 9C", "8C QC QC QC QC")
    assert (red_threes(table), table["phase"]) == ([2, 1], "draw")


def test_a_drawn_red_three_is_replaced_and_so_is_its_replacement():
    table = with_red_threes("KH", phase="draw", stock="3H 3S 3D 5C 6C")
    table.play(DRAW)
    assert (table.hand(), red_threes(table), table["stock"]) == ("3S 5C KH", [2, 0], 1)


@pytest.mark.parametrize("move", [lay("KS"), discard("KS")])
def test_a_red_three_in_the_foot_is_replaced_when_the_foot_is_picked_up(move):
    table = with_red_threes("KS", foot="3H 9C", melds="KH*3")
    table.play(move)
    assert (table.hand(), red_threes(table)) == ("4S 9C", [1, 0])


def test_the_last_card_of_the_stock_may_replace_a_red_three():
    table = with_red_threes("KH", phase="draw", stock="3H 4C 5C")
    table.play(DRAW)
    assert (table.hand(), table["round"]) == ("4C 5C KH", 1)


@pytest.mark.parametrize(("stock", "laid"), [("3H 4C", 1), ("3H 3D 4C", 2), ("3H 3D 3H", 3)])
def test_a_red_three_that_cannot_be_replaced_scores_and_ends_the_round(stock, laid):
    table = with_red_threes("KH", phase="draw", stock=stock)
    table.play(DRAW)
    [sheet] = table["rounds"]
    assert (sheet["reason"], sheet["sides"][0]["red_three_bonus"]) == ("stock_empty", laid * 100)


@pytest.mark.parametrize(("stock", "rounds"), [("4C 5C", 0), ("4C", 1), ("", 1)])
def test_a_round_ends_when_a_turn_would_start_with_fewer_than_two_cards_to_draw(stock, rounds):
    table = hand_and_foot("KH 9C", stock=stock)
    table.play(discard("KH"))
    assert [sheet["went_out"] for sheet in table["rounds"]] == [None] * rounds


def pass_a_nine_around(table, turns):
    for _ in range(turns):
        table.play(take_train(1), discard("9C"))


def two_players_who_want_nines():
    table = hand_and_foot("9C*3", melds="AC*3", train="9C", phase="draw", others=[("9C*3", "")])
    table.match.table.melds[1] = table.match.table.melds[0]
    return table


def test_30_turns_in_a_row_without_a_draw_end_the_round():
    table = two_players_who_want_nines()
    pass_a_nine_around(table, 29)
    assert table["rounds"] == []
    pass_a_nine_around(table, 1)
    assert (table["rounds"][0]["reason"], table["rounds"][0]["went_out"]) == ("stalemate", None)


def test_a_draw_starts_the_count_of_turns_again():
    table = two_players_who_want_nines()
    pass_a_nine_around(table, 29)
    table.play(DRAW, discard("9C"))
    pass_a_nine_around(table, 29)
    assert table["rounds"] == []


def test_a_side_scores_its_melds_and_books_less_the_cards_left():
    sheet = scored("3H 10C", melds="KH*7 | 8C*4 2C 2D JOKER | AC*3")
    assert (sheet["melded_points"], sheet["book_bonus"]) == (70 + 110 + 60, 800)
    assert (sheet["cards_left"], sheet["penalty"], sheet["total"]) == (["3H", "10C"], 510, 530)


@pytest.mark.parametrize(
    ("group", "family", "traditional"),
    [
        ("JOKER", 50, 50),
        ("2C AD", 20, 20),
        ("9C 10D JH QS KC", 10, 10),
        ("8H", 5, 10),
        ("4C 5D 6H 7S", 5, 5),
        ("3C 3S", 0, 5),
        ("3D 3H", 500, 100),
    ],
)
def test_a_card_left_in_the_foot_costs_its_points(group, family, traditional):
    for card in group.split():
        for preset, cost in [("family", family), ("traditional", traditional)]:
            assert scored("KH", foot=card, preset=preset)["total"] == -10 - cost


def test_each_kind_of_book_has_its_own_bonus():
    bonuses = {"natural_bonus": 1, "unnatural_bonus": 10, "wild_bonus": 100}
    sheet = scored("4C", melds="KH*7 | AH*8 | QH*6 2C | 2C*7 | 9C*6", wild_books=1, **bonuses)
    assert sheet["book_bonus"] == 112


def test_only_the_side_that_goes_out_gets_the_bonus_and_partners_cards_count_against_it():
    table = hand_and_foot(
        "3S",
        foot="",
        melds="KH*7 | QH*6 2C",
        others=[("4C", "5C"), ("AC", ""), ("JOKER", "")],
        players=4,
        teams=True,
        going_out_bonus=100,
        minimums=[50],
    )
    table.play(discard("3S"))
    ours, theirs = 70 + 80 + 800 + 100 - 20, -5 - 5 - 50
    assert table.result == {"winners": [0, 2], "scores": [ours, theirs] * 2, "reason": "completed"}


def test_the_move_that_ends_a_round_deals_the_next_to_a_clear_table():
    table = hand_and_foot("3S", foot="", melds="KH*7 | QH*6 2C", train="4C")
    assert kinds(table.play(discard("3S"))) == [
        *("discarded", "went_out", "round_scored"),
        *("dealt", "hand_dealt", "hand_dealt", "turn_started"),
    ]
    assert (table["round"], table["minimum"], table["phase"]) == (2, 90, "draw")
    assert (table["train"], table["stock"]) == ([], 5 * 54 - 44)
    assert table["players"] == [{"cards": 11, "foot": 11, "in_foot": False}] * 2
    ours = table["sides"][0]
    assert (ours["melds"], ours["opened"], ours["score"]) == ([], False, 950)


def test_rounds_start_at_each_seat_in_turn_and_their_totals_add_up():
    table = dealt("hand_and_foot", 3, packs=2, minimums=[0] * 5)
    starters = []
    while table.turn is not None:
        starters.append(table.turn)
        run_out_the_stock(table)
    totals = [sum(sheet["sides"][seat]["total"] for sheet in table["rounds"]) for seat in range(3)]
    assert starters == [0, 1, 2, 0, 1]
    assert table.result["scores"] == totals == [side["score"] for side in table["sides"]]
    assert table.result["winners"] == [totals.index(max(totals))]


def test_equal_totals_share_the_win():
    table = hand_and_foot("3C 3S", foot="", stock="", minimums=[50])
    table.play(discard("3S"))
    assert table.result == {"winners": [0, 1], "scores": [0, 0], "reason": "completed"}
