"""The players' tests in which a game finishes, run again with this folder's fixtures."""

# ruff: noqa: F401

from tests.api.players.test_my_games import (
    ada,
    test_a_rematch_that_waits_for_the_player_says_where_to_ask,
    test_deleted_games_and_an_erased_players_are_gone,
    test_the_latest_change_comes_first_and_the_list_can_be_filtered,
)
from tests.api.players.test_seats import test_a_rematch_is_watched_until_its_seat_is_taken
from tests.api.players.test_tokens import (
    test_ended_tokens_are_refused_even_by_a_process_that_has_not_heard,
)
