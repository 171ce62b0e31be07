"""Luck in Hand and Foot: the wilds, threes and pairs that are dealt and drawn."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import comb, perm

from cardledger.domain.cards import CARDS, RANK_OF, Card
from cardledger.domain.events import MatchEvent
from cardledger.domain.hand_and_foot.cards import WILD, WILDS
from cardledger.domain.hand_and_foot.events import Event
from cardledger.domain.hand_and_foot.options import NATURAL_RANKS
from cardledger.domain.luck import Chance, Luck, Odds, odds_of_drawing

_KIND_OF = {card: WILD if card in WILDS else RANK_OF[card] for card in CARDS}


class _Unseen:
    """The part of a round's deck that nobody has taken or turned up.

    A card that is turned up and buried comes after all of these, and drawing it is no matter of
    chance.
    """

    def __init__(self, deck: Sequence[Card]) -> None:
        self._kinds = [_KIND_OF[card] for card in deck]
        self._counts = Counter(self._kinds)
        self._pairs = sum(comb(self._counts[rank], 2) for rank in NATURAL_RANKS)
        self._triples = sum(comb(self._counts[rank], 3) for rank in NATURAL_RANKS)

    def take(self, count: int) -> list[str]:
        taken = self._kinds[:count]
        del self._kinds[:count]
        for kind in taken:
            self._counts[kind] = others = self._counts[kind] - 1
            if kind in NATURAL_RANKS:
                self._pairs -= others
                self._triples -= comb(others, 2)
        return taken

    def chances(self, seat: int, count: int, how: str) -> list[Chance]:
        """Take the next cards, and measure them."""
        left = len(self._kinds)
        if not (count := min(count, left)):
            return []
        wilds = odds_of_drawing(self._counts[WILD], count, left)
        threes = odds_of_drawing(self._counts["3"], count, left)
        pairs = _odds_of_pairs(self._pairs, self._triples, count, left)
        taken = self.take(count)
        paired = sum(comb(taken.count(it), 2) for it in set(taken) if it in NATURAL_RANKS)
        return [
            Chance(seat, f"wilds_{how}", taken.count(WILD), wilds),
            Chance(seat, f"threes_{how}", taken.count("3"), threes),
            Chance(seat, f"pairs_{how}", paired, pairs),
        ]


def _odds_of_pairs(pairs: int, triples: int, taken: int, left: int) -> Odds:
    """From the pairs and triples among the cards left. Three kings make three pairs."""
    two, three, four = _all_taken(taken, left)
    # The count's square is the number of ways to pick one taken pair and then another. The two
    # are the same, or share a card, or share none.
    sharing = 6 * triples
    apart = pairs * pairs - pairs - sharing
    expected = pairs * two
    return Odds(expected, expected + sharing * three + apart * four - expected**2)


@lru_cache(maxsize=1024)
def _all_taken(taken: int, left: int) -> list[float]:
    """The chances that two, three and four given cards are all among those taken."""
    return [perm(taken, cards) / perm(left, cards) if cards <= taken else 0 for cards in (2, 3, 4)]


def _chances(events: Iterable[Event | MatchEvent]) -> Iterator[Chance]:
    unseen = _Unseen([])
    for event in events:
        match event["type"]:
            case "dealt":
                unseen = _Unseen(event["deck"])
            case "hand_dealt":
                yield from unseen.chances(event["seat"], event["count"], "dealt")
                yield from unseen.chances(event["seat"], event["foot"], "dealt")
            case "cards_drawn" | "replacements_drawn":
                yield from unseen.chances(event["seat"], event["count"], "drawn")
            case "card_turned_up":
                unseen.take(1)


LUCK = Luck(
    measures={
        f"{what}_{how}": f"{what} {how}"
        for how in ("dealt", "drawn")
        for what in ("wilds", "threes", "pairs")
    },
    chances=_chances,
)
