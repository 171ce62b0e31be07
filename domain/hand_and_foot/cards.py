"""What each card is in Hand and Foot: wild, natural or a three."""

from collections.abc import Iterable

from cardledger.domain.cards import CARDS, JOKER, RANK_OF, Card
from cardledger.domain.hand_and_foot.options import NATURAL_RANKS as NATURAL_RANKS
from cardledger.domain.hand_and_foot.options import PACK_WITH_JOKERS, Options

WILD = "WILD"

WILDS = frozenset(card for card in CARDS if RANK_OF[card] in ("2", JOKER))
NATURALS = frozenset(card for card in CARDS if RANK_OF[card] in NATURAL_RANKS)
RED_THREES = frozenset(("3D", "3H"))
THREES = RED_THREES | {"3C", "3S"}

# Each card's key in the `card_points` option.
POINTS_KEY = {**RANK_OF, "3C": "BLACK_3", "3S": "BLACK_3", "3D": "RED_3", "3H": "RED_3"}


def deck(options: Options) -> tuple[Card, ...]:
    return PACK_WITH_JOKERS * options["packs"]


def points(cards: Iterable[Card], options: Options) -> int:
    values = options["card_points"]
    return sum(values[POINTS_KEY[card]] for card in cards)


def by_rank(cards: Iterable[Card]) -> dict[str, list[Card]]:
    """The cards that can be melded, grouped by rank, with all wilds under `WILD`."""
    groups: dict[str, list[Card]] = {}
    for card in cards:
        if card not in THREES:
            groups.setdefault(WILD if card in WILDS else RANK_OF[card], []).append(card)
    return groups
