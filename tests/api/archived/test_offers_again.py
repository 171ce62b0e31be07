"""Offers of a rematch, run again with this folder's fixtures."""

# ruff: noqa: F401

from tests.api.lobby.test_leaving import (
    game,
    test_past_views_and_the_record_do_not_take_a_leaver_for_the_next,
)
from tests.api.lobby.test_offers import (
    test_a_repeat_does_not_make_or_accept_a_later_offer,
    test_a_seed_that_a_record_has_shown_is_never_dealt_again,
    test_revoking_and_deleting_still_reach_an_offer_that_was_replaced,
    test_the_commitment_is_shown_before_any_entropy_is_taken,
    three,
)
from tests.api.lobby.test_settings import (
    test_links_give_a_spectator_no_invite_code_and_lead_to_the_rematch,
)
