"""Looking back over a game: why each bot moved, and where `hard` would have played otherwise."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, TypedDict

from cardledger.domain.ledger.bot_check import obstacle
from cardledger.domain.ledger.positions import Position, positions
from cardledger.domain.markers import example
from cardledger.domain.match.bots import advise, dictated_move, level_on_turn
from cardledger.domain.match.evolve import undone_by
from cardledger.domain.match.view import SeatLog, turn_view
from cardledger.domain.notation import Names
from cardledger.domain.opponents import as_opponent
from cardledger.domain.shapes import Entry, Move
from cardledger.domain.values import AnyObject

MOST_MOMENTS = 20
_COACH = "hard"


@example(
    seq=12,
    played={"type": "ask", "rank": "4", "target": 1},
    suggested={"type": "ask", "rank": "9", "target": 1},
    reason="Ask for 9s: Bob asked for them two turns ago.",
    cost=4,
)
class Moment(TypedDict):
    """A move that the `hard` bot would not have made, knowing only what the seat knew."""

    seq: Annotated[int, "The move's entry. For the position, get the view `at` one less."]
    played: Annotated[Move, AnyObject("Move")]
    suggested: Annotated[Move, AnyObject("Move")]
    reason: Annotated[
        str | None,
        "For the suggestion. As in a hint, `Player 2` is seat 1. Null if a plug-in gives none.",
    ]
    cost: Annotated[
        int | None,
        "How much it mattered, by the bot's estimate: points in Hand and Foot, and hundredths "
        "of a card in Go Fish. Null if a plug-in's bot can't say.",
    ]


def judged_moves(
    entries: Sequence[Entry], seed: bytes, seat: int, names: Names, after: int = 0
) -> Iterator[tuple[int, Moment | None]]:
    """The seq of each of a seat's moves that follow `after` and stood, and any moment in it."""
    undone = {seq for entry in entries for seq in undone_by(entry)}
    for position in positions(entries):
        seq, move = position.entry["seq"], position.entry["move"]
        stood = seq > after and seq not in undone and position.entry["seat"] == seat
        if stood and move and move["type"] not in ("undo", "resign"):
            yield seq, _moment(position, move, seed, seat, names)


def most_important(moments: Iterable[Moment | None]) -> list[Moment]:
    ranked = sorted(filter(None, moments), key=lambda it: (-(it["cost"] or 0), it["seq"]))
    return ranked[:MOST_MOMENTS]


def reason_for(position: Position, seed: bytes, names: Names) -> str | None:
    """Why a bot or a timeout made a move, if that very bot is here to say so."""
    entry, match, log = position
    if "bot" not in entry or obstacle(position):
        return None
    if "fallback" in entry["bot"]:
        return "The bot failed, so a legal move was picked at random."
    advice = advise(match, seed, log, level_on_turn(match), names)
    return advice.reason if advice.move == entry["move"] else None


def _moment(
    position: Position, played: Move, seed: bytes, seat: int, names: Names
) -> Moment | None:
    entry, match, log = position
    if dictated_move(match, entry["by"]):
        return None
    suggested, reason, failure = advise(match, seed, log, _COACH, names)
    if failure or suggested == played:
        return None
    cost = None
    if regret := as_opponent(match.game.bots[_COACH]).regret:
        cost = round(regret(turn_view(match, seat), SeatLog(match.game, log, seat), played))
        if cost <= 0:
            return None
    return Moment(seq=entry["seq"], played=played, suggested=suggested, reason=reason, cost=cost)
