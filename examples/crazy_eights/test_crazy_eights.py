from crazy_eights import CRAZY_EIGHTS

from cardledger.testing import check_game


def test_it_has_the_properties_of_any_game():
    check_game(CRAZY_EIGHTS)
