"""How the hard opponent sees a position."""

from collections.abc import Sequence

from cardledger.domain.cards import Card
from cardledger.domain.dice import power
from cardledger.domain.hand_and_foot.bots import tactics
from cardledger.domain.hand_and_foot.bots.appraisal import Appraisal
from cardledger.domain.hand_and_foot.bots.plan import Plan
from cardledger.domain.hand_and_foot.bots.rivals import Rival, cards_short_of_going_out, rivals_of
from cardledger.domain.hand_and_foot.bots.weights import Weights
from cardledger.domain.hand_and_foot.events import Entry
from cardledger.domain.hand_and_foot.view import View

# Never quite zero, so that of two equally useless cards the costlier one goes first.
LEAST_THREAT = 0.002


class Outlook:
    def __init__(self, view: View, log: Sequence[Entry], weights: Weights) -> None:
        self.view, self.weights = view, weights
        self.table, self.options = view["table"], view["options"]
        self.plan = Plan(view)
        self.rivals = rivals_of(view, log)
        self.next_rival = self.rivals[0].plan
        # The chance that the round ends before this seat's next turn.
        self.threat = 1.0 if self.is_last_turn else self._threat()
        self.own = Appraisal(self.plan, weights, self.threat)
        self._theirs = Appraisal(self.next_rival, weights)
        pickup, needs = self.options["train_pickup"], self.options["pickup_needs"]
        if pickup == "any_card" and needs != "never" and self.table["phase"] == "play":
            self.own.watch(self.plan, self.table["train"])

    @property
    def is_last_turn(self) -> bool:
        return tactics.is_last_turn(self.view)

    def gift(self, card: Card) -> float:
        """What a card would be worth to the next rival."""
        if self.options["pickup_needs"] == "never":
            return 0
        return self._theirs.of_gaining(self.next_rival, card)

    def _threat(self) -> float:
        safe = 1 - LEAST_THREAT
        for rival in self.rivals:
            safe *= 1 - self._chance_of_going_out(rival)
        return 1 - safe

    def _chance_of_going_out(self, rival: Rival) -> float:
        if not (rival.plan.in_foot and rival.plan.partners_in_foot):
            return 0
        short = cards_short_of_going_out(rival.plan)
        return self.weights.threat * power(self.weights.threat_per_card_short, short)
