import pytest

from cardledger.domain.match.evolve import fold
from tests.support.tables import (
    DRAW,
    RESIGN,
    dealt,
    discard,
    hand_and_foot,
    lay,
    take_train,
    undo,
)


def after_a_draw(players=2):
    """A real log, whose entry 2 is a draw that leaves five aces and five kings in the hand."""
    table = dealt("hand_and_foot", players, decks=["AC*5 KC*5"])
    table.play(DRAW)
    return table


def seqs(entries):
    return [entry["seq"] for entry in entries]


@pytest.mark.parametrize("scope", ["turn", None])
def test_undo_takes_back_every_meld_since_the_draw(scope):
    table = after_a_draw()
    before = table.view(0)["table"]
    table.play(lay("AC*3"), lay("KC*3"))
    assert table.play(undo(scope)) == [{"type": "undone", "seqs": [3, 4]}]
    assert table.view(0)["table"] == before
    assert table.refusal(undo(scope)) == "nothing_to_undo"


def test_undoing_a_move_takes_back_only_the_latest():
    table = after_a_draw()
    table.play(lay("AC*3"))
    before = table.view(0)["table"]
    table.play(lay("KC*3"))
    assert table.play(undo("move")) == [{"type": "undone", "seqs": [4]}]
    assert table.view(0)["table"] == before
    assert table.play(undo("move")) == [{"type": "undone", "seqs": [3]}]


def test_undone_entries_leave_the_log_and_their_numbers_are_not_used_again():
    table = after_a_draw()
    table.play(lay("AC*3"), lay("KC*3"), undo("move"), lay("AC"), undo(), lay("KC*5"))
    assert seqs(table.ledger.log) == [1, 2, 5, 7, 8]
    assert seqs(table.ledger.history) == list(range(1, 9))
    assert table.match == fold(table.ledger.log) == fold(table.ledger.history)


def test_an_undone_opening_must_be_made_again():
    table = after_a_draw()
    table.play(lay("AC*3"), undo())
    assert table.refusal(lay("KC*3")) == "below_minimum"


def test_an_undone_pickup_puts_the_train_back_and_lets_the_player_draw():
    table = hand_and_foot("9S 9D AC*3", train="4C 9C 3S", phase="draw")
    before = table.match.table.copy()
    table.play(take_train(2, "AC*3"), lay("9S 9D 9C"), undo())
    assert table.match.table == before
    assert table.refusal(DRAW) is None


def test_nothing_up_to_picking_up_the_foot_can_be_taken_back():
    table = hand_and_foot("AC*4", foot="AD 4C")
    table.play(lay("AC*3"), lay("AC"))
    assert table.refusal(undo()) == "nothing_to_undo"
    table.play(lay("AD"), undo())
    assert table.hand() == "AD 4C"


def test_a_finished_turn_cannot_be_taken_back_by_anyone():
    table = after_a_draw()
    table.play(lay("AC*3"), discard("KC"))
    assert table.refusal(undo(), seat=0) == "not_your_turn"
    assert table.refusal(undo(), seat=1) == "nothing_to_undo"


def test_a_meld_that_ends_the_round_cannot_be_taken_back():
    table = hand_and_foot("KS", foot="", melds="KH*7 | QH*6 2C")
    table.play(lay("KS"))
    assert table.refusal(undo()) == "nothing_to_undo"


def test_undo_is_listed_only_when_it_is_possible():
    table = after_a_draw()
    assert undo() not in table.legal_moves
    table.play(lay("AC*3"))
    assert undo() in table.legal_moves


def test_undo_leaves_another_seats_resignation_in_the_log():
    table = after_a_draw(players=3)
    table.play(lay("AC*3"))
    table.play(RESIGN, seat=2)
    table.play(lay("KC*3"))
    assert table.play(undo()) == [{"type": "undone", "seqs": [3, 5]}]
    assert table.view()["seats"][2]["resigned"]
    assert table.match == fold(table.ledger.log)


@pytest.mark.parametrize("scope", ["turn", "move"])
def test_a_timeout_still_counts_when_the_move_that_announced_it_is_undone(scope):
    table = after_a_draw()
    table.play(lay("AC*3"), lay("KC*3"), undo(scope), by="timeout")
    replayed = fold(table.ledger.log)
    assert (replayed.turn_is_forfeit, replayed.seats[0].timeouts_in_a_row) == (True, 1)
    assert table.match == replayed == fold(table.ledger.history)
