"""What the asks, misses and draws so far say about each hand."""

from collections import Counter
from collections.abc import Sequence
from math import fsum, prod

from cardledger.domain.cards import RANK_OF, RANKS, SUITS
from cardledger.domain.events import MatchEvent
from cardledger.domain.go_fish.events import Entry, Event
from cardledger.domain.go_fish.view import View

FITTING_PASSES = 4


class PublicHand:
    """A hand as the whole table can know it."""

    def __init__(self) -> None:
        self.known = dict.fromkeys(RANKS, 0)
        # For each other card, oldest first, the ranks that it can't be.
        self.unknown: list[set[str]] = []

    def draw(self, count: int, ruled_out: Sequence[str]) -> None:
        self.unknown += [set(ruled_out) for _ in range(count)]

    def reveal(self, rank: str, count: int) -> None:
        """The hand holds at least `count` of a rank."""
        for _ in range(count - self.known[rank]):
            fitting = [out for out in self.unknown if rank not in out]
            oldest = fitting[0]
            self.unknown.remove(oldest)
            self.known[rank] += 1
            # It may have been any of these, so they keep only what was true of the oldest too.
            for out in fitting:
                out &= oldest

    def reveal_newest(self, rank: str) -> None:
        self.unknown.pop()
        self.known[rank] += 1

    def rule_out(self, rank: str) -> None:
        for out in self.unknown:
            out.add(rank)

    def part_with(self, rank: str, count: int) -> None:
        self.reveal(rank, count)
        self.known[rank] -= count


class Knowledge:
    """Where the cards are likely to be, from one seat's point of view."""

    def __init__(self, view: View, log: Sequence[Entry]) -> None:
        table = view["table"]
        self.hands = [PublicHand() for _ in table["players"]]
        self.held = Counter(RANK_OF[card] for card in table["hand"] or ())
        self._book_size = view["options"]["book_size"]
        self._lucky_draw = view["options"]["lucky_draw"]
        self._must_hold = view["options"]["must_hold"]
        for entry in log:
            self._hear(entry["events"])
        self._others = [hand for seat, hand in enumerate(self.hands) if seat != view["you"]]
        booked = Counter(rank for player in table["players"] for rank in player["books"])
        self.unplaced = {
            rank: len(SUITS)
            - self.held[rank]
            - booked[rank] * self._book_size
            - sum(hand.known[rank] for hand in self._others)
            for rank in RANKS
        }
        self._odds = self._fit(table["stock"])

    def chance(self, seat: int, rank: str) -> float:
        """The chance that another seat holds a rank."""
        hand = self.hands[seat]
        if hand.known[rank]:
            return 1
        if rank not in self._odds:
            return 0
        by_card = [
            self._odds[rank] / fsum(map(self._odds.__getitem__, ranks))
            for ranks in self._candidates(hand)
            if rank in ranks
        ]
        if self._must_hold:
            return 1 - prod(1 - chance for chance in by_card)
        # Free asks rule out so many ranks that a hand's cards are far from independent.
        copies = min(self.unplaced[rank], self._book_size - 1)
        return 1 - prod([1 - min(fsum(by_card) / copies, 1)] * copies)

    def _hear(self, events: Sequence[Event | MatchEvent]) -> None:
        hands, dealing = self.hands, True
        previous = events[0]
        for event in events:
            match event["type"]:
                case "asked":
                    if self._must_hold:
                        hands[event["seat"]].reveal(event["rank"], 1)
                    dealing = False
                case "missed":
                    hands[event["target"]].rule_out(event["rank"])
                case "hand_dealt" | "cards_drawn":
                    # Unless it is shown, which comes next, the card was not the lucky one.
                    missed = [previous["rank"]] if previous["type"] == "missed" else []
                    hands[event["seat"]].draw(event["count"], missed if self._lucky_draw else [])
                case "cards_given":
                    hands[event["seat"]].part_with(event["rank"], event["count"])
                    hands[event["seat"]].rule_out(event["rank"])
                    hands[event["to"]].known[event["rank"]] += event["count"]
                case "card_shown":
                    hands[event["seat"]].reveal_newest(RANK_OF[event["card"]])
                case "book_laid":
                    hand = hands[event["seat"]]
                    if previous["type"] == "cards_drawn":
                        hand.reveal_newest(event["rank"])
                    hand.part_with(event["rank"], self._book_size)
                    # Only the deal can leave a third card behind a pair.
                    if not dealing:
                        hand.rule_out(event["rank"])
            previous = event

    def _candidates(self, hand: PublicHand) -> list[list[str]]:
        """The ranks that each unknown card could be. One that would make a book is not there."""
        possible = [
            rank
            for rank, count in self.unplaced.items()
            if count > 0 and hand.known[rank] < self._book_size - 1
        ]
        return [[rank for rank in possible if rank not in out] for out in hand.unknown]

    def _fit(self, stock: int) -> dict[str, float]:
        """Scale each rank's odds until the hands and the stock expect just its unplaced cards."""
        odds = {rank: float(count) for rank, count in self.unplaced.items() if count > 0}
        cards = [ranks for hand in self._others for ranks in self._candidates(hand) if ranks]
        for _ in range(FITTING_PASSES if odds else 0):
            shares = dict.fromkeys(odds, stock / fsum(odds.values()))
            for ranks in cards:
                share = 1 / fsum(map(odds.__getitem__, ranks))
                for rank in ranks:
                    shares[rank] += share
            odds = {rank: self.unplaced[rank] / (share or 1) for rank, share in shares.items()}
        return odds
