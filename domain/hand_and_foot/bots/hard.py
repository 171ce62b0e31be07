"""The strongest opponent, which also gives hints. It weighs each choice in points."""

from collections.abc import Sequence
from functools import partial
from random import Random

from cardledger.domain.cards import RANK_OF, Card, plural
from cardledger.domain.hand_and_foot.bots import judgement, reasons, tactics
from cardledger.domain.hand_and_foot.bots.going_out import grounds, weigh_answer
from cardledger.domain.hand_and_foot.bots.judgement import Laying
from cardledger.domain.hand_and_foot.bots.outlook import Outlook
from cardledger.domain.hand_and_foot.bots.reasons import Chosen, a_card, because
from cardledger.domain.hand_and_foot.bots.regret import regret
from cardledger.domain.hand_and_foot.bots.weights import TUNED, Weights
from cardledger.domain.hand_and_foot.cards import NATURALS, THREES, WILD, WILDS
from cardledger.domain.hand_and_foot.events import Entry
from cardledger.domain.hand_and_foot.laying import cards_in
from cardledger.domain.hand_and_foot.moves import Move
from cardledger.domain.hand_and_foot.view import View
from cardledger.domain.notation import Names, listed
from cardledger.domain.opponents import opponent


@opponent(version="0.2.0", regret=regret)
def play(view: View, log: Sequence[Entry], _rng: Random, weights: Weights = TUNED) -> Chosen:
    phase = view["table"]["phase"]
    if forced := tactics.way_out_of_a_corner(view):
        return reasons.cornered(forced)
    if phase == "draw" and not tactics.pickups(view):
        return because({"type": "draw"}, reasons.NOTHING_TO_TAKE)
    outlook = Outlook(view, log, weights)
    if phase == "answer":
        weighing = weigh_answer(outlook, judgement.built_up(outlook, outlook.plan))
        return because({"type": "answer", "yes": weighing.goes}, grounds(weighing))
    if phase == "draw":
        return _draw_or_take(outlook)
    laying = judgement.best_laying(outlook)
    if move := tactics.meld_move(view, laying.plan):
        return _lay(outlook, laying, move)
    card = min(dict.fromkeys(outlook.plan.cards), key=partial(judgement.discard_cost, outlook))
    return reasons.discarded(outlook.plan, card, partial(_why_discard, outlook, laying, card))


def _draw_or_take(outlook: Outlook) -> Chosen:
    ways = [(judgement.start_worth(outlook, it), it) for it in tactics.ways_to_start(outlook.view)]
    start, move = max(ways, key=lambda way: way[0].worth)
    if move["type"] != "take_train":
        return because(move, "what the train offers is worth less than two new cards")
    if start.aim != "cards":
        return because(
            move, reasons.TO_THE_FOOT if start.aim == "foot" else "that allows going out"
        )

    def why(_names: Names) -> str:
        haul = reasons.haul(outlook.plan, outlook.table["train"][-move["count"] :])
        return f"that brings {haul}, which beats a draw" if haul else "that beats a draw"

    return because(move, why)


def _lay(outlook: Outlook, laying: Laying, move: Move) -> Chosen:
    if laying.aim == "foot":
        return because(move, reasons.TO_THE_FOOT)
    if laying.aim == "out":
        why = grounds(laying.weighing) if laying.weighing else "there is no reason to wait"
        if move["type"] == "ask_to_go_out":
            return because(move, why)
        step = "leads to asking to go out" if outlook.plan.must_ask else "goes out in this turn"
        return because(move, f"that {step}, since {why}" if laying.weighing else f"that {step}")
    has_wilds = not WILDS.isdisjoint(cards_in(laying.plan.items))
    if has_wilds and outlook.threat > judgement.THREAT_TO_SHED_WILDS:
        otherwise = "the round may end before another turn, and wilds in hand would cost points"
    elif laying.plan.wilds and not has_wilds:
        otherwise = "these score at once, and wilds are worth more kept for a book"
    elif outlook.options["teams"]:
        otherwise = "cards on the table score, and a partner can build on them"
    else:
        otherwise = "cards on the table score, and bring the hand nearer to empty"
    return reasons.laid(outlook.view, move, otherwise)


def _why_discard(outlook: Outlook, laying: Laying, card: Card, names: Names) -> str:
    if laying.weighing and not laying.weighing.goes:
        return f"going out can wait, since {grounds(laying.weighing)}"
    if laying.aim == "wait":
        return "the opening can wait, since its cards are worth more in hand for now"
    plan, why = outlook.plan, _why_this_card(outlook, card, names)
    if laying.plan.items or not plan.opened:
        return why
    kept = [rank for rank in plan.naturals if plan.can_lay(rank, plan.held(rank), 0)]
    kept += [WILD] * any(plan.can_lay(rank, 0, 1) for rank in plan.melds if card not in WILDS)
    others = [plural(rank) for rank in kept if rank != RANK_OF[card]]
    return f"{why}, and the {listed(others)} are worth more in hand for now" if others else why


def _why_this_card(outlook: Outlook, card: Card, names: Names) -> str:
    plan = outlook.plan
    if card in THREES:
        return reasons.burden_of_a_three(plan, card)
    keeping = partial(outlook.own.of_keeping, plan)
    spare = min(plan.cards, key=keeping)
    if keeping(card) <= keeping(spare):
        return "it is the card that the hand needs least"
    # The hand could better spare another card, so something else decided.
    rival, rank = outlook.next_rival, RANK_OF[card]
    name = names[(outlook.view["you"] + 1) % len(outlook.table["players"])]
    if spare in NATURALS and rival.can_claim(RANK_OF[spare]) and not rival.can_claim(rank):
        return f"{a_card(spare)} is of less use, but {name} has what it takes to claim it"
    if judgement.is_bait(plan, card) and not judgement.is_bait(plan, spare):
        return "the pair that stays in hand can claim it back, with whatever falls on it"
    if rank in rival.melds and spare in NATURALS and RANK_OF[spare] not in rival.melds:
        return f"{name} has {plural(rank)} on the table, so is unlikely to hold a pair of them"
    if outlook.gift(spare) > outlook.gift(card):
        return f"{a_card(spare)} is of less use, but would help {name} more"
    return f"{a_card(spare)} is of less use, but {name} may hold a pair to claim it with"
