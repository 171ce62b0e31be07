"""The strongest opponent, which also gives hints. It weighs an ask's odds against what it tells."""

from collections.abc import Sequence
from math import inf
from random import Random
from typing import NamedTuple

from cardledger.domain.go_fish.bots.knowledge import Knowledge
from cardledger.domain.go_fish.events import Entry
from cardledger.domain.go_fish.moves import Move
from cardledger.domain.go_fish.view import View, legal_asks
from cardledger.domain.opponents import opponent


class Stakes(NamedTuple):
    hit: float
    miss: float
    # The further cost of a miss that is the table's first news that the asker holds the rank.
    telling: float


# By how many cards the asker is short of a book. Both tables were tuned by self-play.
# Against one player, a lone card is best kept secret until it can capture two or three.
IN_A_DUEL = {
    1: Stakes(hit=3.1, miss=1.0, telling=0.0),
    2: Stakes(hit=2.2, miss=-0.4, telling=0.0),
    3: Stakes(hit=-2.4, miss=0.0, telling=1.1),
}
IN_A_CROWD = {
    1: Stakes(hit=2.4, miss=0.8, telling=1.0),
    2: Stakes(hit=2.4, miss=0.1, telling=0.9),
    3: Stakes(hit=1.9, miss=0.0, telling=0.7),
}
# With no stock, a miss brings no card, so little matters but keeping the turn.
ON_AN_EMPTY_STOCK = {
    1: Stakes(hit=1.3, miss=0.0, telling=0.0),
    2: Stakes(hit=1.2, miss=0.0, telling=0.0),
    3: Stakes(hit=1.1, miss=0.0, telling=0.0),
}
# Without `must_hold`, the worth of a hit, by how many cards of a book are not yet placed.
FREE_HIT = {1: 3.0, 2: 2.0, 3: 1.0, 4: -1.0}


@opponent(version="0.2.0")
def play(view: View, log: Sequence[Entry], rng: Random) -> Move:
    asks = legal_asks(view)
    if len(asks) == 1:
        return asks[0]
    knowledge, stakes_by_shortfall = Knowledge(view, log), _stakes(view)
    if not view["options"]["must_hold"]:
        return max(asks, key=lambda ask: (_free_appeal(ask, knowledge, view), rng.random()))
    told = knowledge.hands[view["you"]].known

    def appeal(ask: Move) -> tuple[bool, float, float]:
        rank, target = ask["rank"], ask["target"]
        stakes = stakes_by_shortfall[view["options"]["book_size"] - knowledge.held[rank]]
        chance = knowledge.chance(target, rank)
        miss = stakes.miss if told[rank] else stakes.miss - stakes.telling
        # A card that is known to be there costs no turn, so it is always taken first.
        certain = knowledge.hands[target].known[rank] > 0
        return certain, chance * stakes.hit + (1 - chance) * miss, rng.random()

    return max(asks, key=appeal)


def _free_appeal(ask: Move, knowledge: Knowledge, view: View) -> float:
    """Where any rank may be asked for, an ask tells nothing, and only its odds count."""
    rank, target = ask["rank"], ask["target"]
    if knowledge.hands[target].known[rank]:
        return inf
    short = min(knowledge.unplaced[rank], view["options"]["book_size"])
    return knowledge.chance(target, rank) * FREE_HIT.get(short, 0)


def _stakes(view: View) -> dict[int, Stakes]:
    table = view["table"]
    if not table["stock"]:
        return ON_AN_EMPTY_STOCK
    return IN_A_DUEL if len(table["players"]) == 2 else IN_A_CROWD
