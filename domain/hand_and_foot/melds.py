"""Melds, books, and what may be laid on them."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, TypeAlias, TypedDict

from cardledger.domain.cards import RANK_OF, Card, card_name, plural
from cardledger.domain.hand_and_foot.cards import THREES, WILD, WILDS
from cardledger.domain.hand_and_foot.moves import MeldItem
from cardledger.domain.hand_and_foot.options import Options, WildLimit
from cardledger.domain.markers import example, published_as
from cardledger.domain.notation import counted
from cardledger.domain.refusal import Refusal
from cardledger.domain.values import Text

SMALLEST_MELD = 3
BOOK_SIZE = 7
_NO_THREES = "Threes can't be melded."
_NO_WILD_MELDS = "In this game, wilds can't make a meld of their own."

BookKind: TypeAlias = Literal["natural", "unnatural", "wild"]
BOOK_KINDS: tuple[BookKind, ...] = ("natural", "unnatural", "wild")

_Needed: TypeAlias = Literal["natural_books", "unnatural_books", "wild_books"]
_Bonus: TypeAlias = Literal["natural_bonus", "unnatural_bonus", "wild_bonus"]
# The options that say how many books of each kind it takes to go out, and what one is worth.
NEEDED: dict[BookKind, _Needed] = {
    "natural": "natural_books",
    "unnatural": "unnatural_books",
    "wild": "wild_books",
}
BONUS: dict[BookKind, _Bonus] = {
    "natural": "natural_bonus",
    "unnatural": "unnatural_bonus",
    "wild": "wild_bonus",
}


@published_as("Meld")
@example(rank="K", cards=["KH", "KS", "JOKER"], book=None)
class ShownMeld(TypedDict):
    """A meld on the table."""

    rank: str
    cards: list[Card]
    book: Annotated[
        BookKind | None, Text(), "`natural`, `unnatural` or `wild`, once it has 7 cards."
    ]


class Meld(NamedTuple):
    rank: str
    cards: tuple[Card, ...] = ()

    @property
    def wilds(self) -> int:
        return sum(card in WILDS for card in self.cards)

    @property
    def book(self) -> BookKind | None:
        if len(self.cards) < BOOK_SIZE:
            return None
        if self.rank == WILD:
            return "wild"
        return "natural" if WILDS.isdisjoint(self.cards) else "unnatural"

    def plus(self, cards: Sequence[Card]) -> "Meld":
        return Meld(self.rank, (*self.cards, *cards))

    def shown(self) -> ShownMeld:
        return {"rank": self.rank, "cards": list(self.cards), "book": self.book}


def most_wilds(naturals: int, wild_limit: WildLimit, cap: int = 0) -> int:
    if wild_limit == "minority":
        most = max(naturals - 1, 0)
    else:
        most = naturals // 2 if wild_limit == "half" else naturals
    return min(most, cap) if cap else most


def takes_wilds(book: BookKind | None, options: Options) -> bool:
    """Whether `wilds_on_books` lets a wild join a meld that is this kind of book, or none yet."""
    return book in (None, "wild") or options["wilds_on_books"] in ("any", book)


def bonus_for(book: BookKind, rank: str, options: Options) -> int:
    usual = options[BONUS[book]]
    return options["book_bonuses"].get(rank, usual) if book == "natural" else usual


def meld_to_join(melds: Sequence[Meld], rank: str, options: Options) -> tuple[int, Meld]:
    """The meld that cards of `rank` would go on, and its place. A new meld is empty."""
    for place, meld in enumerate(melds):
        if meld.rank == rank and not (options["closed_books"] and len(meld.cards) >= BOOK_SIZE):
            return place, meld
    return len(melds), Meld(rank)


def with_meld(melds: tuple[Meld, ...], place: int, meld: Meld) -> tuple[Meld, ...]:
    return (*melds[:place], meld, *melds[place + 1 :])


def with_items(
    melds: tuple[Meld, ...], items: Sequence[MeldItem], options: Options
) -> tuple[Meld, ...]:
    for item in items:
        place, meld = meld_to_join(melds, item["rank"], options)
        melds = with_meld(melds, place, meld.plus(item["cards"]))
    return melds


def has_books_to_go_out(melds: Sequence[Meld], options: Options) -> bool:
    books = [meld.book for meld in melds]
    return all(books.count(kind) >= options[NEEDED[kind]] for kind in BOOK_KINDS)


def fault_in_adding(meld: Meld, cards: Sequence[Card], options: Options) -> Refusal | None:
    """Why cards may not be laid on a meld, or start an empty one, if they may not."""
    if fault := fault_in(meld.plus(cards), options):
        return fault
    if not takes_wilds(meld.book, options) and not WILDS.isdisjoint(cards):
        return Refusal(
            "book_takes_no_wilds", f"Your {meld.book} book of {plural(meld.rank)} takes no wilds."
        )
    return None


def fault_in(meld: Meld, options: Options) -> Refusal | None:
    """Why a meld may not stand on the table, if it may not."""
    size, name = len(meld.cards), plural(meld.rank)
    if size < SMALLEST_MELD:
        if meld.rank == WILD and not options["wild_books"]:
            return Refusal("meld_too_small", _NO_WILD_MELDS)
        if meld.rank == "3":
            return Refusal("meld_too_small", _NO_THREES)
        return Refusal("meld_too_small", f"A meld needs 3 cards, and your {name} have {size}.")
    if size > BOOK_SIZE and options["closed_books"]:
        return Refusal("meld_too_large", f"A book closes at 7, and your {name} would have {size}.")
    if meld.rank == "3" or not THREES.isdisjoint(meld.cards):
        return Refusal("cannot_meld_threes", _NO_THREES)
    naturals = [card for card in meld.cards if card not in WILDS]
    for card in naturals:
        if RANK_OF[card] != meld.rank:
            return Refusal(
                "mixed_ranks", f"The {card_name(card)} doesn't belong in a meld of {name}."
            )
    if meld.rank == WILD and options["wild_books"]:
        return None
    if not naturals:
        if meld.rank == WILD:
            return Refusal("too_many_wilds", _NO_WILD_MELDS)
        return Refusal("too_many_wilds", f"A meld of {name} can't be made of wilds alone.")
    wilds = size - len(naturals)
    allowed = most_wilds(len(naturals), options["wild_limit"], options["most_wilds"])
    if wilds > allowed:
        if allowed and allowed == options["most_wilds"]:
            limit = f"no meld may have more than {allowed}"
        else:
            limit = f"with {counted(len(naturals), 'natural card')} may have {allowed or 'none'}"
        return Refusal(
            "too_many_wilds", f"Your {name} would have {counted(wilds, 'wild')}, and {limit}."
        )
    return None
