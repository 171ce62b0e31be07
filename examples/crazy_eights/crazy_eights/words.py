"""Sentences for `cardledger replay`."""

from cardledger.kit import RANK_OF, MatchEvent, Names, fanned
from crazy_eights.shapes import Event
from crazy_eights.table import Table


def tell(event: Event | MatchEvent, _table: Table, names: Names) -> list[str] | None:
    match event["type"]:
        case "hand_dealt" | "cards_drawn":
            return [f"{names[event['seat']]} gets {fanned(event['cards'])}."]
        case "starter_turned":
            return [f"{event['card']} starts the pile."]
        case "card_played":
            named = f", and names {event['suit']}" if RANK_OF[event["card"]] == "8" else ""
            return [f"{names[event['seat']]} plays {event['card']}{named}."]
    return None
