"""Version 1 of the rules stays as it was, and version 2 plays the same unless it is told not to."""

from random import Random

import pytest

from cardledger.domain.games import GAMES, rules_of
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match import hosting
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.state import LONGEST_TURN_ENTRIES
from cardledger.domain.refusal import InvalidRequest
from cardledger.testing import check_game
from cardledger.testing.sampling import random_setup
from tests.domain.seeds import seeds
from tests.support.random_games import random_moves
from tests.support.tables import ASK_TO_GO_OUT, HUMAN, RESIGN, SEED, dealt

SHORT = {"go_fish": {}, "hand_and_foot": {"minimums": [50], "packs": 4}}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", seeds(6))
def test_settings_that_use_nothing_new_give_the_same_game_in_both_versions(game, seed):
    rng = Random(seed)
    old = random_setup(rng, rules_of(game, 1), [HUMAN] * rng.randint(2, 6), **SHORT[game])
    logs = []
    for setup in (old, Setup.of(game, old.seats, options=old.options)):
        ledger = Ledger(setup, SEED)
        played = [entry["events"] for entry in random_moves(Random(seed), ledger)]
        logs.append([ledger.log[0]["events"][1:], *played])
        assert verify(ledger.record()).holds
    assert logs[0] == logs[1]


@pytest.mark.parametrize("game", GAMES)
def test_both_versions_have_the_properties_of_any_game(game):
    short = {"minimums": [50], "target_score": 0, "packs": 5} if game == "hand_and_foot" else {}
    check_game(GAMES[game], games=2, options=short)


@pytest.mark.parametrize(
    "settings", [{"up_card": False}, {"preset": "classic"}, {"players": 7}], ids=str
)
def test_it_has_none_of_the_new_settings(settings):
    with pytest.raises(InvalidRequest):
        dealt("hand_and_foot", version=1, **settings)


def test_it_has_none_of_the_new_moves():
    assert dealt("hand_and_foot", version=1).refusal(ASK_TO_GO_OUT) == "invalid_request"


def test_its_last_player_plays_on_and_nobody_wins_if_all_resign():
    table = dealt("go_fish", 3, version=1)
    for seat in range(3):
        assert table.result is None
        table.play(RESIGN, seat=seat)
    assert table.result == {"winners": [], "scores": [0, 0, 0], "reason": "resigned"}
    assert verify(table.ledger.record()).holds


@pytest.mark.parametrize(("version", "is_forfeit"), [(1, True), (2, False)])
@pytest.mark.parametrize("seat", [0, 1])
def test_tokens_count_toward_a_turns_length_only_in_version_1(version, is_forfeit, seat):
    ledger = dealt("go_fish", version=version).ledger
    for _ in range(LONGEST_TURN_ENTRIES):
        ledger.append(hosting.announce_token(ledger.match, seat, revoked=False))
    assert ledger.match.turn_is_forfeit == is_forfeit


@pytest.mark.parametrize("game", GAMES)
def test_its_recorded_options_can_be_given_to_todays_table(game):
    created, *events = dealt(game, version=1).ledger.log[0]["events"]
    table = GAMES[game].new_table(created["options"], 2)
    for event in events:
        GAMES[game].evolve(table, event)
    assert GAMES[game].view(table, 0)["hand"]
    assert GAMES[game].legal_moves(table, 0)
