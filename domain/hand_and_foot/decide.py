"""A turn of Hand and Foot: draw or take the train, meld, discard."""

from cardledger.domain.hand_and_foot import permission
from cardledger.domain.hand_and_foot.events import Entry
from cardledger.domain.hand_and_foot.laying import cards_in, lay, require_held
from cardledger.domain.hand_and_foot.moves import Discard, LayMelds, Move
from cardledger.domain.hand_and_foot.rounds import (
    CARDS_IN_A_DRAW,
    end_round,
    pass_turn,
    replace_red_threes,
)
from cardledger.domain.hand_and_foot.table import Draft, Phase
from cardledger.domain.hand_and_foot.train import take_train
from cardledger.domain.refusal import Refusal


def decide(draft: Draft, seat: int, move: Move) -> None:
    table = draft.table
    if move["type"] == "answer" and table.phase in ("draw", "play"):
        raise Refusal("wrong_phase", "Nobody has asked you whether they may go out.")
    if table.phase != _PHASE_FOR[move["type"]]:
        raise Refusal(*_OUT_OF_PHASE[table.phase])
    match move["type"]:
        case "draw":
            _draw(draft, seat)
        case "take_train":
            take_train(draft, seat, move)
        case "meld":
            _meld(draft, seat, move)
        case "discard":
            _discard(draft, seat, move)
        case "ask_to_go_out":
            permission.ask(draft, seat)
        case "answer":
            permission.answer(draft, seat, move)
    if move["type"] not in ("ask_to_go_out", "answer"):
        _carry_on(draft, seat, discarded=move["type"] == "discard")


def _carry_on(draft: Draft, seat: int, *, discarded: bool) -> None:
    """What follows once cards have moved: the foot, red threes, going out or the next turn."""
    table = draft.table
    if not table.hands[seat] and table.feet[seat]:
        foot = list(table.feet[seat])
        draft.emit({"type": "foot_picked_up", "seat": seat, "count": len(foot), "cards": foot})

    if not replace_red_threes(draft, seat):
        end_round(draft, "stock_empty")
    elif not table.hands[seat] and table.may_go_out(
        seat, table.melds_of(seat), by_discard=discarded
    ):
        draft.emit({"type": "went_out", "seat": seat})
        end_round(draft, "went_out", went_out=seat)
    elif discarded:
        pass_turn(draft, seat)
    elif not table.hands[seat]:
        draft.emit({"type": "undo_required", "seat": seat})


def can_take_back(entry: Entry) -> bool:
    """Melds and pickups can be undone, unless they showed the player their foot."""
    move = entry["move"]
    return (
        move is not None
        and move["type"] in ("meld", "take_train")
        and all(event["type"] != "foot_picked_up" for event in entry["events"])
    )


def _draw(draft: Draft, seat: int) -> None:
    cards = draft.table.stock[:CARDS_IN_A_DRAW]
    draft.emit({"type": "cards_drawn", "seat": seat, "count": len(cards), "cards": cards})


def _meld(draft: Draft, seat: int, move: LayMelds) -> None:
    if not move["melds"]:
        raise Refusal("meld_too_small", "Name the cards to lay.")
    require_held(draft.table.hands[seat], cards_in(move["melds"]))
    lay(draft, seat, move["melds"])


def _discard(draft: Draft, seat: int, move: Discard) -> None:
    table = draft.table
    require_held(table.hands[seat], [move["card"]])
    if len(table.hands[seat]) == 1 and table.must_keep_card(seat, table.melds_of(seat)):
        raise Refusal(
            "must_keep_card", "You can't go out, so you must keep a card. Meld on, or undo."
        )
    draft.emit({"type": "discarded", "seat": seat, "card": move["card"]})


_PHASE_FOR: dict[str, Phase] = {
    "draw": "draw",
    "take_train": "draw",
    "meld": "play",
    "discard": "play",
    "ask_to_go_out": "play",
    "answer": "answer",
}
_OUT_OF_PHASE: dict[Phase, tuple[str, str]] = {
    "draw": ("wrong_phase", "Start your turn by drawing or taking from the train."),
    "play": ("wrong_phase", "You have already drawn. Meld, or discard to end your turn."),
    "must_undo": ("must_undo", "You have no card to discard and can't go out, so you must undo."),
    "answer": ("wrong_phase", "Your partner asks to go out. Answer yes or no."),
}
