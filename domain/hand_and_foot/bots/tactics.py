"""Ways of laying cards that every level knows."""

from collections.abc import Collection, Iterator

from cardledger.domain.cards import RANK_OF
from cardledger.domain.hand_and_foot.bots.plan import Plan, book_of
from cardledger.domain.hand_and_foot.cards import WILD
from cardledger.domain.hand_and_foot.melds import BOOK_SIZE, SMALLEST_MELD
from cardledger.domain.hand_and_foot.moves import Move, TakeTrain
from cardledger.domain.hand_and_foot.train import PAIR
from cardledger.domain.hand_and_foot.view import View


def pickups(view: View) -> list[TakeTrain]:
    return [move for move in view["legal_moves"] if move["type"] == "take_train"]


def ways_to_start(view: View) -> list[Move]:
    return [{"type": "draw"}, *pickups(view)]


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
    """The ranks to keep free of wilds, for the natural books that the side still needs."""
    return unfinished_naturals(plan)[: plan.lacks("natural")]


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
    if len(plan.threes) > 1 or (plan.in_foot and not plan.partners_in_foot):
        return
    if not (plan.in_foot and plan.options["final_discard"] == "required"):
        yield from _ways_to_leave(plan, 1)
        return
    for last in {RANK_OF[card]: card for card in plan.cards}.values():
        for way in _ways_to_leave(plan.without(last), 0):
            way.take([last])
            yield way


def _ways_to_leave(plan: Plan, most_cards: int) -> Iterator[Plan]:
    """One way for each number of natural melds that it keeps free of wilds, fewest first."""
    plan = plan.copy()
    lay_all_naturals(plan)
    meld_pairs(plan)
    if plan.size - len(plan.wilds) > most_cards:
        return
    build_wild_books(plan)
    clean = unfinished_naturals(plan)
    needed = min(plan.lacks("natural"), len(clean))
    for spared in range(needed, len(clean) + 1):
        way = plan.copy()
        finish_books(way, clean[:spared])
        if way.in_foot:
            spoil_spare_books(way)
        shed_wilds(way, clean[:spared])
        if way.size <= most_cards and (way.may_go_out or not way.in_foot):
            yield way


def spoil_spare_books(plan: Plan) -> None:
    """Turn natural books that going out doesn't need into the unnatural ones that it does."""
    for rank, meld in list(plan.melds.items()):
        to_spare = plan.books["natural"] > plan.options["natural_books"]
        if to_spare and plan.lacks("unnatural") and book_of(*meld) == "natural":
            plan.lay(rank, 0, 1)


def meld_move(view: View, plan: Plan) -> Move | None:
    """The plan as one move, with a card held back if the player would have none to discard."""
    must_discard = plan.options["final_discard"] == "required"
    if plan.in_foot and not plan.size and (must_discard or not plan.may_go_out):
        items, plan = plan.items, Plan(view)
        plan.follow(items[:-1])
        rank, cards = items[-1]["rank"], items[-1]["cards"][:-1]
        wilds = len(cards) - min(plan.held(rank), len(cards))
        plan.lay(rank, len(cards) - wilds, wilds)
    return {"type": "meld", "melds": plan.items} if plan.items else None
