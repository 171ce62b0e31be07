"""How each level plays Hand and Foot."""

import pytest

from cardledger.domain.game import LEVELS
from cardledger.domain.hand_and_foot.bots.rivals import known_cards
from cardledger.domain.hand_and_foot.melds import Meld
from tests.bots.choosing import choices_of, move_of, play_turn
from tests.support.tables import (
    DRAW,
    cards,
    discard,
    hand_and_foot,
    items,
    kinds,
    lay,
    take_train,
    undo,
)

every_level = pytest.mark.parametrize("level", LEVELS)
sound_levels = pytest.mark.parametrize("level", ["normal", "hard"])

BOOKS = "KH*7 | QH*5 2C 2D"
ABOUT_TO_GO_OUT = [("4H", "")]


def give_rival(position, melds, score=0):
    table = position.match.table
    table.melds[1] = tuple(Meld(item["rank"], tuple(item["cards"])) for item in items(melds))
    table.score_sheets = ({"sides": [{"score": 0}, {"score": score}]},)


def books(position):
    return {meld["rank"]: meld["book"] for meld in position["sides"][0]["melds"] if meld["book"]}


@every_level
def test_a_bot_opens_with_several_melds_in_one_move(level):
    position = hand_and_foot("KH*3 9C*3 4D 5D 8S", others=ABOUT_TO_GO_OUT)
    give_rival(position, BOOKS)
    assert "opened" in kinds(position.play(move_of(level, position)))
    assert position.hand() == "4D 5D 8S"


@every_level
def test_a_bot_discards_a_three_before_a_useful_card(level):
    assert choices_of(level, hand_and_foot("3H KH KS 2C 5D"), "card") == {"3H"}


@sound_levels
def test_a_red_three_goes_before_a_black_one(level):
    assert choices_of(level, hand_and_foot("3C 3H 3S 5D"), "card") == {"3H"}


@sound_levels
def test_a_lone_card_goes_before_a_pair_or_a_wild(level):
    assert choices_of(level, hand_and_foot("4H 4S 2C 9D", round_number=4), "card") == {"9D"}


@sound_levels
def test_a_rich_train_is_taken(level):
    position = hand_and_foot("9S 9D 4C 5C", melds="KH*4", train="9C KD 2H KS", phase="draw")
    assert move_of(level, position) == take_train(4)


@sound_levels
def test_a_train_full_of_threes_is_left(level):
    position = hand_and_foot("9S 9D 4C 5C", melds="KH*4", train="9C 3H 3D 3S", phase="draw")
    assert move_of(level, position) == DRAW


@sound_levels
def test_a_pickup_stops_short_of_the_threes(level):
    train = "5D 3H 3D 3S 9C KD 2H KS"
    position = hand_and_foot("9S 9D 5C 5H", melds="KH*4", train=train, phase="draw")
    assert move_of(level, position) == take_train(4)


@sound_levels
def test_a_bot_opens_by_claiming_the_top_card(level):
    position = hand_and_foot(
        "AS AD 4C 5C", train="2H AH 2D AC", phase="draw", train_pickup="top_card"
    )
    assert {"train_taken", "opened"} <= set(kinds(position.play(move_of(level, position))))


@sound_levels
def test_wilds_finish_one_book_and_leave_the_natural_one_alone(level):
    position = hand_and_foot("2C 2D 4C 5C 8D", melds="KH*6 | QH*4 2H", others=ABOUT_TO_GO_OUT)
    give_rival(position, "AH*7 | JH*5 2C")
    play_turn(level, position)
    assert books(position) == {"Q": "unnatural"}
    assert position["sides"][0]["melds"][0]["cards"] == cards("KH*6")


@pytest.mark.parametrize(("level", "keeps_it"), [("easy", False), ("normal", True), ("hard", True)])
def test_only_a_beginner_spends_a_wild_on_nothing(level, keeps_it):
    position = hand_and_foot("JOKER 4C 5C 8D", melds="KH*4 | QH*3")
    play_turn(level, position)
    assert ("JOKER" in position.hand()) == keeps_it


@sound_levels
def test_wilds_are_saved_for_a_wild_book_that_is_needed(level):
    position = hand_and_foot("2C 2D 4C 5C 8D", melds="KH*6 | QH*4 2H | 2S*5", wild_books=1)
    play_turn(level, position)
    assert books(position) == {"WILD": "wild"}


@every_level
def test_a_wild_is_spent_to_reach_the_foot(level):
    position = hand_and_foot("9C 9D 2C KS", melds="KH*4")
    assert "foot_picked_up" in kinds(position.play(move_of(level, position)))


@every_level
@pytest.mark.parametrize("final_discard", ["optional", "required"])
def test_a_bot_with_its_books_goes_out(level, final_discard):
    position = hand_and_foot("KS QS", foot="", melds=BOOKS, final_discard=final_discard)
    assert "went_out" in kinds(play_turn(level, position))


@sound_levels
def test_the_card_kept_for_a_required_discard_is_not_one_that_a_book_needs(level):
    melds = "KH*7 | QH*5 2C"
    position = hand_and_foot("KS 2D", foot="", melds=melds, final_discard="required")
    assert "went_out" in kinds(play_turn(level, position))


@every_level
def test_a_bot_that_cannot_go_out_keeps_a_card_to_discard(level):
    events = kinds(play_turn(level, hand_and_foot("KS KD 9C*3", foot="", melds="KH*3")))
    assert "discarded" in events
    assert "undo_required" not in events


@every_level
def test_a_bot_takes_over_a_stranded_player(level):
    position = hand_and_foot("KS KD", foot="", melds="KH*3")
    position.play(lay("KS KD"))
    assert move_of(level, position) == undo()
    assert "discarded" in kinds(play_turn(level, position))


def test_hard_keeps_a_pair_to_claim_with_until_a_rival_threatens_to_go_out():
    def hand_after_turn(rival_foot):
        others = [("4H", rival_foot)]
        position = hand_and_foot("AS AD 3C 4C 5C", melds="AH*3", others=others)
        give_rival(position, BOOKS)
        play_turn("hard", position)
        return position.hand()

    assert hand_after_turn(rival_foot="6C") == "AD AS 4C 5C"
    assert hand_after_turn(rival_foot="") == "4C 5C"


@pytest.mark.parametrize(("wanted", "safe"), [("9", "10D"), ("10", "9D")])
def test_hard_does_not_feed_a_meld_that_is_nearly_a_book(wanted, safe):
    position = hand_and_foot("9D 10D")
    give_rival(position, f"{wanted}H*6 | {safe}*3")
    assert move_of("hard", position) == discard(safe)


@pytest.mark.parametrize(("taken", "safe"), [("9", "10D"), ("10", "9D")])
def test_hard_remembers_what_a_rival_took_from_the_train(taken, safe):
    position = hand_and_foot(
        "9D 10D 3C",
        train=f"5C {taken}C {taken}H",
        stock="2C*80",
        others=[("5H 5S 8C", "6C")],
        round_number=4,
    )
    give_rival(position, "KH*3")
    position.play(discard("3C"), take_train(4), discard("3C"), DRAW)
    assert move_of("hard", position) == discard(safe)


def test_cards_from_the_train_are_forgotten_once_played_or_undone():
    position = hand_and_foot("5H 5S 8C", melds="KH*3", train="5C KD 9C 9H", phase="draw")
    position.play(take_train(4), undo())
    assert known_cards(position.ledger.log, 2) == [[], []]
    position.play(take_train(4), lay("KD"), discard("9C"))
    assert known_cards(position.ledger.log, 2) == [cards("5C 9H"), []]


def test_hard_lays_for_its_partner_a_meld_that_it_would_otherwise_hold():
    def melded(teams):
        position = hand_and_foot("9C*3 3C 4C 5C", melds="KH*3", players=4, teams=teams)
        return "melded" in kinds(play_turn("hard", position))

    assert melded(teams=True)
    assert not melded(teams=False)


@pytest.mark.parametrize(("rival_score", "goes_out"), [(0, True), (3000, False)])
def test_hard_does_not_end_the_game_while_it_is_losing(rival_score, goes_out):
    position = hand_and_foot("KS QS", foot="", melds=BOOKS, round_number=4)
    give_rival(position, "AH*3", score=rival_score)
    assert ("went_out" in kinds(play_turn("hard", position))) == goes_out


@pytest.mark.parametrize(("rival_foot", "goes_out"), [("6C*11", True), ("", False)])
def test_hard_stays_in_for_more_books_unless_it_can_catch_a_foot(rival_foot, goes_out):
    melds = f"{BOOKS} | 9H*6 | 8H*5"
    position = hand_and_foot("KS QS", foot="", melds=melds, others=[("4H", rival_foot)])
    assert ("went_out" in kinds(play_turn("hard", position))) == goes_out
