"""The events that all games share, in words."""

import orjson

from cardledger.domain.events import EndReason, GameCreated, Result, seat_in
from cardledger.domain.games import rules_of
from cardledger.domain.ledger.faults import quoted
from cardledger.domain.match.moves import TIMEOUTS_TO_RESIGN
from cardledger.domain.notation import Names, counted, listed, spelled
from cardledger.domain.shapes import By, Event

_ENDINGS: dict[EndReason, str] = {
    "completed": "The game is over.",
    "stalemate": "The game ends in a stalemate.",
    "resigned": "The game ends by resignation.",
    "aborted": "The game is aborted.",
    "abandoned": "The game is ended as abandoned.",
}


def tell(event: Event, mover: int | None, names: Names, by: By = "player") -> list[str]:
    """The lines that tell an event. One that nobody has words for is shown as it is."""
    seat = seat_in(event)
    who = names[(mover if seat is None else seat) or 0]
    match event["type"]:
        case "game_created":
            return _creation(event, names)
        case "seat_joined":
            entropy = (
                f"the entropy {quoted(event['entropy'])}" if event["entropy"] else "no entropy"
            )
            return [f"{who} joins, with {entropy}."]
        case "seat_left":
            return [f"{who} {'is removed from' if event['removed'] else 'leaves'} seat {seat}."]
        case "bot_seated":
            return [f"A bot ({event['level']}) takes seat {event['seat']}."]
        case "token_issued":
            revoked = ", and the earlier ones are revoked" if event["revoked"] else ""
            return [f"A new token is issued for {who}{revoked}."]
        case "dealt":
            return [f"Round {event['round']} is dealt."]
        case "reshuffled":
            return [f"The stock is made anew from {counted(event['count'], 'card')}."]
        case "starter_drawn":
            return [f"{who} is drawn to start."]
        case "turn_started":
            return [f"It is {who}'s turn."]
        case "timed_out":
            return [f"{who}'s turn has run out."]
        case "time_returned":
            return [f"{who} gets back {event['ms'] / 1000:.1f} seconds that an outage took."]
        case "resigned" if by == "timeout":
            return [f"{who} forfeits, after {TIMEOUTS_TO_RESIGN} timeouts in a row."]
        case "resigned":
            return [f"{who} resigns."]
        case "undone":
            entries = "entry" if len(event["seqs"]) == 1 else "entries"
            return [f"{who} takes back {entries} {listed(map(str, event['seqs']))}."]
        case "game_finished":
            return tell_result(event, names, by)
    return [as_json(event)]


def tell_result(result: Result, names: Names, by: By = "player") -> list[str]:
    winners = [names[seat] for seat in result["winners"]] or ["Nobody"]
    ending = _ENDINGS.get(result["reason"], f"The game is over ({result['reason']}).")
    if (result["reason"], by) == ("resigned", "timeout"):
        ending = "The game ends by forfeit."
    scores = (f"{name} {score}" for name, score in zip(names, result["scores"], strict=True))
    return [
        f"{ending} {listed(winners)} {'wins' if len(winners) == 1 else 'win'}.",
        f"Scores: {', '.join(scores)}.",
    ]


def as_json(value: object) -> str:
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()


def _creation(event: GameCreated, names: Names) -> list[str]:
    title = rules_of(event["game"], event["rules_version"]).title
    lines = [f"A game of {title} is created, with the id {quoted(event['id'])}."]
    for number, seat in enumerate(event["seats"]):
        kind = f"{seat['level']} bot" if seat["kind"] == "bot" else seat["kind"]
        lines.append(f"  Seat {number} ({kind}): {names[number]}")
    lines.append(f"  Options: {as_json(event['options'])}")
    if event["turn_seconds"]:
        lines.append(f"  A turn may take {counted(event['turn_seconds'], 'second')}.")
    if "on_timeout" in event:
        lines.append("  Timeouts never resign a seat.")
    lines.append(f"  Commitment: {event['commitment']}")
    for number, top in enumerate(event["stacked_decks"], start=1):
        if top:
            lines.append(f"  The deck of round {number} is stacked with {spelled(top)}.")
    return lines
