"""The bots' reasons, in words."""

from collections.abc import Callable, Sequence

from cardledger.domain.cards import RANK_OF, plural
from cardledger.domain.go_fish.events import Entry
from cardledger.domain.go_fish.moves import Move
from cardledger.domain.go_fish.view import View
from cardledger.domain.notation import Names, in_words
from cardledger.domain.opponents import Choice


def because(view: View, ask: Move, why: str | Callable[[Names], str]) -> Choice[Move]:
    def reason(names: Names) -> str:
        whom = f" {names[ask['target']]}" if len(view["table"]["players"]) > 2 else ""
        clause = why if isinstance(why, str) else why(names)
        return f"Ask{whom} for {plural(ask['rank'])}: {clause}."

    return Choice(ask, reason)


def evidence(view: View, log: Sequence[Entry], ask: Move, names: Names) -> str:
    """The latest sign that the ask's target holds its rank."""
    target, rank, turns = ask["target"], ask["rank"], 0
    for entry in reversed(log):
        for event in reversed(entry["events"]):
            sign = None
            if event["type"] == "turn_started":
                turns += 1
            elif event["type"] == "card_shown":
                if (event["seat"], RANK_OF[event["card"]]) == (target, rank):
                    sign = "drew one and showed it"
            elif event["type"] == "cards_given":
                if (event["to"], event["rank"]) == (target, rank):
                    sign = f"was handed {in_words(event['count'])} of them"
            elif event["type"] == "asked" and (event["seat"], event["rank"]) == (target, rank):
                sign = "asked for them" if view["options"]["must_hold"] else None
            if sign:
                when = "last turn" if turns == 1 else f"{in_words(turns)} turns ago"
                return f"{names[target]} {sign} {when}"
    return f"{names[target]} must have one"


def odds(chance: float) -> str:
    """No finer than the estimate is."""
    percent = 5 * round(chance * 20)
    return "under 5%" if percent < 5 else "over 95%" if percent > 95 else f"about {percent}%"
