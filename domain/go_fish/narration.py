"""Go Fish in words."""

from cardledger.domain.cards import plural
from cardledger.domain.events import MatchEvent, seat_in
from cardledger.domain.go_fish.events import Event
from cardledger.domain.go_fish.table import Table
from cardledger.domain.notation import Names, Notation, counted, fanned, listed, spelled


def _tell(event: Event | MatchEvent, table: Table, names: Names) -> list[str] | None:
    seat = seat_in(event) or 0
    who = names[seat]
    match event["type"]:
        case "dealt":
            return ["The pack is shuffled."]
        case "hand_dealt":
            return [f"{who} is dealt {fanned(event['cards'])}."]
        case "asked":
            target = event["target"]
            return [
                f"{who} asks {names[target]} for {plural(event['rank'])}.",
                f"  {who} holds {fanned(table.hands[seat])}.",
                f"  {names[target]} holds {fanned(table.hands[target])}.",
            ]
        case "cards_given":
            return [f"{who} gives {spelled(event['cards'])} to {names[event['to']]}."]
        case "missed":
            return [f'{names[event["target"]]} says "Go fish".']
        case "cards_drawn":
            return [f"{who} draws {spelled(event['cards'])}."]
        case "card_shown":
            return [f"{who} shows {event['card']}, the rank asked for, and goes again."]
        case "book_laid":
            return [f"{who} lays a book of {plural(event['rank'])}: {spelled(event['cards'])}."]
    return None


def _lay_out(table: Table, names: Names) -> list[str]:
    lines = []
    for name, hand, books in zip(names, table.hands, table.books, strict=True):
        laid = listed(map(plural, books)) if books else "none"
        lines += [name, f"  Hand: {fanned(hand)}", f"  Books: {laid}"]
    return [*lines, f"Stock ({counted(len(table.stock), 'card')}): {spelled(table.stock)}"]


NOTATION = Notation(tell=_tell, lay_out=_lay_out)
