"""Hand and Foot in words."""

from collections.abc import Iterable

from cardledger.domain.cards import plural
from cardledger.domain.events import MatchEvent, seat_in
from cardledger.domain.hand_and_foot.events import Event
from cardledger.domain.hand_and_foot.melds import ShownMeld
from cardledger.domain.hand_and_foot.sheets import RoundEnding, ScoreSheet, SideSheet
from cardledger.domain.hand_and_foot.table import Table
from cardledger.domain.notation import Names, Notation, counted, fanned, listed, spelled

_ENDINGS: dict[RoundEnding, str] = {
    "went_out": "a player went out",
    "stock_empty": "the stock ran out",
    "stalemate": "nobody was drawing",
}


def _tell(event: Event | MatchEvent, table: Table, names: Names) -> list[str] | None:
    seat = seat_in(event) or 0
    who = names[seat]
    match event["type"]:
        case "dealt":
            return [f"Round {table.round} is dealt. Opening takes {_minimums(table, names)}."]
        case "hand_dealt":
            hand, foot = fanned(event["cards"]), fanned(table.feet[seat])
            return [f"{who} is dealt {hand}.", f"  Foot: {foot}"]
        case "card_turned_up":
            fate = "goes under the stock" if event["buried"] else "starts the train"
            return [f"{event['card']} is turned up, and {fate}."]
        case "partner_asked":
            return [f"{who} asks {names[event['partner']]} for leave to go out."]
        case "partner_answered":
            return [f"{who} says {'yes' if event['yes'] else 'no'}."]
        case "turn_started":
            return [f"It is {who}'s turn, holding {fanned(table.hands[seat])}."]
        case "cards_drawn":
            return [f"{who} draws {spelled(event['cards'])}."]
        case "train_taken":
            taken = spelled(event["cards"])
            return [f"{who} claims {event['claimed']} and takes {taken} from the train."]
        case "melded":
            cards, rank = spelled(event["cards"]), plural(event["rank"])
            if len(table.melds[event["side"]][event["meld"]].cards) > len(event["cards"]):
                return [f"{who} adds {cards} to the {rank}."]
            return [f"{who} melds {rank}: {cards}."]
        case "book_completed":
            return [f"The {plural(event['rank'])} are now a book: {event['book']}."]
        case "book_spoiled":
            return [f"The book of {plural(event['rank'])} is now {event['book']}."]
        case "opened":
            return [f"{who} opens with {event['points']} points."]
        case "discarded":
            return [f"{who} discards {event['card']}."]
        case "foot_picked_up":
            return [f"{who} picks up the foot: {fanned(event['cards'])}."]
        case "red_three_laid":
            return [f"{who} lays out the red three {event['card']}."]
        case "replacements_drawn":
            return [f"{who} draws {spelled(event['cards'])} as a replacement."]
        case "undo_required":
            return [f"{who} has nothing to discard and can't go out, so must undo."]
        case "went_out":
            return [f"{who} goes out."]
        case "round_scored":
            return _score_sheet(event, names)
    return None


def _minimums(table: Table, names: Names) -> str:
    if not table.options["minimum_scores"]:
        return f"{table.minimum} points"
    sides = map(table.seats_of, range(len(table.melds)))
    return "; ".join(f"{table.minimum_of(it[0])} for {_side_name(it, names)}" for it in sides)


def _score_sheet(sheet: ScoreSheet, names: Names) -> list[str]:
    lines = [f"Round {sheet['round']} is over: {_ENDINGS[sheet['reason']]}. Score sheet:"]
    for side in sheet["sides"]:
        lines += [
            f"  {_side_name(side['seats'], names)}",
            *(f"    {_meld_line(meld)}" for meld in side["melds"]),
            f"    Left with: {spelled(side['cards_left'])}",
            *(f"    {label:<13}{points:>7}" for label, points in _rows(side).items()),
        ]
    return lines


def _rows(side: SideSheet) -> dict[str, int]:
    return {
        "Melded cards": side["melded_points"],
        "Books": side["book_bonus"],
        "Red threes": side["red_three_bonus"],
        "Going out": side["going_out_bonus"],
        "Cards left": -side["penalty"],
        "This round": side["total"],
        "Score": side["score"],
    }


def _lay_out(table: Table, names: Names) -> list[str]:
    minimum = _minimums(table, names).removesuffix(" points")
    lines = [f"Round {table.round}, minimum {minimum}, phase {table.phase}"]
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


def _meld_line(meld: ShownMeld) -> str:
    kind = f"{meld['book']} book" if meld["book"] else "meld"
    return f"{kind.capitalize()} of {plural(meld['rank'])}: {spelled(meld['cards'])}"


NOTATION = Notation(tell=_tell, lay_out=_lay_out)
