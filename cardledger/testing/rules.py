"""That a game keeps to its declarations and its own rules. Each check yields what is wrong."""

from collections.abc import Iterator
from random import Random

import orjson

from cardledger.domain.game import MATCH_EVENTS
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.ledger.story import scene, seat_names, story
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match.evolve import fold
from cardledger.domain.match.moves import decide
from cardledger.domain.match.state import Match
from cardledger.domain.match.view import legal_moves, view
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Move
from cardledger.testing.sampling import random_value

_MOVES_TRIED = 10


def entry_is_declared(ledger: Ledger) -> Iterator[str]:
    shapes = MATCH_EVENTS | ledger.match.game.event_shapes
    for event in ledger.history[-1]["events"]:
        if event["type"] not in shapes:
            yield f"The event {event['type']} is not among the game's `events`."
        elif not shapes[event["type"]].allows(event):
            yield f"The event {event} is not as {shapes[event['type']].name} declares it."


def views_are_declared(ledger: Ledger) -> Iterator[str]:
    match, shape = ledger.match, ledger.match.game.table_shape
    for seat in everyone_at(match):
        table = view(match, seat)["table"]
        if shape and not shape.allows(table):
            yield f"The view {table} is not as {shape.name} declares it."
    if len(match.game.scores(match.table)) != len(match.seats):
        yield "`scores` must give one score for each seat."


def listed_moves_are_accepted(ledger: Ledger, rng: Random) -> Iterator[str]:
    match = ledger.match
    before, moves = _seen(match), legal_moves(match, _on_turn(match))
    for move in rng.sample(moves, min(len(moves), _MOVES_TRIED)):
        if not match.game.has_move(move):
            yield f"The legal move {move} is not as the game's `moves` declare it."
        elif refusal := _refusal_of(ledger, move):
            yield f"The legal move {move} is refused: {refusal.detail}"
        if _seen(match) != before:
            yield f"Deciding {move} changed the table. Its `copy` must share nothing that changes."


def other_moves_are_played_or_refused(ledger: Ledger, rng: Random) -> Iterator[str]:
    game = ledger.match.game
    for shape in rng.choices(list(game.move_shapes.values()), k=_MOVES_TRIED):
        refusal = _refusal_of(ledger, random_value(rng, shape))
        if refusal and refusal.code not in game.refusals:
            yield f"The code {refusal.code} is not among the game's `refusals`."


def record_holds(ledger: Ledger) -> Iterator[str]:
    record = orjson.loads(orjson.dumps(ledger.record()))
    if not (verdict := verify(record)).holds:
        yield f"Its record does not verify at entry {verdict.seq}: {verdict.reason}"
    if _seen(fold(orjson.loads(orjson.dumps(ledger.log)))) != _seen(ledger.match):
        yield "Replaying its log gives another table. Only `evolve` may change one."
    names = seat_names([None] * len(ledger.match.seats))
    told = [*story(record["entries"], names), *scene(record["entries"], 1, names)]
    if not all(isinstance(line, str) for line in told):
        yield "Its `notation` must give lines of text."


def everyone_at(match: Match) -> list[int | None]:
    return [None, *range(len(match.seats))]


def _seen(match: Match) -> bytes:
    return orjson.dumps([view(match, seat) for seat in everyone_at(match)])


def _on_turn(match: Match) -> int:
    assert match.turn
    return match.turn.seat


def _refusal_of(ledger: Ledger, move: Move) -> Refusal | None:
    try:
        decide(ledger.match, ledger.seed, _on_turn(ledger.match), move)
    except Refusal as refusal:
        return refusal
    return None
