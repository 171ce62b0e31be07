"""The strongest opponent, which also gives hints. It weighs each choice in points."""

from collections.abc import Sequence
from math import fsum
from random import Random

from cardledger.domain.cards import RANK_OF, Card
from cardledger.domain.hand_and_foot.bots import tactics
from cardledger.domain.hand_and_foot.bots.going_out import agrees, goes_out
from cardledger.domain.hand_and_foot.bots.outlook import Outlook
from cardledger.domain.hand_and_foot.bots.plan import Plan
from cardledger.domain.hand_and_foot.bots.weights import TUNED, Weights
from cardledger.domain.hand_and_foot.cards import NATURALS, WILD
from cardledger.domain.hand_and_foot.events import Entry
from cardledger.domain.hand_and_foot.moves import Move, TakeTrain
from cardledger.domain.hand_and_foot.train import PAIR
from cardledger.domain.hand_and_foot.view import View
from cardledger.domain.opponents import opponent
from cardledger.domain.shapes import UndoMove

# Above this chance that the round ends, a wild is safer on the table than in the hand.
THREAT_TO_SHED_WILDS = 0.5


@opponent(version="0.2.0")
def play(
    view: View, log: Sequence[Entry], _rng: Random, weights: Weights = TUNED
) -> Move | UndoMove:
    phase = view["table"]["phase"]
    if forced := tactics.way_out_of_a_corner(view):
        return forced
    if phase == "draw" and not tactics.pickups(view):
        return {"type": "draw"}
    outlook = Outlook(view, log, weights)
    if phase == "answer":
        return {"type": "answer", "yes": agrees(outlook, _built_up(outlook, outlook.plan))}
    if phase == "draw":
        return _draw_or_take(outlook)
    if outlook.options["train_pickup"] == "any_card" and outlook.options["pickup_needs"] != "never":
        outlook.own.watch(outlook.plan, outlook.table["train"])
    return tactics.meld_move(view, _laying(outlook)) or _discard(outlook)


def _draw_or_take(outlook: Outlook) -> Move:
    plan, weights = outlook.plan, outlook.weights

    def worth(move: Move) -> float:
        if move["type"] == "take_train":
            return _pickup_worth(outlook, move)
        held = outlook.own.worth(_built_up(outlook, plan) if plan.opened else plan)
        return held + (weights.draw_in_foot if plan.in_foot else weights.draw)

    return max(tactics.ways_to_start(outlook.view), key=worth)


def _pickup_worth(outlook: Outlook, pickup: TakeTrain) -> float:
    weights, cards = outlook.weights, outlook.table["train"][-pickup["count"] :]
    plan = outlook.plan.copy()
    plan.take(cards)
    plan.follow(pickup.get("melds", ()))
    steady, emptied = _built_up(outlook, plan), _emptied(outlook, plan)
    worth = outlook.own.worth(steady)
    if emptied and not plan.in_foot:
        worth = max(worth, _foot_worth(outlook, emptied))
    elif emptied and goes_out(outlook, emptied, steady):
        worth += weights.pickup_that_goes_out
    return worth + fsum(weights.card_taken + weights.denial * outlook.gift(card) for card in cards)


def _laying(outlook: Outlook) -> Plan:
    """What to lay on this turn, which may be nothing."""
    plan, worth = tactics.opened_plan(outlook.view), outlook.own.worth
    if not plan.opened:
        return plan
    steady, emptied = _built_up(outlook, plan), _emptied(outlook, plan)
    if emptied and plan.in_foot:
        if plan.size == 1 or plan.permission == "given" or goes_out(outlook, emptied, steady):
            return emptied
        # Staying in takes a card to discard and one to keep.
        return steady if steady.size > 1 else plan
    if emptied and _foot_worth(outlook, emptied) > worth(steady):
        return emptied
    # An opening can wait if it would waste wilds, or use up pairs that could claim the train.
    return steady if outlook.plan.opened or worth(steady) >= worth(outlook.plan) else outlook.plan


def _built_up(outlook: Outlook, plan: Plan) -> Plan:
    """The plan with every lay that gains something. The best lays have first call on the wilds."""
    plan = plan.copy()
    tactics.build_wild_books(plan)
    while True:
        lays = [(outlook.own.best_lay(plan, rank), rank) for rank in plan.ranks if rank != WILD]
        laid = [plan.lay(rank, *cards) for (_, *cards), rank in sorted(lays, reverse=True)]
        # Closing a book makes room for another of its rank.
        if not (any(laid) and plan.options["closed_books"]):
            break
    if outlook.threat > THREAT_TO_SHED_WILDS:
        tactics.shed_wilds(plan)
    return plan


def _emptied(outlook: Outlook, plan: Plan) -> Plan | None:
    def worth(way: Plan) -> float:
        return way.points_laid + way.book_bonus if way.in_foot else _foot_worth(outlook, way)

    return max(tactics.ways_to_empty(plan), key=worth, default=None)


def _foot_worth(outlook: Outlook, emptied: Plan) -> float:
    weights = outlook.weights
    if not emptied.size:
        return outlook.own.worth(emptied) + weights.foot + weights.foot_at_once
    return outlook.own.worth(emptied.without(emptied.cards[0])) + weights.foot


def _discard(outlook: Outlook) -> Move:
    plan, rival, weights = outlook.plan, outlook.next_rival, outlook.weights

    def cost(card: Card) -> float:
        gift, rank = outlook.gift(card), RANK_OF[card]
        cost = outlook.own.of_keeping(plan, card) + weights.feeding * gift
        if card in NATURALS and plan.options["pickup_needs"] != "never":
            cost += weights.feeding_a_known_pair * gift * rival.can_claim(rank)
            cost += weights.feeding_an_unmelded_rank * (rank not in rival.melds)
            cost -= weights.bait * (plan.held(rank) > PAIR)
        return cost

    return {"type": "discard", "card": min(dict.fromkeys(plan.cards), key=cost)}
