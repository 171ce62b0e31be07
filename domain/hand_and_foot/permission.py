"""Asking a partner before going out."""

from cardledger.domain.hand_and_foot.melds import has_books_to_go_out
from cardledger.domain.hand_and_foot.moves import Answer
from cardledger.domain.hand_and_foot.table import Draft, Table
from cardledger.domain.refusal import Refusal


def ask(draft: Draft, seat: int) -> None:
    if fault := fault_in_asking(draft.table, seat):
        raise fault
    partner = _partner(draft.table, seat, steps=1)
    draft.emit({"type": "partner_asked", "seat": seat, "partner": partner})
    draft.start_turn(partner)


def answer(draft: Draft, seat: int, move: Answer) -> None:
    draft.emit({"type": "partner_answered", "seat": seat, "yes": move["yes"]})
    draft.resume_turn(_partner(draft.table, seat, steps=-1))


def fault_in_asking(table: Table, seat: int) -> Refusal | None:
    if not table.options["ask_partner"]:
        return Refusal("no_partner_to_ask", "In this game, nobody asks before going out.")
    if table.permission != "unasked":
        return Refusal("already_asked", "You have asked once in this turn.")
    if not has_books_to_go_out(table.melds_of(seat), table.options):
        return Refusal("books_required", "Your side needs its books before you can ask to go out.")
    # The question ends undo, so after a no this player would have no move at all.
    if len(table.hands[seat]) == 1 and table.must_keep_card(seat, table.melds_of(seat)):
        return Refusal(
            "must_keep_card", "You need two cards to ask: after a no, you discard one and keep one."
        )
    return None


def timeout_move(table: Table, _seat: int) -> Answer | None:
    """Silence is consent."""
    return {"type": "answer", "yes": True} if table.phase == "answer" else None


def _partner(table: Table, seat: int, steps: int) -> int:
    return (seat + steps * len(table.melds)) % len(table.hands)
