"""The course of a round: the deal, red threes, passing the turn, and the end."""

from cardledger.domain.hand_and_foot.cards import RED_THREES, WILDS
from cardledger.domain.hand_and_foot.options import Options, most_rounds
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
    if table.options["up_card"]:
        _turn_up_card(draft)
    starter = draft.first_seat(table.options["starter"]) if table.round == 1 else table.starter
    draft.start_turn((starter + table.round - 1) % len(seats))


def _turn_up_card(draft: Draft) -> None:
    # Once through the stock at most, as a stacked one may have no card that will do.
    for card in draft.table.stock.copy():
        buried = card in WILDS or card in RED_THREES
        draft.emit({"type": "card_turned_up", "card": card, "buried": buried})
        if not buried:
            return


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
    if is_last_round(table.round, max(table.scores()), table.options):
        draft.end_game("completed")
    else:
        deal_next_round(draft)


def is_last_round(number: int, best_score: float, options: Options) -> bool:
    """Whether a round ends the game, if it leaves the leading side with that score."""
    return number >= most_rounds(options) or 0 < options["target_score"] <= best_score
