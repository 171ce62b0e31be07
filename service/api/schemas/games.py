"""The unions of every game's moves, events and tables."""

from functools import cache
from importlib import import_module

from cardledger.domain.games import GAMES
from cardledger.service.api.schemas import common
from cardledger.service.api.schemas.base import Union
from cardledger.service.api.schemas.common import GameSchemas


def schemas_of(game: str) -> GameSchemas:
    """A game's schemas are `SCHEMAS` in the module of this package that has its name."""
    schemas: GameSchemas = import_module(f"{__package__}.{game}").SCHEMAS
    return schemas


@cache
def moves_of(game: str) -> Union:
    return Union.of("Move", "", "type", [*schemas_of(game).moves, *common.MOVES])


_ALL = [schemas_of(game) for game in GAMES]

MOVE = Union.of(
    "Move",
    "A move of any game. Each item of `legal_moves` can be posted as it is.",
    "type",
    [*(move for schemas in _ALL for move in schemas.moves), *common.MOVES],
)
EVENT = Union.of(
    "Event",
    "One thing that happened. Fields that the caller may not know are left out.",
    "type",
    [*common.EVENTS, *(event for schemas in _ALL for event in schemas.events)],
    unknown="UnknownEvent",
)
TABLE = Union.of(
    "Table", "The position, as the caller may see it.", "game", [schemas.table for schemas in _ALL]
)
