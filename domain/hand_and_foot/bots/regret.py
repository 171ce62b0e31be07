"""How many points the hard opponent thinks that another move gives away."""

from collections.abc import Sequence

from cardledger.domain.hand_and_foot.bots import tactics
from cardledger.domain.hand_and_foot.bots.going_out import weigh_answer
from cardledger.domain.hand_and_foot.bots.judgement import (
    best_laying,
    built_up,
    discard_cost,
    foot_worth,
    start_worth,
)
from cardledger.domain.hand_and_foot.bots.outlook import Outlook
from cardledger.domain.hand_and_foot.bots.plan import Plan
from cardledger.domain.hand_and_foot.bots.weights import TUNED
from cardledger.domain.hand_and_foot.events import Entry
from cardledger.domain.hand_and_foot.moves import Move
from cardledger.domain.hand_and_foot.view import View


def regret(view: View, log: Sequence[Entry], played: Move) -> float:
    if tactics.way_out_of_a_corner(view):
        return 0
    outlook = Outlook(view, log, TUNED)
    match played["type"]:
        case "draw" | "take_train":
            return _of_starting(outlook, played)
        case "answer":
            weighing = weigh_answer(outlook, built_up(outlook, outlook.plan))
            return abs(weighing.margin) * (played["yes"] != weighing.goes)
        case "ask_to_go_out":
            # The answer binds nobody to go out.
            return 0
        case "meld":
            # A person may lay in several moves what the bot lays in one.
            laid = outlook.plan.copy()
            laid.follow(played["melds"])
            return _of_laying(outlook, best_laying(outlook, laid).plan)
        case "discard":
            least = min(discard_cost(outlook, card) for card in outlook.plan.cards)
            return _of_laying(outlook, outlook.plan) + discard_cost(outlook, played["card"]) - least


def _of_starting(outlook: Outlook, played: Move) -> float:
    if played["type"] == "take_train" and not played.get("count"):
        train, most = outlook.table["train"], outlook.options["train_limit"]
        played = {**played, "count": min(len(train), most or len(train))}
    best = max(start_worth(outlook, move).worth for move in tactics.ways_to_start(outlook.view))
    return best - start_worth(outlook, played).worth


def _of_laying(outlook: Outlook, reached: Plan) -> float:
    """For a turn that ends with `reached` on the table."""
    best = best_laying(outlook)
    if best.weighing and best.weighing.goes != _is_out(reached):
        return abs(best.weighing.margin)
    return max(_worth(outlook, best.plan) - _worth(outlook, reached), 0)


def _worth(outlook: Outlook, plan: Plan) -> float:
    if plan.size > 1:
        return outlook.own.worth(plan)
    if not plan.in_foot:
        return foot_worth(outlook, plan)
    return outlook.own.worth(plan.without(plan.cards[0]) if plan.size else plan)


def _is_out(plan: Plan) -> bool:
    return plan.may_go_out and plan.size <= 1
