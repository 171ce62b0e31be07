"""A refusal's sentence is read by players, so it has no card's code and no option's name."""

import re
from itertools import islice
from random import Random

import pytest

from cardledger.domain.games import GAMES
from cardledger.domain.match.moves import decide
from cardledger.domain.match.view import view
from cardledger.domain.refusal import Refusal
from tests.domain.candidates import plausible_move
from tests.domain.seeds import seeds
from tests.support.random_games import random_ledger, random_moves
from tests.support.tables import SEED, hand_and_foot, meld

CODE = re.compile(r"\b(10|[2-9AJQK])[CDHS]\b|\b[AJQK]s\b|[A-Z]{2}|_")


def refusals(game, seed):
    rng = Random(seed)
    ledger = random_ledger(rng, game)
    for _ in islice(random_moves(rng, ledger), 60):
        if turn := ledger.match.turn:
            seen = view(ledger.match, turn.seat)
            for _ in range(5):
                try:
                    decide(ledger.match, SEED, turn.seat, plausible_move(rng, seen))
                except Refusal as refusal:
                    yield refusal


@pytest.mark.parametrize(("game", "kinds"), [("go_fish", 4), ("hand_and_foot", 13)])
def test_refusals_have_no_codes(game, kinds):
    found = {it.detail: it.code for seed in seeds(25) for it in refusals(game, seed)}
    assert [it for it in [*found, *GAMES[game].refusals.values()] if CODE.search(it)] == []
    assert len(set(found.values())) >= kinds


@pytest.mark.parametrize(
    ("rank", "code", "fault"),
    [
        ("WILD", "meld_too_small", "In this game, wilds can't make a meld of their own."),
        ("K", "book_takes_no_wilds", "Your natural book of kings takes no wilds."),
        ("9", "too_many_wilds", "Your 9s would have 2 wilds, and with 2 natural cards may have 1."),
    ],
)
def test_a_lone_wild_is_told_where_it_can_go(rank, code, fault):
    melds = "KH*7 | QH*3 | 9H 9S 2C | 5H*4"
    table = hand_and_foot("JOKER 4C", melds=melds, wilds_on_books="unnatural")
    refusal = table.refused(meld(rank, "JOKER"))
    advice = "A wild can join your queens or 5s, or start a meld with a natural pair."
    assert (refusal.code, refusal.detail) == (code, f"{fault} {advice}")
