"""Taking cards from the train."""

from collections.abc import Sequence

from cardledger.domain.cards import RANK_OF, Card, of_rank, plural
from cardledger.domain.hand_and_foot.cards import NATURALS
from cardledger.domain.hand_and_foot.laying import cards_in, lay, require_held
from cardledger.domain.hand_and_foot.moves import MeldItem, TakeTrain
from cardledger.domain.hand_and_foot.table import Draft, Table
from cardledger.domain.refusal import Refusal

PAIR = 2


def take_train(draft: Draft, seat: int, move: TakeTrain) -> None:
    if not draft.table.train:
        raise Refusal("invalid_train_count", "The train is empty.")
    take = _take_top_card if draft.table.options["train_pickup"] == "top_card" else _take_any_card
    take(draft, seat, move.get("count"), move.get("melds", ()))


def top_card_count(table: Table) -> int:
    """How many cards a top-card pickup takes."""
    return min(table.options["train_limit"] or len(table.train), len(table.train))


def _take_any_card(draft: Draft, seat: int, count: int | None, items: Sequence[MeldItem]) -> None:
    table = draft.table
    if count is None or not 1 <= count <= len(table.train):
        raise Refusal(
            "invalid_train_count", f"Say how many cards to take, from 1 to {len(table.train)}."
        )
    claimed = _claim(table.train[-count])
    require_held(table.hands[seat], cards_in(items))
    lay(draft, seat, items)
    if not table.melds_of(seat):
        raise Refusal("not_opened", "You must open before you can take from the train.")
    rank = RANK_OF[claimed]
    if len(of_rank(table.hands[seat], rank)) < PAIR:
        raise Refusal(
            "pair_required", f"To claim {claimed} you must hold two natural {plural(rank)}."
        )
    draft.emit(
        {
            "type": "train_taken",
            "seat": seat,
            "count": count,
            "cards": table.train[-count:],
            "claimed": claimed,
        }
    )


def _take_top_card(
    draft: Draft, seat: int, named_count: int | None, items: Sequence[MeldItem]
) -> None:
    table = draft.table
    count = top_card_count(table)
    if named_count not in (None, count):
        raise Refusal("invalid_train_count", f"A pickup takes exactly {count} from this train.")
    claimed = _claim(table.train[-1])
    require_held([*table.hands[seat], claimed], cards_in(items))
    rank = RANK_OF[claimed]
    if not any(
        claimed in item["cards"] and len(of_rank(item["cards"], rank)) > PAIR for item in items
    ):
        raise Refusal(
            "pair_required", f"To claim {claimed} you must meld it with two natural {plural(rank)}."
        )
    draft.emit(
        {
            "type": "train_taken",
            "seat": seat,
            "count": count,
            "cards": table.train[-count:],
            "claimed": claimed,
        }
    )
    lay(draft, seat, items)


def _claim(card: Card) -> Card:
    if card not in NATURALS:
        raise Refusal("train_card_blocked", f"{card} can't be claimed: only a natural card can.")
    return card
