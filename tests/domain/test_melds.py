"""Hand and Foot: laying melds, opening, and books."""

import pytest

from cardledger.domain.match.moves import decide
from cardledger.domain.refusal import Refusal
from tests.support.tables import cards, hand_and_foot, kinds, lay, meld

OPENED = "AC AD AH"


def melds(table):
    return [(m["rank"], len(m["cards"]), m["book"]) for m in table["sides"][0]["melds"]]


def refusal_of(move, **position):
    """Lay a move from a hand that holds its cards."""
    hand = " ".join(card for item in move["melds"] for card in item["cards"])
    return hand_and_foot(f"{hand} 3C", **{"melds": OPENED, **position}).refusal(move)


def test_one_move_lays_new_melds_and_adds_to_old_ones():
    table = hand_and_foot("KH KS 2C AS 9C", melds=OPENED)
    table.play(lay("KH KS 2C | AS"))
    assert (melds(table), table.hand()) == ([("A", 4, None), ("K", 3, None)], "9C")
    assert (table.turn, table["phase"]) == (0, "play")


@pytest.mark.parametrize("text", ["KH KS KD", "KH KH KS", "KH KS 2C | AS 2C"])
def test_every_copy_laid_must_be_in_the_hand(text):
    assert hand_and_foot("KH KS 2C AS", melds=OPENED).refusal(lay(text)) == "card_not_held"


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (lay("KH KS"), "meld_too_small"),
        (lay("KH KS | KD"), "meld_too_small"),
        (lay("3C 3S 3S"), "cannot_meld_threes"),
        (meld("A", "3H"), "cannot_meld_threes"),
        (meld("3", "2C 2D JOKER"), "cannot_meld_threes"),
        (lay("KH KS QD"), "mixed_ranks"),
        (meld("Q", "KH KS KD"), "mixed_ranks"),
        (meld("A", "KH"), "mixed_ranks"),
        (meld("K", "2C 2D 2H"), "too_many_wilds"),
        (meld("2", "2C 2D 2H"), "too_many_wilds"),
        (meld("WILD", "2C 2D JOKER"), "too_many_wilds"),
    ],
)
def test_a_meld_is_three_or_more_of_one_natural_rank(move, code):
    assert refusal_of(move) == code


@pytest.mark.parametrize("move", [lay(""), meld("A", "")])
def test_a_meld_move_must_lay_a_card(move):
    assert refusal_of(move) == "invalid_request"
    # The rules refuse it too, for a caller that skips the check of a move's shape.
    position = hand_and_foot("KS KD KH 4C")
    with pytest.raises(Refusal, match="Name the cards to lay"):
        decide(position.match, position.ledger.seed, 0, move)


def test_wilds_may_not_equal_naturals():
    table = hand_and_foot(hand="JOKER 9C", melds="QH QS 2C")
    assert table.refusal(meld("Q", "JOKER")) == "too_many_wilds"


@pytest.mark.parametrize(
    ("wild_limit", "most"),
    [("minority", [1, 2, 3, 4]), ("half", [1, 1, 2, 2]), ("equal", [2, 3, 4, 5])],
)
def test_the_wild_limit_follows_the_number_of_naturals(wild_limit, most):
    for naturals, wilds in zip((2, 3, 4, 5), most, strict=True):
        text = f"KH*{naturals} 2C*{wilds}"
        assert refusal_of(lay(text), wild_limit=wild_limit) is None
        assert refusal_of(lay(f"{text} JOKER"), wild_limit=wild_limit) == "too_many_wilds"


def test_each_item_is_judged_when_it_is_laid():
    wild, natural = meld("Q", "JOKER")["melds"], meld("Q", "QD")["melds"]
    table = hand_and_foot("JOKER QD 9C", melds="QH QS 2C")
    assert table.refusal({"type": "meld", "melds": wild + natural}) == "too_many_wilds"
    assert table.refusal({"type": "meld", "melds": natural + wild}) is None


def test_45_points_do_not_open_round_1():
    refusal = hand_and_foot("KH KS KD 5C 5D 5H 5S").refused(lay("KH KS KD | 5C 5D 5H"))
    assert refusal.code == "below_minimum"
    assert refusal.detail == "Your opening is worth 45 points, and round 1 needs 50."


def test_exactly_the_minimum_opens():
    table = hand_and_foot("KH KS KD 5C 5D 5H 5S 9C")
    events = table.play(lay("KH KS KD | 5C 5D 5H 5S"))
    assert events[-1] == {"type": "opened", "seat": 0, "side": 0, "points": 50}
    assert [side["opened"] for side in table["sides"]] == [True, False]


@pytest.mark.parametrize(("round_number", "kings"), [(1, 5), (2, 9), (3, 12), (4, 15)])
def test_each_round_has_its_own_minimum(round_number, kings):
    table = hand_and_foot("KH*16", round_number=round_number)
    assert table["minimum"] == kings * 10
    assert table.refusal(lay(f"KH*{kings - 1}")) == "below_minimum"
    assert table.refusal(lay(f"KH*{kings}")) is None


def test_a_book_bonus_does_not_count_towards_the_minimum():
    assert refusal_of(lay("4C*7"), melds="") == "below_minimum"


def test_card_points_decide_what_an_opening_is_worth():
    assert refusal_of(lay("4C*3"), melds="", card_points={"4": 17}) is None


def test_partners_share_their_opening_and_their_melds():
    table = hand_and_foot("9C", melds=OPENED, players=4, teams=True)
    table.match.turn = table.match.turn._replace(seat=2)
    table.match.table.hands[2] = cards("AS 4C 4D 4H 9C")
    table.play(lay("AS | 4C 4D 4H"))
    assert melds(table) == [("A", 4, None), ("4", 3, None)]
    assert [side["seats"] for side in table["sides"]] == [[0, 2], [1, 3]]


@pytest.mark.parametrize(
    ("six", "rank", "card", "book"),
    [
        ("KH*6", "K", "KS", "natural"),
        ("KH*6", "K", "2C", "unnatural"),
        ("2C*6", "WILD", "JOKER", "wild"),
    ],
)
def test_the_seventh_card_makes_a_book(six, rank, card, book):
    table = hand_and_foot(f"{card} 9C", melds=six, wild_books=1)
    assert melds(table) == [(rank, 6, None)]
    assert kinds(table.play(meld(rank, card))) == ["melded", "book_completed"]
    assert melds(table) == [(rank, 7, book)]


def test_a_wild_makes_a_natural_book_unnatural():
    table = hand_and_foot("KS 2C 9C", melds="KH*7")
    assert kinds(table.play(meld("K", "KS"))) == ["melded"]
    assert kinds(table.play(meld("K", "2C"))) == ["melded", "book_spoiled"]
    assert melds(table) == [("K", 9, "unnatural")]


def test_a_closed_book_stops_at_seven():
    assert refusal_of(lay("KS KS"), melds="KH*6", closed_books=True) == "meld_too_large"
    assert refusal_of(lay("KS*8"), closed_books=True) == "meld_too_large"
    assert refusal_of(lay("KS"), melds="KH*7", closed_books=True) == "meld_too_small"


def test_another_meld_of_the_rank_starts_after_a_closed_book():
    table = hand_and_foot("KS*5 9C", melds="KH*6", closed_books=True)
    table.play(lay("KS | KS KS KS | KS"))
    assert melds(table) == [("K", 7, "natural"), ("K", 4, None)]


def test_wilds_alone_may_be_melded_in_a_game_with_wild_books():
    assert refusal_of(meld("WILD", "2C 2D JOKER"), melds="", wild_books=1) is None
    assert refusal_of(meld("WILD", "2C 2D KH"), wild_books=1) == "mixed_ranks"
    assert refusal_of(meld("K", "2C 2D 2H"), wild_books=1) == "too_many_wilds"
