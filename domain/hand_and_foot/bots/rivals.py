"""What can be known of the other sides: their melds, and the cards they took from the train."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cardledger.domain.cards import Card
from cardledger.domain.hand_and_foot.bots.plan import Plan
from cardledger.domain.hand_and_foot.cards import WILD
from cardledger.domain.hand_and_foot.events import Entry
from cardledger.domain.hand_and_foot.melds import BOOK_KINDS, BOOK_SIZE
from cardledger.domain.hand_and_foot.view import View


class Rival(NamedTuple):
    # Its side's melds, and only those of its cards that it was seen to take.
    plan: Plan
    cards: int


def rivals_of(view: View, log: Sequence[Entry]) -> list[Rival]:
    """The players of other sides, starting with the next to play."""
    table, you = view["table"], view["you"]
    players, sides = len(table["players"]), len(table["sides"])
    known = known_cards(log, players)
    seats = [(you + step) % players for step in range(players) if step % sides]
    return [Rival(Plan(view, seat, known[seat]), table["players"][seat]["cards"]) for seat in seats]


def known_cards(log: Sequence[Entry], players: int) -> list[list[Card]]:
    """By seat, the cards taken from the train in this round that have not been played since."""
    known: list[list[Card]] = [[] for _ in range(players)]
    played_later: list[Counter[Card]] = [Counter() for _ in range(players)]
    for entry in reversed(log):
        for event in reversed(entry["events"]):
            if event["type"] == "discarded":
                played_later[event["seat"]][event["card"]] += 1
            elif event["type"] == "melded":
                for card in event["cards"]:
                    played_later[event["seat"]][card] += 1
            elif event["type"] == "train_taken":
                for card in event["cards"]:
                    if played_later[event["seat"]][card]:
                        played_later[event["seat"]][card] -= 1
                    else:
                        known[event["seat"]].append(card)
            elif event["type"] == "dealt":
                return known
    return known


def cards_short_of_going_out(plan: Plan) -> int:
    """Roughly how many more cards the books that a side needs would take."""
    shorts = sorted(
        max(plan.short_of_book(rank) - plan.held(rank), 0)
        for rank, meld in plan.melds.items()
        if sum(meld) < BOOK_SIZE and rank != WILD
    )
    lacking = sum(plan.lacks(kind) for kind in BOOK_KINDS if kind != "wild")
    wilds = plan.lacks("wild") and plan.short_of_book(WILD) + BOOK_SIZE * (plan.lacks("wild") - 1)
    return sum([*shorts, *[BOOK_SIZE] * lacking][:lacking]) + wilds
