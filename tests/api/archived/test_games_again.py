"""The tests in which a game finishes, run again with this folder's fixtures."""

# ruff: noqa: F401

from tests.api.test_access import (
    test_a_token_issued_after_the_end_leaves_the_record_alone,
    test_player_ids_and_metadata_are_shown_to_the_operator_alone,
)
from tests.api.test_endings import (
    test_a_damaged_game_is_named_and_keeps_no_other_from_being_erased,
    test_a_game_is_abandoned_90_days_after_its_last_move,
    test_a_game_is_abandoned_after_7_days_of_waiting,
    test_an_aborted_game_has_no_winner_and_no_more_work,
    test_an_erased_player_leaves_no_trace_and_the_records_still_verify,
    test_both_lifetimes_are_settings,
    test_finished_games_are_kept_by_default,
    test_retention_deletes_games_by_when_they_finished,
    test_the_third_timeout_in_a_row_resigns_the_seat,
    test_with_more_seats_a_bot_takes_over_and_the_token_only_watches,
    test_with_two_seats_resigning_out_of_turn_gives_the_other_the_game,
    wait,
)
from tests.api.test_idempotency import (
    test_a_repeat_a_day_later_on_another_process_gets_the_first_reply,
    test_a_repeated_move_gets_its_first_entry_and_the_current_view,
    test_concurrent_repeats_act_once,
    test_the_same_key_on_another_route_of_the_game_is_refused,
    test_the_same_key_with_another_body_is_refused,
)
from tests.api.test_listings import (
    test_a_cursor_neither_skips_nor_repeats_while_games_change,
    test_an_item_keeps_up_with_its_game,
    test_games_are_listed_newest_first_by_player_and_status,
)
from tests.api.test_lobby import (
    test_a_join_is_refused_with_its_reason,
    test_a_rematch_has_the_same_table_and_waits_until_every_person_has_asked,
    test_an_invite_shows_the_commitment_before_anyone_joins,
    test_one_who_is_tired_of_waiting_for_a_rematch_can_start_it_with_bots,
    test_someone_who_resigned_is_a_person_again_in_the_rematch,
)
from tests.api.test_moves import (
    test_a_hint_is_only_for_the_seat_on_turn_in_a_game_that_allows_it,
    test_a_request_is_judged_in_the_documented_order,
    test_listed_moves_play_a_game_whose_record_verifies,
)
from tests.api.test_rematch_tokens import (
    old,
    test_a_game_that_never_began_has_no_rematch,
    test_a_revocation_reaches_the_rematch_of_a_rematch,
    test_a_token_issued_before_its_seat_has_asked_works_in_the_rematch,
    test_an_old_token_does_not_get_round_a_revocation_in_the_rematch,
    test_asking_again_with_new_keys_stores_nothing_more,
    test_revoking_a_token_ends_the_rematch_tokens_that_it_led_to,
    test_the_rematch_is_told_of_a_token_issued_in_the_old_game,
)
from tests.api.test_reviews import test_a_hint_and_a_review_give_the_reason_with_names
from tests.api.test_views import (
    test_an_etag_changes_with_anything_that_the_view_shows,
    test_no_two_views_share_an_etag,
    test_once_finished_any_seats_view_is_open_to_every_reader,
    test_the_record_has_every_entry_with_nothing_left_out,
)


def test_a_finished_game_is_out_of_redis_before_the_next_request(api, redis):
    game = api.go_fish()
    game.abort()
    assert redis.keys(f"*{game.id}*") == []
