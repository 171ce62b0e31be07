"""A competent amateur, who plays its own cards soundly and pays no heed to the other players'."""

from collections.abc import Sequence
from math import fsum
from random import Random

from cardledger.domain.cards import RANK_OF, Card
from cardledger.domain.hand_and_foot.bots import reasons, tactics
from cardledger.domain.hand_and_foot.bots.plan import Plan
from cardledger.domain.hand_and_foot.bots.reasons import Chosen, because
from cardledger.domain.hand_and_foot.cards import RED_THREES, THREES, WILDS, points
from cardledger.domain.hand_and_foot.events import Entry
from cardledger.domain.hand_and_foot.melds import SMALLEST_MELD
from cardledger.domain.hand_and_foot.moves import Move
from cardledger.domain.hand_and_foot.view import View
from cardledger.domain.notation import counted
from cardledger.domain.opponents import opponent

# What a card from the train is worth, where one that can be melded is worth 1.
WILD_WORTH = 2.0
ODD_CARD_WORTH = -0.25
BLACK_THREE_WORTH = -1.0
RED_THREE_WORTH = -2.0
DRAW_WORTH = 1.0
# It has its partner wait if one more turn of its own would gain this many points.
WORTH_A_TURN = 300


@opponent(version="0.2.0")
def play(view: View, _log: Sequence[Entry], rng: Random) -> Chosen:
    phase = view["table"]["phase"]
    if forced := tactics.way_out_of_a_corner(view):
        return reasons.cornered(forced)
    if phase == "answer":
        return _answer(view)
    if phase == "draw":
        return _draw_or_take(view)
    plan, emptied = tactics.opened_plan(view), None
    if plan.opened:
        emptied = next(tactics.ways_to_empty(plan), None)
        plan = emptied or _built_up(plan)
    move = tactics.meld_move(view, plan)
    if move is None:
        return _discard(view, rng)
    if emptied:
        return because(move, "the round can be ended now" if plan.in_foot else reasons.TO_THE_FOOT)
    return reasons.laid(view, move, "whatever fits is laid, but wilds are kept for books")


def _answer(view: View) -> Chosen:
    now, later = Plan(view), _built_up(Plan(view))
    # A card that is laid scores, and no longer costs. One red three can be discarded.
    gain = later.book_bonus - now.book_bonus + 2 * later.points_laid
    gain += max((points([card], now.options) for card in now.threes), default=0)
    if tactics.is_last_turn(view):
        return because({"type": "answer", "yes": True}, reasons.LAST_TURN)
    yes = gain < WORTH_A_TURN
    worth = f"{'only ' * yes}{counted(gain, 'point')}" if gain else "nothing"
    return because({"type": "answer", "yes": yes}, f"one more turn would gain {worth}")


def _draw_or_take(view: View) -> Chosen:
    plan, train = Plan(view), view["table"]["train"]

    def worth(move: Move) -> float:
        if move["type"] != "take_train":
            return DRAW_WORTH
        cards, after = train[-move["count"] :], plan.copy()
        after.take(cards)
        return fsum(_worth(card, after) for card in cards)

    move = max(tactics.ways_to_start(view), key=worth)
    if move["type"] == "take_train":
        cards = train[-move["count"] :]
        return because(move, lambda _names: f"that brings {reasons.haul(plan, cards)}")
    if tactics.pickups(view):
        return because(move, "no pickup brings enough that can be used")
    return because(move, reasons.NOTHING_TO_TAKE)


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


def _discard(view: View, rng: Random) -> Chosen:
    """Threes go first, then the cheapest of the loneliest naturals, and the prized cards last."""
    plan = Plan(view)

    def use(card: Card) -> tuple[bool, bool, int, int, float]:
        value = points([card], plan.options)
        held = plan.held(RANK_OF[card])
        prized = plan.premium(RANK_OF[card]) > 0
        return card in WILDS, prized, held, -value if card in THREES else value, rng.random()

    card = min(plan.cards, key=use)
    if card in THREES:
        return reasons.discarded(plan, card, reasons.burden_of_a_three(plan, card))
    if card in WILDS:
        return reasons.discarded(plan, card, "only wilds are left")
    bonus = " that earn no bonus" * any(plan.premium(rank) > 0 for rank in plan.naturals)
    why = f"it is the cheapest of the loneliest cards{bonus}"
    if plan.premium(RANK_OF[card]) > 0:
        why = "only wilds and cards that earn a bonus are left"
    return reasons.discarded(plan, card, why)
