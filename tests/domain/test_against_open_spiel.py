"""Traditional Go Fish, move by move beside DeepMind's OpenSpiel."""

import sys
from collections import Counter
from random import Random

import pytest

from cardledger.domain.cards import RANK_OF, RANKS
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.view import legal_moves
from tests.domain.seeds import seeds
from tests.support.tables import HUMAN, kinds

if sys.platform == "linux":
    import pyspiel
else:
    pyspiel = pytest.importorskip("pyspiel")


def action(move):
    return move["target"] * len(RANKS) + RANKS.index(move["rank"])


def deal(state, cards):
    for card in cards:
        assert state.is_chance_node()
        state.apply_action(RANKS.index(RANK_OF[card]))


def assert_same_position(state, table):
    hands = [Counter(RANK_OF[card] for card in hand) for hand in table.hands]
    assert state.player_cards() == [[hand[rank] for rank in RANKS] for hand in hands]
    assert state.player_books() == table.scores()
    assert state.pool_size() == len(table.stock)


def compare(ledger, rng):
    players = len(ledger.match.seats)
    state = pyspiel.load_game("go_fish", {"players": players}).new_initial_state()
    deal(state, (card for hand in ledger.match.table.hands for card in hand))
    while turn := ledger.match.turn:
        moves = legal_moves(ledger.match, turn.seat)
        assert state.current_player() == turn.seat
        assert state.legal_actions() == sorted(map(action, moves))
        move = rng.choice(moves)
        state.apply_action(action(move))
        events = ledger.play(turn.seat, move)["events"]
        deal(state, (event["cards"][0] for event in events if event["type"] == "cards_drawn"))
        assert_same_position(state, ledger.match.table)
    assert state.is_terminal()
    best = max(state.returns())
    winners = [seat for seat, gain in enumerate(state.returns()) if gain == best]
    assert ledger.match.result["winners"] == winners


@pytest.mark.parametrize("players", range(2, 7))
def test_every_position_and_legal_move_is_the_same(players):
    setup = Setup.of("go_fish", [HUMAN] * players, preset="traditional")
    compared = 0
    for seed in seeds(40):
        rng = Random(seed)
        ledger = Ledger(setup, rng.randbytes(32))
        # OpenSpiel tops up a hand that makes a book during the deal.
        if "book_laid" not in kinds(ledger.log[0]["events"]):
            compare(ledger, rng)
            compared += 1
    assert compared >= 30
