"""Hand and Foot in a record, and in words."""

from collections.abc import Iterable

from cardledger.domain.cards import RANKS, plural
from cardledger.domain.checks import (
    is_card,
    is_text,
    is_whole,
    list_of,
    object_of,
    one_of,
    or_null,
)
from cardledger.domain.hand_and_foot.cards import WILD
from cardledger.domain.hand_and_foot.table import Table
from cardledger.domain.notation import Names, Notation, counted, fanned, listed, spelled
from cardledger.domain.shapes import Event, Json

_ITEM = object_of({"rank": one_of((*RANKS, WILD)), "cards": list_of(is_card, least=1)})
_MOVES = {
    "draw": object_of({"type": is_text}),
    "take_train": object_of(
        {"type": is_text}, {"count": or_null(is_whole), "melds": list_of(_ITEM)}
    ),
    "meld": object_of({"type": is_text, "melds": list_of(_ITEM, least=1)}),
    "discard": object_of({"type": is_text, "card": is_card}),
}

_ENDINGS = {
    "went_out": "a player went out",
    "stock_empty": "the stock ran out",
    "stalemate": "nobody was drawing",
}
_SHEET_ROWS = {
    "melded_points": "Melded cards",
    "book_bonus": "Books",
    "red_three_bonus": "Red threes",
    "going_out_bonus": "Going out",
    "penalty": "Cards left",
    "total": "This round",
    "score": "Score",
}


def _tell(event: Event, table: Table, names: Names) -> list[str] | None:
    seat = event.get("seat", 0)
    who, cards = names[seat], event.get("cards", ())
    match event["type"]:
        case "dealt":
            return [f"Round {table.round} is dealt. Opening takes {table.minimum} points."]
        case "hand_dealt":
            return [f"{who} is dealt {fanned(cards)}.", f"  Foot: {fanned(table.feet[seat])}"]
        case "turn_started":
            return [f"It is {who}'s turn, holding {fanned(table.hands[seat])}."]
        case "cards_drawn":
            return [f"{who} draws {spelled(cards)}."]
        case "train_taken":
            return [f"{who} claims {event['claimed']} and takes {spelled(cards)} from the train."]
        case "melded" if len(table.melds[event["side"]][event["meld"]].cards) > len(cards):
            return [f"{who} adds {spelled(cards)} to the {plural(event['rank'])}."]
        case "melded":
            return [f"{who} melds {plural(event['rank'])}: {spelled(cards)}."]
        case "book_completed":
            return [f"The {plural(event['rank'])} are now a book: {event['book']}."]
        case "book_spoiled":
            return [f"The book of {plural(event['rank'])} is now {event['book']}."]
        case "opened":
            return [f"{who} opens with {event['points']} points."]
        case "discarded":
            return [f"{who} discards {event['card']}."]
        case "foot_picked_up":
            return [f"{who} picks up the foot: {fanned(cards)}."]
        case "red_three_laid":
            return [f"{who} lays out the red three {event['card']}."]
        case "replacements_drawn":
            return [f"{who} draws {spelled(cards)} as a replacement."]
        case "undo_required":
            return [f"{who} has nothing to discard and can't go out, so must undo."]
        case "went_out":
            return [f"{who} goes out."]
        case "round_scored":
            return _score_sheet(event, names)
    return None


def _score_sheet(sheet: Json, names: Names) -> list[str]:
    lines = [f"Round {sheet['round']} is over: {_ENDINGS[sheet['reason']]}. Score sheet:"]
    for side in sheet["sides"]:
        figures = {**side, "penalty": -side["penalty"]}
        lines += [
            f"  {_side_name(side['seats'], names)}",
            *(f"    {_meld_line(meld)}" for meld in side["melds"]),
            f"    Left with: {spelled(side['cards_left'])}",
            *(f"    {label:<13}{figures[name]:>7}" for name, label in _SHEET_ROWS.items()),
        ]
    return lines


def _lay_out(table: Table, names: Names) -> list[str]:
    lines = [f"Round {table.round}, minimum {table.minimum}, phase {table.phase}"]
    for side, melds in enumerate(table.melds):
        seats = table.seats_of(side)
        lines.append(f"{_side_name(seats, names)}, score {table.side_score(side)}")
        for seat in seats:
            foot = fanned(table.feet[seat]) if table.feet[seat] else "picked up"
            lines.append(f"  {names[seat]}'s hand: {fanned(table.hands[seat])}")
            lines.append(f"  {names[seat]}'s foot: {foot}")
        lines += (f"  {_meld_line(meld.shown())}" for meld in melds)
        if table.red_threes[side]:
            lines.append(f"  Red threes: {spelled(table.red_threes[side])}")
    return [
        *lines,
        f"Train (oldest first): {spelled(table.train)}",
        f"Stock ({counted(len(table.stock), 'card')}): {spelled(table.stock)}",
    ]


def _side_name(seats: Iterable[int], names: Names) -> str:
    return listed(names[seat] for seat in seats)


def _meld_line(meld: Json) -> str:
    kind = f"{meld['book']} book" if meld["book"] else "meld"
    return f"{kind.capitalize()} of {plural(meld['rank'])}: {spelled(meld['cards'])}"


NOTATION = Notation(moves=_MOVES, tell=_tell, lay_out=_lay_out)
