"""A turn of Hand and Foot: draw or take the train, meld, discard."""

from cardledger.domain.game import Draft
from cardledger.domain.hand_and_foot.laying import cards_in, lay, require_held
from cardledger.domain.hand_and_foot.rounds import (
    CARDS_IN_A_DRAW,
    end_round,
    pass_turn,
    replace_red_threes,
)
from cardledger.domain.hand_and_foot.table import Table
from cardledger.domain.hand_and_foot.train import take_train
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Entry, Move


def decide(draft: Draft[Table], seat: int, move: Move) -> None:
    table = draft.table
    phase, play = _MOVES[move["type"]]
    if table.phase != phase:
        raise Refusal(*_OUT_OF_PHASE[table.phase])
    play(draft, seat, move)

    discarded = move["type"] == "discard"
    if not table.hands[seat] and table.feet[seat]:
        foot = list(table.feet[seat])
        draft.emit("foot_picked_up", seat=seat, count=len(foot), cards=foot)

    if not replace_red_threes(draft, seat):
        end_round(draft, "stock_empty")
    elif not table.hands[seat] and table.may_go_out(
        seat, table.melds_of(seat), by_discard=discarded
    ):
        draft.emit("went_out", seat=seat)
        end_round(draft, "went_out", went_out=seat)
    elif discarded:
        pass_turn(draft, seat)
    elif not table.hands[seat]:
        draft.emit("undo_required", seat=seat)


def can_take_back(entry: Entry) -> bool:
    """Melds and pickups can be undone, unless they showed the player their foot."""
    return entry["move"]["type"] in ("meld", "take_train") and all(
        event["type"] != "foot_picked_up" for event in entry["events"]
    )


def _draw(draft: Draft[Table], seat: int, _move: Move) -> None:
    cards = draft.table.stock[:CARDS_IN_A_DRAW]
    draft.emit("cards_drawn", seat=seat, count=len(cards), cards=cards)


def _meld(draft: Draft[Table], seat: int, move: Move) -> None:
    if not move["melds"]:
        raise Refusal("meld_too_small", "Name the cards to lay.")
    require_held(draft.table.hands[seat], cards_in(move["melds"]))
    lay(draft, seat, move["melds"])


def _discard(draft: Draft[Table], seat: int, move: Move) -> None:
    require_held(draft.table.hands[seat], [move["card"]])
    draft.emit("discarded", seat=seat, card=move["card"])


_MOVES = {
    "draw": ("draw", _draw),
    "take_train": ("draw", take_train),
    "meld": ("play", _meld),
    "discard": ("play", _discard),
}

_OUT_OF_PHASE = {
    "draw": ("wrong_phase", "Start your turn by drawing or taking from the train."),
    "play": ("wrong_phase", "You have already drawn. Meld, or discard to end your turn."),
    "must_undo": ("must_undo", "You have no card to discard and can't go out, so you must undo."),
}
