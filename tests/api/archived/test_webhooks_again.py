"""The tests in which a game finishes, run again with this folder's fixtures."""

# ruff: noqa: F401

from tests.api.test_webhooks import (
    delivered,
    deployment,
    receiver,
    test_a_retry_does_not_name_a_player_who_has_been_erased,
    test_deleting_a_game_ends_its_retries,
    test_the_start_each_persons_turn_and_the_end_are_announced,
)
