"""A competent amateur, who plays its own cards soundly and pays no heed to the other players'."""

from collections.abc import Sequence
from math import fsum
from random import Random

from cardledger.domain.cards import RANK_OF, Card
from cardledger.domain.hand_and_foot.bots import tactics
from cardledger.domain.hand_and_foot.bots.plan import Plan
from cardledger.domain.hand_and_foot.cards import RED_THREES, THREES, WILDS, points
from cardledger.domain.hand_and_foot.events import Entry
from cardledger.domain.hand_and_foot.melds import SMALLEST_MELD
from cardledger.domain.hand_and_foot.moves import Move
from cardledger.domain.hand_and_foot.view import View
from cardledger.domain.opponents import opponent
from cardledger.domain.shapes import UndoMove

# What a card from the train is worth, where one that can be melded is worth 1.
WILD_WORTH = 2.0
ODD_CARD_WORTH = -0.25
BLACK_THREE_WORTH = -1.0
RED_THREE_WORTH = -2.0
DRAW_WORTH = 1.0
# It has its partner wait if one more turn of its own would gain this many points.
WORTH_A_TURN = 300


@opponent(version="0.2.0")
def play(view: View, _log: Sequence[Entry], rng: Random) -> Move | UndoMove:
    phase = view["table"]["phase"]
    if forced := tactics.way_out_of_a_corner(view):
        return forced
    if phase == "answer":
        return {"type": "answer", "yes": _agrees(view)}
    if phase == "draw":
        return _draw_or_take(view)
    plan = tactics.opened_plan(view)
    if plan.opened:
        plan = next(tactics.ways_to_empty(plan), None) or _built_up(plan)
    return tactics.meld_move(view, plan) or _discard(view, rng)


def _agrees(view: View) -> bool:
    now, later = Plan(view), _built_up(Plan(view))
    # A card that is laid scores, and no longer costs. One red three can be discarded.
    gain = later.book_bonus - now.book_bonus + 2 * later.points_laid
    gain += max((points([card], now.options) for card in now.threes), default=0)
    return gain < WORTH_A_TURN or tactics.is_last_turn(view)


def _draw_or_take(view: View) -> Move:
    plan, train = Plan(view), view["table"]["train"]

    def worth(move: Move) -> float:
        if move["type"] != "take_train":
            return DRAW_WORTH
        cards, after = train[-move["count"] :], plan.copy()
        after.take(cards)
        return fsum(_worth(card, after) for card in cards)

    return max(tactics.ways_to_start(view), key=worth)


def _worth(card: Card, plan: Plan) -> float:
    if card in WILDS:
        return WILD_WORTH
    if card in THREES:
        return RED_THREE_WORTH if card in RED_THREES else BLACK_THREE_WORTH
    rank = RANK_OF[card]
    return 1 if rank in plan.melds or plan.held(rank) >= SMALLEST_MELD else ODD_CARD_WORTH


def _built_up(plan: Plan) -> Plan:
    """Lay the naturals, and spend wilds only on books."""
    tactics.lay_all_naturals(plan)
    tactics.build_wild_books(plan)
    if not plan.lacks("wild"):
        tactics.finish_books(plan, tactics.kept_natural(plan))
    return plan


def _discard(view: View, rng: Random) -> Move:
    """Threes go first, then the cheapest of the loneliest naturals, and the prized cards last."""
    plan = Plan(view)

    def use(card: Card) -> tuple[bool, bool, int, int, float]:
        value = points([card], plan.options)
        held = plan.held(RANK_OF[card])
        prized = plan.premium(RANK_OF[card]) > 0
        return card in WILDS, prized, held, -value if card in THREES else value, rng.random()

    return {"type": "discard", "card": min(plan.cards, key=use)}
