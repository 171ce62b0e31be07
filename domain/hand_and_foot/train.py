"""Taking cards from the train."""

from collections.abc import Sequence

from cardledger.domain.cards import RANK_OF, Card, card_name, of_rank, plural
from cardledger.domain.hand_and_foot.cards import NATURALS, WILDS
from cardledger.domain.hand_and_foot.laying import cards_in, lay, require_held
from cardledger.domain.hand_and_foot.moves import MeldItem, TakeTrain
from cardledger.domain.hand_and_foot.options import Options
from cardledger.domain.hand_and_foot.table import Draft, Table
from cardledger.domain.refusal import Refusal

PAIR = 2


def take_train(draft: Draft, seat: int, move: TakeTrain) -> None:
    if draft.table.options["pickup_needs"] == "never":
        raise Refusal("no_pickups", "In this game, nobody takes from the train.")
    if not draft.table.train:
        raise Refusal("invalid_train_count", "The train is empty.")
    take = _take_top_card if draft.table.options["train_pickup"] == "top_card" else _take_any_card
    take(draft, seat, move.get("count"), move.get("melds", ()))


def top_card_count(table: Table) -> int:
    """How many cards a top-card pickup takes."""
    return min(table.options["train_limit"] or len(table.train), len(table.train))


def can_be_claimed(card: Card, options: Options) -> bool:
    return card in NATURALS or (card in WILDS and options["claim_wilds"])


def cards_to_claim(table: Table, seat: int, card: Card) -> int:
    """How many cards of its rank a player needs in order to claim `card`."""
    needs, rank = table.options["pickup_needs"], RANK_OF[card]
    if card in WILDS or needs == "pair":
        return PAIR
    if needs == "one":
        return 1
    return 0 if any(it.rank == rank and not it.book for it in table.melds_of(seat)) else PAIR


def _take_any_card(draft: Draft, seat: int, count: int | None, items: Sequence[MeldItem]) -> None:
    table = draft.table
    if count is None or not 1 <= count <= len(table.train):
        raise Refusal(
            "invalid_train_count", f"Say how many cards to take, from 1 to {len(table.train)}."
        )
    claimed = _claim(table.train[-count], table.options)
    needed = cards_to_claim(table, seat, claimed)
    require_held(table.hands[seat], cards_in(items))
    lay(draft, seat, items)
    if not table.melds_of(seat):
        raise Refusal("not_opened", "You must open before you can take from the train.")
    if len(of_rank(table.hands[seat], RANK_OF[claimed])) < needed:
        raise _unearned(claimed, "hold", needed, table.options)
    _take(draft, seat, count, claimed)


def _take_top_card(
    draft: Draft, seat: int, named_count: int | None, items: Sequence[MeldItem]
) -> None:
    table = draft.table
    count = top_card_count(table)
    if named_count not in (None, count):
        raise Refusal("invalid_train_count", f"A pickup takes exactly {count} from this train.")
    claimed = _claim(table.train[-1], table.options)
    needed = cards_to_claim(table, seat, claimed)
    require_held([*table.hands[seat], claimed], cards_in(items))
    # Three wilds seldom fit in one meld, so they may go on several.
    groups = [cards_in(items)] if claimed in WILDS else [item["cards"] for item in items]
    if not any(claimed in it and len(of_rank(it, RANK_OF[claimed])) > needed for it in groups):
        raise _unearned(claimed, "meld it with", needed, table.options)
    _take(draft, seat, count, claimed)
    lay(draft, seat, items)


def _take(draft: Draft, seat: int, count: int, claimed: Card) -> None:
    cards = draft.table.train[-count:]
    draft.emit(
        {"type": "train_taken", "seat": seat, "count": count, "cards": cards, "claimed": claimed}
    )


def _claim(card: Card, options: Options) -> Card:
    if not can_be_claimed(card, options):
        what = "a natural card or a wild" if options["claim_wilds"] else "a natural card"
        raise Refusal(
            "train_card_blocked", f"The {card_name(card)} can't be claimed: only {what} can."
        )
    return card


def _unearned(claimed: Card, verb: str, needed: int, options: Options) -> Refusal:
    ranks = plural(RANK_OF[claimed])
    if claimed in WILDS:
        what = f"two more {ranks}"
    elif needed == PAIR and options["pickup_needs"] == "pair_or_meld":
        what = f"two natural {ranks}, or have an unfinished meld of them"
    else:
        what = (f"your side's {ranks}", f"one of your own {ranks}", f"two natural {ranks}")[needed]
    return Refusal("pair_required", f"To claim the {card_name(claimed)} you must {verb} {what}.")
