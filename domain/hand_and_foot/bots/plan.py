"""Trying out melds before they are played."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Self

from cardledger.domain.cards import Card, remove
from cardledger.domain.hand_and_foot.cards import THREES, WILD, WILDS, by_rank, points
from cardledger.domain.hand_and_foot.laying import cards_in
from cardledger.domain.hand_and_foot.melds import (
    BONUS,
    BOOK_KINDS,
    BOOK_SIZE,
    NEEDED,
    SMALLEST_MELD,
    BookKind,
    bonus_for,
    most_wilds,
    takes_wilds,
)
from cardledger.domain.hand_and_foot.moves import MeldItem
from cardledger.domain.hand_and_foot.train import PAIR
from cardledger.domain.hand_and_foot.view import View


class Plan:
    """A hand and its side's melds, as they would be after `items`. It lays nothing illegal."""

    def __init__(self, view: View, seat: int | None = None, hand: Sequence[Card] = ()) -> None:
        """For the viewer, or for another `seat` and what is known of its `hand`."""
        table = view["table"]
        if seat is None:
            seat, hand = view["you"], table["hand"] or ()
        side = table["sides"][seat % len(table["sides"])]
        self.options = view["options"]
        self.in_foot = table["players"][seat]["in_foot"]
        self.partners_in_foot = all(
            table["players"][other]["in_foot"] for other in side["seats"] if other != seat
        )
        # Another seat's question is still to come.
        self.permission = table["permission"] if seat == view["you"] else "unasked"
        self.naturals: dict[str, list[Card]] = {}
        self.wilds: list[Card] = []
        self.threes: list[Card] = []
        self.take(hand)
        # The naturals and wilds of each meld that can still be added to.
        self.melds: dict[str, tuple[int, int]] = {}
        self.books = dict.fromkeys(BOOK_KINDS, 0)
        # What its natural books earn beyond the usual bonus.
        self.premiums = 0
        self.items: list[MeldItem] = []
        for meld in side["melds"]:
            wilds = sum(card in WILDS for card in meld["cards"])
            self._grow(meld["rank"], len(meld["cards"]) - wilds, wilds)

    def copy(self) -> Self:
        twin = copy(self)
        twin.naturals, twin.melds = self.naturals.copy(), self.melds.copy()
        twin.books = self.books.copy()
        return twin

    @property
    def opened(self) -> bool:
        return bool(self.melds) or any(self.books.values())

    @property
    def cards(self) -> list[Card]:
        naturals = [card for cards in self.naturals.values() for card in cards]
        return self.threes + naturals + self.wilds

    @property
    def size(self) -> int:
        return len(self.threes) + len(self.wilds) + sum(map(len, self.naturals.values()))

    @property
    def ranks(self) -> list[str]:
        """The ranks that are melded or held."""
        return list(self.melds | self.naturals)

    @property
    def points_laid(self) -> int:
        return points(cards_in(self.items), self.options)

    @property
    def book_bonus(self) -> int:
        usual = sum(self.options[BONUS[kind]] * count for kind, count in self.books.items())
        return usual + self.premiums

    @property
    def has_books(self) -> bool:
        return not any(map(self.lacks, BOOK_KINDS))

    @property
    def is_held_back(self) -> bool:
        """Whether a partner stands in the way of going out, books or no books."""
        return not self.partners_in_foot or self.permission == "refused"

    @property
    def must_ask(self) -> bool:
        return self.options["ask_partner"] and self.permission == "unasked"

    @property
    def may_go_out(self) -> bool:
        """Given a yes, if it has yet to ask."""
        return self.in_foot and not self.is_held_back and self.has_books

    def premium(self, rank: str) -> int:
        """What a natural book of a rank earns beyond the usual bonus."""
        return bonus_for("natural", rank, self.options) - self.options["natural_bonus"]

    def lacks(self, kind: BookKind) -> int:
        """How many more books of a kind the side needs to go out."""
        return max(self.options[NEEDED[kind]] - self.books[kind], 0)

    def held(self, rank: str) -> int:
        return len(self.naturals.get(rank, ()))

    def meld(self, rank: str) -> tuple[int, int]:
        return self.melds.get(rank, (0, 0))

    def can_claim(self, rank: str) -> bool:
        needs = self.options["pickup_needs"]
        if needs == "pair_or_meld" and 0 < self.short_of_book(rank) < BOOK_SIZE:
            return True
        return needs != "never" and self.held(rank) >= (1 if needs == "one" else PAIR)

    def short_of_book(self, rank: str) -> int:
        return BOOK_SIZE - sum(self.meld(rank))

    def take(self, cards: Sequence[Card]) -> None:
        groups = by_rank(cards)
        # Jokers first, as they score the most on the table and cost the most in the hand.
        self.wilds = sorted(self.wilds + groups.pop(WILD, []), reverse=True)
        self.threes = self.threes + [card for card in cards if card in THREES]
        for rank, group in groups.items():
            self.naturals[rank] = self.naturals.get(rank, []) + group

    def without(self, card: Card) -> Self:
        twin = self.copy()
        twin.naturals, twin.wilds, twin.threes = {}, [], []
        twin.take(_without(self.cards, [card]))
        return twin

    def can_lay(self, rank: str, naturals: int, wilds: int) -> bool:
        if naturals + wilds <= 0 or not 0 <= naturals <= self.held(rank) or wilds > len(self.wilds):
            return False
        laid_naturals, laid_wilds = self.meld(rank)
        if wilds and not takes_wilds(book_of(laid_naturals, laid_wilds), self.options):
            return False
        naturals, wilds = naturals + laid_naturals, wilds + laid_wilds
        size = naturals + wilds
        if size < SMALLEST_MELD or (size > BOOK_SIZE and self.options["closed_books"]):
            return False
        if rank == WILD:
            return bool(self.options["wild_books"])
        return wilds <= most_wilds(naturals, self.options["wild_limit"], self.options["most_wilds"])

    def lay(self, rank: str, naturals: int = 0, wilds: int = 0) -> bool:
        """Lay that many cards if the rules allow it, and say whether they did."""
        if not self.can_lay(rank, naturals, wilds):
            return False
        self._place(rank, self.naturals.get(rank, [])[:naturals], self.wilds[:wilds])
        return True

    def follow(self, items: Iterable[MeldItem]) -> None:
        """Lay melds that the rules have listed."""
        for item in items:
            groups = by_rank(item["cards"])
            wilds = groups.pop(WILD, [])
            self._place(item["rank"], groups.get(item["rank"], []), wilds)

    def lay_naturals(self, rank: str) -> None:
        """Lay every natural of a rank that can be laid without a wild."""
        while True:
            count = self.held(rank)
            if self.options["closed_books"]:
                count = min(count, self.short_of_book(rank))
            if not self.lay(rank, count):
                return

    def _place(self, rank: str, naturals: list[Card], wilds: list[Card]) -> None:
        if rest := _without(self.naturals.pop(rank, []), naturals):
            self.naturals[rank] = rest
        self.wilds = _without(self.wilds, wilds)
        self._grow(rank, len(naturals), len(wilds))
        self.items = [*self.items, {"rank": rank, "cards": naturals + wilds}]

    def _grow(self, rank: str, naturals: int, wilds: int) -> None:
        before = self.meld(rank)
        after = self.melds[rank] = before[0] + naturals, before[1] + wilds
        if kind := book_of(*before):
            self.books[kind] -= 1
            self.premiums -= self.premium(rank) * (kind == "natural")
        if kind := book_of(*after):
            self.books[kind] += 1
            self.premiums += self.premium(rank) * (kind == "natural")
            if self.options["closed_books"]:
                del self.melds[rank]


def book_of(naturals: int, wilds: int) -> BookKind | None:
    if naturals + wilds < BOOK_SIZE:
        return None
    return "wild" if not naturals else "unnatural" if wilds else "natural"


def _without(cards: list[Card], gone: list[Card]) -> list[Card]:
    rest = cards.copy()
    remove(rest, gone)
    return rest
