"""How long it takes to list the legal moves of a 60-card hand: `python -m benchmarks.opening`."""

import sys
from collections.abc import Iterator
from itertools import product
from random import Random
from statistics import median
from time import thread_time
from typing import NamedTuple, cast

from cardledger.domain.cards import Card
from cardledger.domain.hand_and_foot import HAND_AND_FOOT, opening
from cardledger.domain.hand_and_foot.cards import (
    NATURAL_RANKS,
    NATURALS,
    POINTS_KEY,
    THREES,
    WILDS,
    deck,
)
from cardledger.domain.hand_and_foot.melds import Meld
from cardledger.domain.hand_and_foot.options import Options
from cardledger.domain.hand_and_foot.table import Phase, Table
from cardledger.domain.match.setup import Setup

HAND_SIZE = 60
TRAIN_LENGTH = 100
HANDS_PER_RULE_SET = 5
RUNS = 3
TARGET_MS = 5


class Case(NamedTuple):
    name: str
    # How many of the 60 cards are wild, and how many natural ranks the rest are drawn from.
    wilds: int
    ranks: int = len(NATURAL_RANKS)
    # Every card's worth. At 5 an opening of 300 needs the whole hand, and at 1 there is none.
    points: int | None = None


CASES = (
    Case("ordinary hand", wilds=7),
    Case("24 wilds", wilds=24),
    Case("48 wilds", wilds=48),
    Case("two long ranks", wilds=20, ranks=2),
    Case("24 wilds, all needed", wilds=24, points=5),
    Case("24 wilds, no opening", wilds=24, points=1),
    Case("30 wilds, six ranks, no opening", wilds=30, ranks=6, points=1),
    Case("38 wilds, no opening", wilds=38, points=1),
    Case("two long ranks, no opening", wilds=20, ranks=2, points=1),
)
# The phase, whether the side has opened, and how the train is taken.
SITUATIONS: dict[str, tuple[Phase, bool, str]] = {
    "opened": ("play", True, "any_card"),
    "opening": ("play", False, "any_card"),
    "any_card": ("draw", False, "any_card"),
    "top_card": ("draw", False, "top_card"),
    "wild_opening": ("draw", False, "top_wild"),
    "wild_claim": ("draw", True, "top_wild"),
}


def rule_sets(case: Case, pickup: str) -> Iterator[Options]:
    points = dict.fromkeys(POINTS_KEY.values(), case.points) if case.points else {}
    for limit, closed, wild_books in product(("minority", "half", "equal"), (False, True), (0, 1)):
        options = {
            "packs": 8,
            "minimums": [300],
            "card_points": points,
            "train_pickup": "top_card" if pickup == "top_wild" else pickup,
            "claim_wilds": pickup == "top_wild",
            "wild_limit": limit,
            "closed_books": closed,
            "wild_books": wild_books,
        }
        setup = Setup.of("hand_and_foot", [{"kind": "human"}] * 2, options=options)
        yield cast(Options, setup.options)


def hand_for(case: Case, options: Options, rng: Random) -> list[Card]:
    ranks = rng.sample(NATURAL_RANKS, case.ranks)
    wilds = [card for card in deck(options) if card in WILDS]
    naturals = [card for card in deck(options) if POINTS_KEY[card] in ranks]
    return rng.sample(wilds, case.wilds) + rng.sample(naturals, HAND_SIZE - case.wilds)


def tables(case: Case, phase: Phase, opened: bool, pickup: str) -> Iterator[Table]:
    rng = Random(case.name)
    for options, _ in product(rule_sets(case, pickup), range(HANDS_PER_RULE_SET)):
        table = Table.empty(options, players=2)
        table.round, table.phase = 1, phase
        table.hands[0] = hand_for(case, options, rng)
        table.train = rng.choices(sorted(NATURALS | THREES), k=TRAIN_LENGTH - 1)
        # A hand begins with its wilds.
        table.train.append(table.hands[0][0 if pickup == "top_wild" else -1])
        if opened:
            table.melds[0] = tuple(Meld(rank, (f"{rank}C",) * 5) for rank in NATURAL_RANKS)
        yield table


def cold_milliseconds(table: Table) -> float:
    """The processor time of one listing, with nothing cached from the one before."""
    opening.layouts_of.cache_clear()
    start = thread_time()
    HAND_AND_FOOT.legal_moves(table, 0)
    return (thread_time() - start) * 1000


def main() -> int:
    print(f"Milliseconds, median / slowest position. Each is the median of {RUNS} cold runs.")
    print(f"{'':32}" + "".join(f"{name:>15}" for name in SITUATIONS))
    slowest = 0.0
    for case in CASES:
        cells = []
        for situation in SITUATIONS.values():
            times = [
                median(cold_milliseconds(table) for _ in range(RUNS))
                for table in tables(case, *situation)
            ]
            slowest = max(slowest, *times)
            cells.append(f"{median(times):.2f} / {max(times):.2f}")
        print(f"{case.name:32}" + "".join(f"{cell:>15}" for cell in cells))
    print(f"The slowest took {slowest:.2f} ms, and the target is {TARGET_MS} ms.")
    return int(slowest >= TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
