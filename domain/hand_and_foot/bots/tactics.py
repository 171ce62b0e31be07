"""Ways of laying cards that every level knows."""

from collections.abc import Collection

from domain.hand_and_foot.bots.plan import Plan
from domain.hand_and_foot.cards import WILD
from domain.hand_and_foot.melds import BOOK_SIZE, SMALLEST_MELD
from domain.hand_and_foot.train import PAIR
from domain.shapes import Move, View


def listed(view: View, kind: str) -> list[Move]:
    return [move for move in view["legal_moves"] if move["type"] == kind]


def opened_plan(view: View) -> Plan:
    """A plan that starts with the side's opening, if it needs one and has one."""
    plan = Plan(view)
    if not plan.opened:
        for opening in listed(view, "meld")[:1]:
            plan.follow(opening["melds"])
    return plan


def lay_all_naturals(plan: Plan) -> None:
    for rank in list(plan.naturals):
        plan.lay_naturals(rank)


def kept_natural(plan: Plan) -> list[str]:
    """The ranks to keep free of wilds: the best starts on the natural books still needed."""
    clean = [rank for rank, (laid, wilds) in plan.melds.items() if not wilds and laid < BOOK_SIZE]
    return sorted(clean, key=plan.short_of_book)[: plan.lacks("natural")]


def build_wild_books(plan: Plan) -> None:
    while plan.lacks("wild") and plan.lay(WILD, 0, min(len(plan.wilds), plan.short_of_book(WILD))):
        pass


def finish_books(plan: Plan, spare: Collection[str] = (), most_wilds: int = BOOK_SIZE) -> None:
    """Finish with wilds the melds that are nearest to a book, but for the ranks in `spare`."""
    for rank in sorted(plan.melds, key=plan.short_of_book):
        if rank not in spare and 0 < plan.short_of_book(rank) <= most_wilds:
            plan.lay(rank, 0, plan.short_of_book(rank))


def meld_pairs(plan: Plan) -> None:
    for rank in list(plan.naturals):
        if plan.held(rank) == PAIR:
            plan.lay(rank, PAIR, SMALLEST_MELD - PAIR)


def shed_wilds(plan: Plan, spare: Collection[str] = ()) -> None:
    """Lay wilds wherever they spoil no natural book, and first where they help towards one more."""
    while plan.wilds:
        ranks = [
            rank
            for rank, (naturals, wilds) in plan.melds.items()
            if (wilds or (naturals < BOOK_SIZE and rank not in spare)) and plan.can_lay(rank, 0, 1)
        ]
        if not ranks:
            return
        plan.lay(min(ranks, key=lambda rank: _wild_order(plan, rank)), 0, 1)


def _wild_order(plan: Plan, rank: str) -> tuple[bool, bool, int]:
    short = plan.short_of_book(rank)
    return short <= 0, not plan.meld(rank)[1], short


def emptied(plan: Plan) -> Plan | None:
    """A way to the foot, or out, on this turn: a plan that leaves one card at most."""
    plan = plan.copy()
    lay_all_naturals(plan)
    meld_pairs(plan)
    build_wild_books(plan)
    spare = kept_natural(plan)
    finish_books(plan, spare)
    shed_wilds(plan, spare)
    if plan.size > 1 or (plan.in_foot and not plan.may_go_out):
        return None
    return plan


def meld_move(view: View, plan: Plan) -> Move | None:
    """The plan as one move, with a card held back if the player would have none to discard."""
    must_discard = plan.options["final_discard"] == "required"
    if plan.in_foot and not plan.size and (must_discard or not plan.may_go_out):
        items, plan = plan.items, Plan(view)
        plan.follow(items[:-1])
        rank, cards = items[-1]["rank"], items[-1]["cards"][:-1]
        wilds = len(cards) - min(plan.held(rank), len(cards))
        plan.lay(rank, len(cards) - wilds, wilds)
    return plan.move() if plan.items else None
