"""What each way to start, lay or discard is worth to the hard opponent, and why."""

from math import fsum
from typing import Literal, NamedTuple

from cardledger.domain.cards import RANK_OF, Card
from cardledger.domain.hand_and_foot.bots import tactics
from cardledger.domain.hand_and_foot.bots.going_out import Weighing, goes_out, weigh_going_out
from cardledger.domain.hand_and_foot.bots.outlook import Outlook
from cardledger.domain.hand_and_foot.bots.plan import Plan
from cardledger.domain.hand_and_foot.cards import NATURALS, WILD
from cardledger.domain.hand_and_foot.moves import Move, TakeTrain
from cardledger.domain.hand_and_foot.train import PAIR

# Above this chance that the round ends, a wild is safer on the table than in the hand.
THREAT_TO_SHED_WILDS = 0.5


class Start(NamedTuple):
    worth: float
    aim: Literal["cards", "foot", "out"] = "cards"


class Laying(NamedTuple):
    plan: Plan
    aim: Literal["build", "foot", "out", "wait"]
    # Where it could go out, and had the choice.
    weighing: Weighing | None = None


def start_worth(outlook: Outlook, move: Move) -> Start:
    if move["type"] == "take_train":
        return _pickup_worth(outlook, move)
    plan, weights = outlook.plan, outlook.weights
    held = outlook.own.worth(built_up(outlook, plan) if plan.opened else plan)
    return Start(held + (weights.draw_in_foot if plan.in_foot else weights.draw))


def best_laying(outlook: Outlook, laid: Plan | None = None) -> Laying:
    """What to lay on this turn, which may be nothing. It builds on `laid`, if that is given."""
    plan, worth = laid or tactics.opened_plan(outlook.view), outlook.own.worth
    if not plan.opened:
        return Laying(plan, "build")
    steady, emptied = built_up(outlook, plan), _emptied(outlook, plan)
    if emptied and plan.in_foot:
        if plan.size <= 1 or plan.permission == "given":
            return Laying(emptied, "out")
        weighing = weigh_going_out(outlook, emptied, steady)
        if weighing.goes:
            return Laying(emptied, "out", weighing)
        # Staying in takes a card to discard and one to keep.
        return Laying(steady if steady.size > 1 else plan, "build", weighing)
    if emptied and foot_worth(outlook, emptied) > worth(steady):
        return Laying(emptied, "foot")
    # An opening can wait if it would waste wilds, or use up pairs that could claim the train.
    if laid or outlook.plan.opened or worth(steady) >= worth(outlook.plan):
        return Laying(steady, "build")
    return Laying(outlook.plan, "wait")


def built_up(outlook: Outlook, plan: Plan) -> Plan:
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


def foot_worth(outlook: Outlook, emptied: Plan) -> float:
    weights = outlook.weights
    if not emptied.size:
        return outlook.own.worth(emptied) + weights.foot + weights.foot_at_once
    return outlook.own.worth(emptied.without(emptied.cards[0])) + weights.foot


def discard_cost(outlook: Outlook, card: Card) -> float:
    plan, rival, weights = outlook.plan, outlook.next_rival, outlook.weights
    gift, rank = outlook.gift(card), RANK_OF[card]
    cost = outlook.own.of_keeping(plan, card) + weights.feeding * gift
    if card in NATURALS and plan.options["pickup_needs"] != "never":
        cost += weights.feeding_a_known_pair * gift * rival.can_claim(rank)
        cost += weights.feeding_an_unmelded_rank * (rank not in rival.melds)
        cost -= weights.bait * is_bait(plan, card)
    return cost


def is_bait(plan: Plan, card: Card) -> bool:
    """Whether its player keeps a pair with which to claim it back."""
    return plan.held(RANK_OF[card]) > PAIR and plan.options["pickup_needs"] != "never"


def _pickup_worth(outlook: Outlook, pickup: TakeTrain) -> Start:
    weights, cards = outlook.weights, outlook.table["train"][-pickup["count"] :]
    plan = outlook.plan.copy()
    plan.take(cards)
    plan.follow(pickup.get("melds", ()))
    steady, emptied = built_up(outlook, plan), _emptied(outlook, plan)
    best = Start(outlook.own.worth(steady))
    if emptied and not plan.in_foot:
        best = max(best, Start(foot_worth(outlook, emptied), "foot"))
    elif emptied and goes_out(outlook, emptied, steady):
        best = Start(best.worth + weights.pickup_that_goes_out, "out")
    taken = fsum(weights.card_taken + weights.denial * outlook.gift(card) for card in cards)
    return Start(best.worth + taken, best.aim)


def _emptied(outlook: Outlook, plan: Plan) -> Plan | None:
    def worth(way: Plan) -> float:
        return way.points_laid + way.book_bonus if way.in_foot else foot_worth(outlook, way)

    return max(tactics.ways_to_empty(plan), key=worth, default=None)
