"""A competent amateur, who remembers the last few rounds of asks."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from random import Random

from cardledger.domain.cards import of_rank
from cardledger.domain.go_fish.bots.reasons import because, evidence
from cardledger.domain.go_fish.events import Entry
from cardledger.domain.go_fish.moves import Move
from cardledger.domain.go_fish.view import View, legal_asks
from cardledger.domain.opponents import Choice, opponent

ASKS_REMEMBERED = 12

HOLDS, UNKNOWN, LACKS = 1, 0, -1


@opponent(version="0.2.0")
def play(view: View, log: Sequence[Entry], rng: Random) -> Choice[Move]:
    """Ask for what was heard asked for, avoid what was just refused, and work on the best rank."""
    heard = _heard(_remembered(log), view["options"]["must_hold"])
    hand = view["table"]["hand"] or []

    def appeal(ask: Move) -> tuple[int, int, float]:
        news = heard.get((ask["target"], ask["rank"]), UNKNOWN)
        # With nothing to go on but refusals, any rank is as good as another.
        held = 0 if news == LACKS else len(of_rank(hand, ask["rank"]))
        return news, held, rng.random()

    ask = max(legal_asks(view), key=appeal)
    news = heard.get((ask["target"], ask["rank"]), UNKNOWN)
    if news == HOLDS:
        return because(view, ask, partial(evidence, view, log, ask))
    if news == LACKS or not of_rank(hand, ask["rank"]):
        return because(view, ask, "every rank in hand has been tried lately, so it is a guess")
    return because(view, ask, "of the asks not tried lately, none is nearer to a book")


def _remembered(log: Sequence[Entry]) -> list[Entry]:
    """Only play is counted, or a server could make it forget by writing entries of its own."""
    play = (
        entry
        for entry in reversed(log)
        if entry["move"] or any(event["type"] == "dealt" for event in entry["events"])
    )
    return list(islice(play, ASKS_REMEMBERED))[::-1]


def _heard(entries: Sequence[Entry], must_hold: bool) -> dict[tuple[int, str], int]:
    """The latest news of each seat and rank. An ask leaves its target with none, hit or miss."""
    heard = {}
    for entry in entries:
        for event in entry["events"]:
            if event["type"] == "asked":
                if must_hold:
                    heard[event["seat"], event["rank"]] = HOLDS
                heard[event["target"], event["rank"]] = LACKS
            elif event["type"] == "cards_given":
                heard[event["to"], event["rank"]] = HOLDS
            elif event["type"] == "book_laid":
                heard[event["seat"], event["rank"]] = LACKS
    return heard
