"""What a hand and its melds are worth, in points."""

from collections.abc import Iterator, Sequence
from math import fsum, inf

from cardledger.domain.cards import RANK_OF, Card
from cardledger.domain.dice import power
from cardledger.domain.hand_and_foot.bots.plan import Plan, book_of
from cardledger.domain.hand_and_foot.bots.weights import Weights
from cardledger.domain.hand_and_foot.cards import NATURALS, THREES, WILD, WILDS, points
from cardledger.domain.hand_and_foot.melds import (
    BONUS,
    BOOK_KINDS,
    BOOK_SIZE,
    SMALLEST_MELD,
    BookKind,
    bonus_for,
)
from cardledger.domain.hand_and_foot.train import PAIR


class Appraisal:
    """Blends what cards would score now with what they promise if the round goes on.

    `threat` is the chance that it does not go on. Ranks are appraised one by one, so trying a
    change to one of them is cheap.
    """

    def __init__(self, plan: Plan, weights: Weights, threat: float = 0) -> None:
        self._options, self._weights, self._threat = plan.options, weights, threat
        self._bonus = {kind: plan.options[BONUS[kind]] for kind in BOOK_KINDS}
        self._goal: dict[BookKind, float] = dict(self._bonus)
        if plan.lacks("natural"):
            self._goal["natural"] += weights.needed_natural
        if plan.lacks("unnatural"):
            self._goal["unnatural"] *= weights.needed_unnatural_share
        self._premiums = {rank: plan.premium(rank) for rank in plan.options["book_bonuses"]}
        needs = plan.options["pickup_needs"]
        # How many cards of a rank it takes to claim another.
        self._claimers = {"one": 1, "never": inf}.get(needs, PAIR)
        if plan.in_foot:
            self._burden = (0, weights.single_in_foot, weights.pair_in_foot)
            self._three, self._wild = weights.three_in_foot, weights.wild_in_foot
        else:
            self._burden = (0, weights.single, weights.pair)
            self._three, self._wild = weights.three, weights.wild
        if plan.lacks("wild"):
            self._wild += weights.wild_book_share * self._bonus["wild"] / BOOK_SIZE
        self._for_partner = weights.laid_for_partner if plan.options["teams"] else 0
        # By rank, the worth of the best pickup that a pair would allow.
        self._claims: dict[str, float] = {}

    def watch(self, plan: Plan, train: Sequence[Card]) -> None:
        """From now on, value the cards that could claim a part of `train` on a later turn."""
        claims: dict[str, float] = {}
        worth = 0.0
        for card in reversed(train):
            worth += self.of_gaining(plan, card) + self._weights.card_taken
            if card in NATURALS:
                claims[RANK_OF[card]] = max(claims.get(RANK_OF[card], 0), worth)
        self._claims = claims

    def worth(self, plan: Plan) -> float:
        """Cards melded before the plan began are left out, so only plans of one turn compare."""
        worth = fsum(self._of_rank(plan, rank) for rank in plan.ranks) + plan.points_laid
        worth += fsum(map(self._of_three, plan.threes)) + fsum(map(self._of_wild, plan.wilds))
        if self._options["closed_books"]:
            for kind, count in plan.books.items():
                worth += count * self._blend(self._bonus[kind], self._goal[kind])
            worth += plan.premiums
        return worth

    def hopes(self, plan: Plan) -> float:
        """The bonuses to be expected from books that are not finished yet."""
        return fsum(
            self._promise(rank, plan.meld(rank)[0] + plan.held(rank), plan.meld(rank)[1])
            for rank in plan.ranks
            if plan.short_of_book(rank) > 0
        )

    def of_gaining(self, plan: Plan, card: Card) -> float:
        return self._of_card(plan, card, others_held=0)

    def of_keeping(self, plan: Plan, card: Card) -> float:
        return self._of_card(plan, card, others_held=-1)

    def best_lay(self, plan: Plan, rank: str) -> tuple[float, int, int]:
        """The most that laying cards on a rank gains, and the naturals and wilds that gain it."""
        (naturals, wilds), held = plan.meld(rank), plan.held(rank)
        before, value = self._of_rank(plan, rank), self._options["card_points"][rank]
        best = (0.0, 0, 0)
        for more, more_wilds in _lays(plan, rank):
            if plan.can_lay(rank, more, more_wilds):
                gain = self._of_cards(rank, naturals + more, wilds + more_wilds, held - more)
                gain += value * more - before
                for card in plan.wilds[:more_wilds]:
                    gain += points([card], self._options) - self._of_wild(card)
                best = max(best, (gain, more, more_wilds))
        return best

    def _of_card(self, plan: Plan, card: Card, others_held: int) -> float:
        if card in THREES:
            return self._of_three(card)
        if card in WILDS:
            return self._of_wild(card)
        rank = RANK_OF[card]
        return self._of_rank(plan, rank, others_held + 1) - self._of_rank(plan, rank, others_held)

    def _of_three(self, card: Card) -> float:
        return self._blend(-points([card], self._options), -self._three)

    def _of_wild(self, card: Card) -> float:
        value = points([card], self._options)
        return self._blend(-value, value + self._wild)

    def _of_rank(self, plan: Plan, rank: str, more_held: int = 0) -> float:
        return self._of_cards(rank, *plan.meld(rank), plan.held(rank) + more_held)

    def _of_cards(self, rank: str, naturals: int, wilds: int, held: int) -> float:
        weights, laid, kind = self._weights, naturals + wilds, book_of(naturals, wilds)
        in_hand = 0 if rank == WILD else self._options["card_points"][rank] * held
        now = (bonus_for(kind, rank, self._options) if kind else 0) - in_hand
        later = self._promise(rank, naturals + held, wilds) + in_hand + self._for_partner * laid
        if not laid and held < SMALLEST_MELD:
            later -= self._burden[held]
        if held >= self._claimers:
            later += weights.claiming_pair + weights.pair_claim_share * self._claims.get(rank, 0)
        elif held:
            later += weights.single_claim_share * self._claims.get(rank, 0)
        return self._blend(now, later)

    def _promise(self, rank: str, naturals: int, wilds: int) -> float:
        """The book bonus to be expected from that many cards of a rank."""
        weights, size = self._weights, naturals + wilds
        premium = 0 if wilds else self._premiums.get(rank, 0)
        if kind := book_of(naturals, wilds):
            left_over = size - BOOK_SIZE if self._options["closed_books"] else 0
            return self._goal[kind] + premium + self._promise(rank, left_over, 0)
        if not naturals:
            return self._goal["wild"] * size / BOOK_SIZE
        further = BOOK_SIZE - size - 1
        if wilds:
            chance = weights.unnatural_chance * power(weights.unnatural_decay, further)
            return chance * self._goal["unnatural"]
        chance = weights.natural_chance * power(weights.natural_decay, further)
        return chance * max(self._goal["natural"] + premium, self._goal["unnatural"] - self._wild)

    def _blend(self, now: float, later: float) -> float:
        return self._threat * now + (1 - self._threat) * later


def _lays(plan: Plan, rank: str) -> Iterator[tuple[int, int]]:
    """The naturals and wilds worth trying: all, all but a pair, or just enough for a book."""
    held, short = plan.held(rank), plan.short_of_book(rank)
    if held:
        yield held, 0
        yield held - PAIR, 0
    if 0 < short < held:
        yield short, 0
    if plan.wilds and held < short:
        yield held, short - held
        if held == PAIR and short == BOOK_SIZE:
            yield PAIR, 1
