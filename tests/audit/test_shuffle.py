"""Chi-squared checks of the shuffle, on fixed seeds."""

from collections import Counter
from itertools import permutations, product
from math import sqrt
from statistics import NormalDist

import pytest

from cardledger.domain.cards import PACK
from cardledger.domain.shuffle import shuffle_key, shuffled

# Only one input varies, and by as little as it can.
SOURCES = {
    "seed": lambda number: (shuffle_key(number.to_bytes(32), ["", ""]), 1),
    "entropy": lambda number: (shuffle_key(bytes(32), ["", str(number)]), 1),
    "round": lambda number: (shuffle_key(bytes(32), ["", ""]), number + 1),
}


def chi_squared(counts, cells):
    expected = counts.total() / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def is_plausible(statistic, freedom):
    """Whether it is outside both 0.1% tails, by the Wilson-Hilferty approximation."""
    spread = 2 / (9 * freedom)
    chance = NormalDist(1 - spread, sqrt(spread)).cdf((statistic / freedom) ** (1 / 3))
    return 0.001 < chance < 0.999


def places_are_even(decks):
    counts = Counter(cell for deck in decks for cell in enumerate(deck))
    # A deck has each card and each place exactly once, which scales the statistic by 52/51.
    return is_plausible(chi_squared(counts, list(product(range(52), PACK))) * 51 / 52, 51**2)


@pytest.mark.parametrize("source", SOURCES)
def test_every_card_is_as_likely_in_every_place(source):
    assert places_are_even(shuffled(PACK, *SOURCES[source](number)) for number in range(2600))


@pytest.mark.parametrize("source", SOURCES)
def test_every_order_of_five_cards_is_as_likely(source):
    cards = PACK[:5]
    counts = Counter(tuple(shuffled(cards, *SOURCES[source](number))) for number in range(6000))
    assert is_plausible(chi_squared(counts, list(permutations(cards))), 119)


def test_the_check_notices_an_ace_slipped_on_top_of_one_deck_in_ten():
    decks = [shuffled(PACK, *SOURCES["seed"](number)) for number in range(2600)]
    for deck in decks[::10]:
        deck.insert(0, deck.pop(deck.index("AS")))
    assert not places_are_even(decks)
