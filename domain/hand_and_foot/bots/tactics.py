"""Ways of laying cards that every level knows."""

from collections.abc import Collection, Iterator

from cardledger.domain.cards import RANK_OF
from cardledger.domain.hand_and_foot.bots.plan import Plan, book_of
from cardledger.domain.hand_and_foot.cards import WILD
from cardledger.domain.hand_and_foot.melds import BOOK_SIZE, SMALLEST_MELD
from cardledger.domain.hand_and_foot.moves import Move, TakeTrain
from cardledger.domain.hand_and_foot.rounds import CARDS_IN_A_DRAW
from cardledger.domain.hand_and_foot.train import PAIR
from cardledger.domain.hand_and_foot.view import View
from cardledger.domain.shapes import UndoMove


def way_out_of_a_corner(view: View) -> Move | UndoMove | None:
    """For a turn that a person has left with no card to discard: go out, or else undo."""
    moves = view["legal_moves"]
    cornered = all(move["type"] in ("meld", "undo") for move in moves)
    return moves[0] if cornered else None


def pickups(view: View) -> list[TakeTrain]:
    return [move for move in view["legal_moves"] if move["type"] == "take_train"]


def ways_to_start(view: View) -> list[Move]:
    return [{"type": "draw"}, *pickups(view)]


def is_last_turn(view: View) -> bool:
    """Whether the stock runs out before this seat's next turn, if everyone draws."""
    table = view["table"]
    if table["phase"] == "answer":
        return table["stock"] < CARDS_IN_A_DRAW * len(table["sides"])
    return table["stock"] < CARDS_IN_A_DRAW * (len(table["players"]) + (table["phase"] == "draw"))


def opened_plan(view: View) -> Plan:
    """A plan that starts with the side's opening, if it needs one and has one."""
    plan = Plan(view)
    if not plan.opened:
        openings = (move["melds"] for move in view["legal_moves"] if move["type"] == "meld")
        plan.follow(next(openings, ()))
    return plan


def lay_all_naturals(plan: Plan) -> None:
    for rank in list(plan.naturals):
        plan.lay_naturals(rank)


def unfinished_naturals(plan: Plan) -> list[str]:
    """The ranks that could still become natural books, nearest first."""
    clean = [rank for rank, (laid, wilds) in plan.melds.items() if not wilds and laid < BOOK_SIZE]
    return sorted(clean, key=plan.short_of_book)


def kept_natural(plan: Plan) -> list[str]:
    """The ranks to keep free of wilds, for natural books that are needed or earn a premium."""
    clean, needed = unfinished_naturals(plan), plan.lacks("natural")
    return clean[:needed] + [rank for rank in clean[needed:] if plan.premium(rank) > 0]


def build_wild_books(plan: Plan) -> None:
    while plan.lacks("wild") and plan.lay(WILD, 0, min(len(plan.wilds), plan.short_of_book(WILD))):
        pass


def finish_books(plan: Plan, spare: Collection[str] = ()) -> None:
    """Finish with wilds the melds that are nearest to a book, but for the ranks in `spare`."""
    for rank in sorted(plan.melds, key=plan.short_of_book):
        if rank not in spare and plan.short_of_book(rank) > 0:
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


def ways_to_empty(plan: Plan) -> Iterator[Plan]:
    """Ways to the foot, or out, on this turn. Each leaves one card at most."""
    if len(plan.threes) > 1 or (plan.in_foot and plan.is_held_back):
        return
    if not (plan.in_foot and plan.options["final_discard"] == "required"):
        yield from _ways_to_leave(plan, 1)
        return
    for last in {RANK_OF[card]: card for card in plan.cards}.values():
        for way in _ways_to_leave(plan.without(last), 0):
            way.take([last])
            yield way


def _ways_to_leave(plan: Plan, most_cards: int) -> Iterator[Plan]:
    """One way for each number of natural melds that it keeps free of wilds.

    The first keeps just those that are needed or earn a premium.
    """
    plan = plan.copy()
    lay_all_naturals(plan)
    meld_pairs(plan)
    if plan.size - len(plan.wilds) > most_cards:
        return
    build_wild_books(plan)
    kept = kept_natural(plan)
    clean = kept + [rank for rank in unfinished_naturals(plan) if rank not in kept]
    needed = min(plan.lacks("natural"), len(clean))
    for spared in (*range(len(kept), len(clean) + 1), *reversed(range(needed, len(kept)))):
        way = plan.copy()
        finish_books(way, clean[:spared])
        if way.in_foot:
            spoil_spare_books(way)
        shed_wilds(way, clean[:spared])
        if way.size <= most_cards and (way.may_go_out or not way.in_foot):
            yield way


def spoil_spare_books(plan: Plan) -> None:
    """Turn natural books that going out doesn't need into the unnatural ones that it does."""
    for rank, meld in sorted(plan.melds.items(), key=lambda it: plan.premium(it[0])):
        to_spare = plan.books["natural"] > plan.options["natural_books"]
        if to_spare and plan.lacks("unnatural") and book_of(*meld) == "natural":
            plan.lay(rank, 0, 1)


def meld_move(view: View, plan: Plan) -> Move | None:
    """The plan as one move, with enough cards held back to end the turn.

    If it would go out but has no leave to, this is the question, or the melds that allow it.
    """
    if plan.must_ask and plan.may_go_out and plan.size <= 1:
        if {"type": "ask_to_go_out"} in view["legal_moves"]:
            return {"type": "ask_to_go_out"}
        plan = _as_far_as_the_books(view, plan)
    while plan.items and plan.size < _cards_to_hold(plan):
        plan = _one_card_fewer(view, plan)
    return {"type": "meld", "melds": plan.items} if plan.items else None


def _cards_to_hold(plan: Plan) -> int:
    if not plan.in_foot:
        return 0
    if plan.may_go_out and not plan.must_ask:
        return 1 if plan.options["final_discard"] == "required" else 0
    return 2 if plan.options["keep_card"] else 1


def _one_card_fewer(view: View, plan: Plan) -> Plan:
    *kept, last = plan.items
    rank, cards, fewer = last["rank"], last["cards"][:-1], Plan(view)
    fewer.follow(kept)
    wilds = len(cards) - min(fewer.held(rank), len(cards))
    fewer.lay(rank, len(cards) - wilds, wilds)
    return fewer


def _as_far_as_the_books(view: View, plan: Plan) -> Plan:
    """Only the plan's melds of the ranks that the side's books need, so as to keep cards."""
    for rank in dict.fromkeys(item["rank"] for item in plan.items):
        fewer = Plan(view)
        fewer.follow(item for item in plan.items if item["rank"] != rank)
        if fewer.has_books:
            plan = fewer
    return plan
