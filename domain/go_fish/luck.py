"""Luck in Go Fish: drawing the very rank that was asked for."""

from collections.abc import Iterable, Iterator

from cardledger.domain.cards import RANK_OF
from cardledger.domain.events import MatchEvent
from cardledger.domain.go_fish.events import Event
from cardledger.domain.luck import Chance, Luck, odds_of_drawing


def _chances(events: Iterable[Event | MatchEvent]) -> Iterator[Chance]:
    stock: list[str] = []
    for event in events:
        match event["type"]:
            case "dealt":
                stock = [RANK_OF[card] for card in event["deck"]]
            case "hand_dealt" | "cards_drawn":
                del stock[: event["count"]]
            # The draw follows at once, whether or not the options reward a lucky one.
            case "missed" if stock:
                odds = odds_of_drawing(stock.count(event["rank"]), 1, len(stock))
                yield Chance(event["seat"], "lucky_draws", int(stock[0] == event["rank"]), odds)


LUCK = Luck(measures={"lucky_draws": "lucky draws"}, chances=_chances)
