"""A beginner, who lays whatever fits, spends wilds at once and seldom looks at the train."""

from collections.abc import Sequence
from random import Random

from cardledger.domain.hand_and_foot.bots import tactics
from cardledger.domain.hand_and_foot.bots.plan import Plan
from cardledger.domain.hand_and_foot.events import Entry
from cardledger.domain.hand_and_foot.moves import Move
from cardledger.domain.hand_and_foot.view import View
from cardledger.domain.opponents import opponent
from cardledger.domain.shapes import UndoMove

CHANCE_OF_SEEING_A_PICKUP = 0.25
MOST_CARDS_FOR_A_YES = 12


@opponent(version="0.2.0")
def play(view: View, _log: Sequence[Entry], rng: Random) -> Move | UndoMove:
    phase = view["table"]["phase"]
    if forced := tactics.way_out_of_a_corner(view):
        return forced
    if phase == "answer":
        return {"type": "answer", "yes": len(view["table"]["hand"] or ()) <= MOST_CARDS_FOR_A_YES}
    if phase == "draw":
        pickups = tactics.pickups(view)
        if pickups and rng.random() < CHANCE_OF_SEEING_A_PICKUP:
            return rng.choice(pickups)
        return {"type": "draw"}
    plan = tactics.opened_plan(view)
    if plan.opened:
        tactics.lay_all_naturals(plan)
        tactics.meld_pairs(plan)
        tactics.shed_wilds(plan, tactics.kept_natural(plan))
    return tactics.meld_move(view, plan) or _discard(Plan(view), rng)


def _discard(plan: Plan, rng: Random) -> Move:
    naturals = [card for cards in plan.naturals.values() for card in cards]
    return {"type": "discard", "card": rng.choice(plan.threes or naturals or plan.cards)}
