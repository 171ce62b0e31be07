"""The rules of Go Fish."""

from cardledger.domain.cards import RANK_OF, RANKS, in_order, of_rank, plural
from cardledger.domain.go_fish.moves import Move
from cardledger.domain.go_fish.table import Draft, Table
from cardledger.domain.refusal import Refusal

MISSES_TO_STALEMATE = 200


def start(draft: Draft) -> None:
    table = draft.table
    size, seats = table.options["hand_size"], range(len(table.hands))
    draft.shuffle(1)
    for seat in seats:
        draft.emit({"type": "hand_dealt", "seat": seat, "count": size, "cards": table.stock[:size]})
    for seat in seats:
        for rank in RANKS:
            _lay_books(draft, seat, rank)
    draft.start_turn(_next_to_ask(draft, draft.first_seat(table.options["starter"])))


def decide(draft: Draft, seat: int, move: Move) -> None:
    table, rank = draft.table, move["rank"]
    if table.options["must_hold"] and not of_rank(table.hands[seat], rank):
        raise Refusal("rank_not_held", f"You hold no {plural(rank)}, so you can't ask for them.")
    if not table.options["must_hold"] and rank not in table.ranks_in_play():
        raise Refusal("rank_not_in_play", f"All the {plural(rank)} are in books.")
    target = _target(table, seat, move.get("target"))
    draft.emit({"type": "asked", "seat": seat, "target": target, "rank": rank})

    # In order, because the order of a hand would tell when each card was drawn.
    if cards := in_order(of_rank(table.hands[target], rank)):
        draft.emit(
            {
                "type": "cards_given",
                "seat": target,
                "to": seat,
                "rank": rank,
                "count": len(cards),
                "cards": cards,
            }
        )
        _lay_books(draft, seat, rank)
        keeps_turn = True
    else:
        draft.emit({"type": "missed", "seat": seat, "target": target, "rank": rank})
        keeps_turn = _go_fish(draft, seat, rank)

    if not table.stock and not any(table.hands):
        draft.end_game("completed")
    elif table.misses_on_empty_stock >= MISSES_TO_STALEMATE:
        draft.end_game("stalemate")
    elif not keeps_turn:
        asked_is_next = table.options["next_turn"] == "asked"
        draft.start_turn(_next_to_ask(draft, target if asked_is_next else table.seat_after(seat)))
    elif (asker := _next_to_ask(draft, seat)) != seat:
        draft.start_turn(asker)


def _target(table: Table, seat: int, named: int | None) -> int:
    targets = table.targets(seat)
    if named is None and len(targets) == 1:
        return targets[0]
    if named is None or named not in targets:
        choices = " or ".join(map(str, targets))
        raise Refusal("invalid_target", f"Ask another player who has cards: seat {choices}.")
    return named


def _go_fish(draft: Draft, seat: int, wanted: str) -> bool:
    """Draw after a miss, and say whether the draw keeps the turn."""
    table = draft.table
    if not table.stock:
        return False
    card = table.stock[0]
    _draw(draft, seat)
    lucky = table.options["lucky_draw"] and RANK_OF[card] == wanted
    if lucky:
        draft.emit({"type": "card_shown", "seat": seat, "card": card})
    _lay_books(draft, seat, RANK_OF[card])
    return lucky


def _lay_books(draft: Draft, seat: int, rank: str) -> None:
    size = draft.table.options["book_size"]
    while len(cards := of_rank(draft.table.hands[seat], rank)) >= size:
        draft.emit(
            {"type": "book_laid", "seat": seat, "rank": rank, "cards": in_order(cards[:size])}
        )


def _next_to_ask(draft: Draft, seat: int) -> int:
    """Refill empty hands, and find the first seat from `seat` on that can ask."""
    table = draft.table
    if all(table.hands):
        return seat
    if table.options["refill"] == "at_once" or table.options["next_turn"] == "asked":
        for steps in range(len(table.hands)):
            _refill(draft, table.seat_after(seat, steps))
    while True:
        _refill(draft, seat)
        if table.hands[seat] and table.targets(seat):
            return seat
        seat = table.seat_after(seat)


def _refill(draft: Draft, seat: int) -> None:
    if draft.table.stock and not draft.table.hands[seat]:
        _draw(draft, seat)


def _draw(draft: Draft, seat: int) -> None:
    draft.emit({"type": "cards_drawn", "seat": seat, "count": 1, "cards": draft.table.stock[:1]})
