"""Hand and Foot: the deal, the phases of a turn, the foot, and going out."""

import pytest

from tests.support.tables import (
    DRAW,
    RESIGN,
    dealt,
    discard,
    hand_and_foot,
    kinds,
    lay,
    meld,
    take_train,
    undo,
)

BOOKS = "KH*7 | QH*6 2C"


def went_out(table, move):
    return "went_out" in kinds(table.play(move))


def test_each_seat_takes_its_hand_and_then_its_foot():
    deck = "AC*5 KC*5 KD QC*5 JC*5 JD AD AH"
    table = dealt("hand_and_foot", decks=[deck], hand_size=5, foot_size=6)
    assert (table.hand(0), table.hand(1)) == ("AC AC AC AC AC", "QC QC QC QC QC")
    assert table["players"] == [{"cards": 5, "foot": 6, "in_foot": False}] * 2
    assert (table["stock"], table["train"], table["phase"]) == (5 * 54 - 22, [], "draw")
    table.play(DRAW, lay("AC*5 AD AH"))
    assert table.hand(0) == "KC KC KC KC KC KD"


def test_a_draw_takes_the_top_two_cards():
    table = hand_and_foot("KH", phase="draw", stock="4C 5C 6C")
    table.play(DRAW)
    assert (table.hand(), table["stock"], table["phase"]) == ("4C 5C KH", 1, "play")


@pytest.mark.parametrize(
    ("phase", "move"),
    [("draw", lay("AC*3")), ("draw", discard("AC")), ("play", DRAW), ("play", take_train(1))],
)
def test_a_turn_draws_once_before_it_plays(phase, move):
    table = hand_and_foot("AC*4", melds="KH*5", train="AD", phase=phase)
    assert table.refusal(move) == "wrong_phase"


@pytest.mark.parametrize("card", ["KH", "3H", "JOKER"])
def test_any_card_may_be_discarded_and_that_ends_the_turn(card):
    table = hand_and_foot("KH 3H JOKER", train="4C")
    table.play(discard(card))
    assert (table["train"], table.turn, table["phase"]) == (["4C", card], 1, "draw")


def test_a_discard_must_be_in_the_hand():
    assert hand_and_foot("KH", foot="KS").refusal(discard("KS")) == "card_not_held"


def test_melding_out_the_hand_picks_up_the_foot_and_plays_on():
    table = hand_and_foot("KS", foot="4C 5C", melds=BOOKS)
    assert kinds(table.play(lay("KS"))) == ["melded", "foot_picked_up"]
    assert (table.hand(), table.turn, table["phase"]) == ("4C 5C", 0, "play")
    assert table["players"][0] == {"cards": 2, "foot": 0, "in_foot": True}


def test_discarding_the_last_card_picks_up_the_foot_and_ends_the_turn():
    table = hand_and_foot("KS", foot="4C 5C", melds=BOOKS)
    assert kinds(table.play(discard("KS"))) == ["discarded", "foot_picked_up", "turn_started"]
    assert (table.hand(), table.turn) == ("4C 5C", 1)


@pytest.mark.parametrize("move", [discard("KS"), lay("KS")])
def test_an_empty_foot_with_both_books_goes_out(move):
    table = hand_and_foot("KS", foot="", melds=BOOKS)
    assert went_out(table, move)
    assert (table["rounds"][0]["reason"], table["rounds"][0]["went_out"]) == ("went_out", 0)


def test_the_last_card_may_complete_the_last_book():
    assert went_out(hand_and_foot("KS", foot="", melds="KH*6 | QH*6 2C"), lay("KS"))


def test_a_last_wild_that_spoils_the_only_natural_book_does_not_go_out():
    table = hand_and_foot("2D", foot="", melds=BOOKS)
    table.play(meld("K", "2D"))
    assert table["phase"] == "must_undo"


@pytest.mark.parametrize(
    ("melds", "options", "out"),
    [
        ("KH*7", {}, False),
        ("KH*7 | QH*7", {}, False),
        ("KH*6 2C | QH*6 2C", {}, False),
        ("KH*7", {"unnatural_books": 0}, True),
        ("KH*3", {"natural_books": 0, "unnatural_books": 0}, True),
        (BOOKS, {"natural_books": 2}, False),
        (f"{BOOKS} | KH*7", {"natural_books": 2, "closed_books": True}, True),
        (BOOKS, {"unnatural_books": 2}, False),
        (BOOKS, {"wild_books": 1}, False),
        ("KH*7 | 2C*7", {"wild_books": 1}, False),
        (f"{BOOKS} | 2C*7", {"wild_books": 1}, True),
    ],
)
def test_going_out_needs_the_books_of_each_kind(melds, options, out):
    assert went_out(hand_and_foot("KS", foot="", melds=melds, **options), discard("KS")) == out


@pytest.mark.parametrize(("foot_of_seat_4", "out"), [("", True), ("5C", False)])
def test_going_out_needs_every_partner_in_the_foot(foot_of_seat_4, out):
    others = [("4C", "5C"), ("4C", ""), ("4C", "5C"), ("4C", foot_of_seat_4)]
    table = hand_and_foot("KS", foot="", melds=BOOKS, players=6, teams=True, others=others)
    assert went_out(table, discard("KS")) == out


@pytest.mark.parametrize(("move", "out"), [(discard("KS"), True), (lay("KS"), False)])
def test_a_required_final_discard_is_the_only_way_out(move, out):
    table = hand_and_foot("KS", foot="", melds=BOOKS, final_discard="required")
    assert went_out(table, move) == out


def test_a_last_discard_without_the_books_only_ends_the_turn():
    table = hand_and_foot("KS", foot="", melds="KH*3")
    table.play(discard("KS"), DRAW, discard("4S"))
    assert (table.turn, table.hand(), table.legal_moves) == (0, "", [DRAW])
    table.play(DRAW)
    assert table.hand() == "4S 4S"


def stranded():
    table = hand_and_foot("KS", foot="", melds="KH*3", train="KD")
    assert table.legal_moves == [discard("KS")]
    table.play(lay("KS"))
    return table


@pytest.mark.parametrize("move", [DRAW, take_train(1), lay("KS"), discard("KS")])
def test_a_player_with_nothing_to_discard_must_undo(move):
    table = stranded()
    assert (table["phase"], table.legal_moves) == ("must_undo", [undo()])
    assert table.refusal(move) == "must_undo"


@pytest.mark.parametrize("move", [undo(), RESIGN])
def test_undoing_and_resigning_lead_out_of_must_undo(move):
    assert stranded().refusal(move) is None


def test_the_view_shows_the_whole_table_but_for_hidden_cards():
    table = hand_and_foot("KH 4C", melds="KH KS JOKER", train="9C 4D", others=[("5C*9", "")])
    kings = {"rank": "K", "cards": ["KH", "KS", "JOKER"], "book": None}
    unscored = {"minimum": 50, "red_threes": 0, "score": 0}
    assert table.view(0)["table"] == {
        "game": "hand_and_foot",
        "round": 1,
        "minimum": 50,
        "phase": "play",
        "permission": "unasked",
        "hand": ["4C", "KH"],
        "stock": 80,
        "train": ["9C", "4D"],
        "players": [
            {"cards": 2, "foot": 2, "in_foot": False},
            {"cards": 9, "foot": 0, "in_foot": True},
        ],
        "sides": [
            {"seats": [0], "melds": [kings], "opened": True, "melded_points": 70, **unscored},
            {"seats": [1], "melds": [], "opened": False, "melded_points": 0, **unscored},
        ],
        "rounds": [],
    }
    assert table["hand"] is None
