"""The course of a round: the deal, red threes, passing the turn, and the end."""

from cardledger.domain.hand_and_foot.cards import RED_THREES
from cardledger.domain.hand_and_foot.scoring import side_sheet
from cardledger.domain.hand_and_foot.sheets import RoundEnding
from cardledger.domain.hand_and_foot.table import Draft

CARDS_IN_A_DRAW = 2
TURNS_TO_STALEMATE = 30


def deal_next_round(draft: Draft) -> None:
    table = draft.table
    hand, foot = table.options["hand_size"], table.options["foot_size"]
    seats = range(len(table.hands))
    draft.shuffle(table.round + 1)
    for seat in seats:
        draft.emit(
            {
                "type": "hand_dealt",
                "seat": seat,
                "count": hand,
                "cards": table.stock[:hand],
                "foot": foot,
            }
        )
    # The smallest stock outlasts every red three of eight packs.
    for seat in seats:
        replace_red_threes(draft, seat)
    draft.start_turn((table.round - 1) % len(seats))


def replace_red_threes(draft: Draft, seat: int) -> bool:
    """Lay out a hand's red threes, and say whether the stock could replace them all."""
    table = draft.table
    if not table.options["red_three_bonus"]:
        return True
    while threes := [card for card in table.hands[seat] if card in RED_THREES]:
        for card in threes:
            draft.emit(
                {"type": "red_three_laid", "seat": seat, "side": table.side_of(seat), "card": card}
            )
        cards = table.stock[: len(threes)]
        if cards:
            draft.emit(
                {"type": "replacements_drawn", "seat": seat, "count": len(cards), "cards": cards}
            )
        if len(cards) < len(threes):
            replace_red_threes(draft, seat)
            return False
    return True


def pass_turn(draft: Draft, seat: int) -> None:
    table = draft.table
    if len(table.stock) < CARDS_IN_A_DRAW:
        end_round(draft, "stock_empty")
    elif table.turns_without_draw >= TURNS_TO_STALEMATE:
        end_round(draft, "stalemate")
    else:
        draft.start_turn((seat + 1) % len(table.hands))


def end_round(draft: Draft, reason: RoundEnding, went_out: int | None = None) -> None:
    table = draft.table
    sides = [side_sheet(table, side, went_out) for side in range(len(table.melds))]
    draft.emit(
        {
            "type": "round_scored",
            "round": table.round,
            "reason": reason,
            "went_out": went_out,
            "sides": sides,
        }
    )
    if table.round < len(table.options["minimums"]):
        deal_next_round(draft)
    else:
        draft.end_game("completed")
