"""A beginner, who lays whatever fits, spends wilds at once and seldom looks at the train."""

from collections.abc import Sequence
from random import Random

from cardledger.domain.hand_and_foot.bots import reasons, tactics
from cardledger.domain.hand_and_foot.bots.plan import Plan
from cardledger.domain.hand_and_foot.bots.reasons import Chosen, because
from cardledger.domain.hand_and_foot.events import Entry
from cardledger.domain.hand_and_foot.view import View
from cardledger.domain.opponents import opponent

CHANCE_OF_SEEING_A_PICKUP = 0.25
MOST_CARDS_FOR_A_YES = 12


@opponent(version="0.2.0")
def play(view: View, _log: Sequence[Entry], rng: Random) -> Chosen:
    phase = view["table"]["phase"]
    if forced := tactics.way_out_of_a_corner(view):
        return reasons.cornered(forced)
    if phase == "answer":
        yes = len(view["table"]["hand"] or ()) <= MOST_CARDS_FOR_A_YES
        held = f"{'no more than' if yes else 'over'} {MOST_CARDS_FOR_A_YES} cards"
        return because({"type": "answer", "yes": yes}, f"the hand has {held}")
    if phase == "draw":
        pickups = tactics.pickups(view)
        if pickups and rng.random() < CHANCE_OF_SEEING_A_PICKUP:
            return because(rng.choice(pickups), "that pickup happened to catch the eye")
        why = "the train went unnoticed" if pickups else reasons.NOTHING_TO_TAKE
        return because({"type": "draw"}, why)
    plan = tactics.opened_plan(view)
    if plan.opened:
        tactics.lay_all_naturals(plan)
        tactics.meld_pairs(plan)
        tactics.shed_wilds(plan, tactics.kept_natural(plan))
    if move := tactics.meld_move(view, plan):
        return reasons.laid(view, move, "whatever can be played is played at once")
    return _discard(Plan(view), rng)


def _discard(plan: Plan, rng: Random) -> Chosen:
    naturals = [card for cards in plan.naturals.values() for card in cards]
    card = rng.choice(plan.threes or naturals or plan.cards)
    why = reasons.burden_of_a_three(plan, card) if plan.threes else "it is picked at random"
    return reasons.discarded(plan, card, why)
