"""The strongest opponent, which also gives hints. It weighs an ask's odds against what it tells."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from cardledger.domain.go_fish.bots.knowledge import Knowledge
from cardledger.domain.go_fish.bots.reasons import because, evidence, odds
from cardledger.domain.go_fish.events import Entry
from cardledger.domain.go_fish.moves import Move
from cardledger.domain.go_fish.view import View, legal_asks
from cardledger.domain.notation import Names, in_words
from cardledger.domain.opponents import Choice, opponent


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
# What it costs to leave a card that is known to be there, beyond 1 for each such card.
KNOWN_CARD = 3.0


class _Judge:
    def __init__(self, view: View, log: Sequence[Entry]) -> None:
        self.view, self.log, self.knowledge = view, log, Knowledge(view, log)
        self._stakes = _stakes(view)
        self._told = self.knowledge.hands[view["you"]].known

    def known(self, ask: Move) -> int:
        return self.knowledge.hands[ask["target"]].known[ask["rank"]]

    def chance(self, ask: Move) -> float:
        return self.knowledge.chance(ask["target"], ask["rank"])

    def appeal(self, ask: Move) -> tuple[bool, float]:
        # A card that is known to be there costs no turn, so it is always taken first.
        certain = self.known(ask) > 0
        if not self.view["options"]["must_hold"]:
            return certain, 0 if certain else _free_appeal(ask, self.knowledge, self.view)
        stakes, chance = self._stakes[self._shortfall(ask)], self.chance(ask)
        miss = stakes.miss if self._told[ask["rank"]] else stakes.miss - stakes.telling
        return certain, chance * stakes.hit + (1 - chance) * miss

    def why(self, ask: Move, names: Names) -> str:
        if self.known(ask):
            return evidence(self.view, self.log, ask, names)
        target, chance, short = names[ask["target"]], self.chance(ask), self._shortfall(ask)
        is_free = not self.view["options"]["must_hold"]
        is_told = is_free or self._told[ask["rank"]] > 0
        if not chance:
            if not self.view["table"]["stock"]:
                return "no ask can succeed"
            quietly = " and gives nothing away" * is_told
            return f"{target} has none, but the miss draws a card{quietly}"
        if is_free:
            return f"the chance that {target} has one is {odds(chance)}, and asking tells nothing"
        if self._stakes[short].hit < 0:
            if is_told:
                return f"{target} knows of that card already, so fishing with it tells nothing new"
            return "no ask is promising, and this one is the cheapest way to draw a card"
        if short == 1:
            return f"one more makes a book, and the chance that {target} has it is {odds(chance)}"
        held = in_words(self.knowledge.held[ask["rank"]])
        return f"the hand has {held}, and the chance that {target} has more is {odds(chance)}"

    def _shortfall(self, ask: Move) -> int:
        return self.view["options"]["book_size"] - self.knowledge.held[ask["rank"]]


def regret(view: View, log: Sequence[Entry], played: Move) -> float:
    """In hundredths of the stakes' unit, which is roughly a card."""
    judge, asks = _Judge(view, log), legal_asks(view)
    # With one seat to ask, a move need not name it.
    played = next(
        ask
        for ask in asks
        if ask["rank"] == played["rank"] and played.get("target") in (None, ask["target"])
    )
    if judge.known(played):
        # It keeps the turn, so whatever else is known can be taken next.
        return 0
    best = max(asks, key=judge.appeal)
    if judge.known(best):
        return 100 * (1 - judge.chance(played)) * (KNOWN_CARD + judge.known(best))
    return 100 * (judge.appeal(best)[1] - judge.appeal(played)[1])


@opponent(version="0.2.0", regret=regret)
def play(view: View, log: Sequence[Entry], rng: Random) -> Choice[Move]:
    asks = legal_asks(view)
    if len(asks) == 1:
        return because(view, asks[0], "there is nothing else to ask for")
    judge = _Judge(view, log)
    ask = max(asks, key=lambda ask: (judge.appeal(ask), rng.random()))
    return because(view, ask, partial(judge.why, ask))


def _free_appeal(ask: Move, knowledge: Knowledge, view: View) -> float:
    """Where any rank may be asked for, an ask tells nothing, and only its odds count."""
    rank, target = ask["rank"], ask["target"]
    short = min(knowledge.unplaced[rank], view["options"]["book_size"])
    return knowledge.chance(target, rank) * FREE_HIT.get(short, 0)


def _stakes(view: View) -> dict[int, Stakes]:
    table = view["table"]
    if not table["stock"]:
        return ON_AN_EMPTY_STOCK
    return IN_A_DUEL if len(table["players"]) == 2 else IN_A_CROWD
