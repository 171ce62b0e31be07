"""The unions of every game's moves, events and tables."""

from collections.abc import Iterable, Mapping
from functools import cache

from cardledger.domain.declarations import Shape
from cardledger.domain.game import MATCH_EVENTS, MATCH_MOVES, Game
from cardledger.domain.games import GAMES, every_version, rules_of
from cardledger.service.api.schemas.base import Documented, Request, Union, whole
from cardledger.service.api.schemas.declared import reply_schema, request_schema


class Move(Request):
    expected_version = whole(
        "Refuse the move unless the game is at this version, or only time was returned since.", 0
    )


def camel_case(name: str) -> str:
    return name.title().replace("_", "")


@cache
def moves_of(game: str, rules_version: int | None = None) -> Union:
    rules = GAMES[game] if rules_version is None else rules_of(game, rules_version)
    return Union("Move", "", "type", _moves([rules]))


def _moves(games: Iterable[Game]) -> dict[str, Documented]:
    declared = [*((camel_case(game.name), game.move_shapes) for game in games), ("", MATCH_MOVES)]
    return {
        kind: _described(request_schema(shape, f"{camel_case(kind)}Move", prefix, Move), about)
        for kind, (prefix, shape, about) in _by_type(declared).items()
    }


def _events(games: Iterable[Game]) -> dict[str, Documented]:
    declared = [("", MATCH_EVENTS), *((camel_case(game.name), game.event_shapes) for game in games)]
    return {
        kind: _described(reply_schema(shape, f"{camel_case(kind)}Event", prefix), about)
        for kind, (prefix, shape, about) in _by_type(declared).items()
    }


def _tables(games: Iterable[Game]) -> dict[str, Documented]:
    return {
        game.name: reply_schema(game.table_shape, f"{prefix}Table", prefix)()
        for game in games
        if game.table_shape and (prefix := camel_case(game.name))
    }


def _by_type(
    declared: Iterable[tuple[str, Mapping[str, Shape]]],
) -> dict[str, tuple[str, Shape, list[str]]]:
    """Games may share a type if they give it one shape. Each one's words for it are kept."""
    found: dict[str, tuple[str, Shape, list[str]]] = {}
    for prefix, shapes in declared:
        for kind, shape in shapes.items():
            found.setdefault(kind, (prefix, shape, []))[2].append(shape.about)
    return found


def _described(schema: type[Documented], sentences: Iterable[str]) -> Documented:
    schema.__doc__ = " ".join(dict.fromkeys(sentences))
    return schema()


MOVE = Union(
    "Move",
    "A move of any game. Each item of `legal_moves` can be posted as it is.",
    "type",
    _moves(every_version()),
    earlier=tuple(
        schema
        for game in GAMES.values()
        for old in game.earlier
        for schema in _moves([old]).values()
    ),
)
EVENT = Union(
    "Event",
    "One thing that happened. Fields that the caller may not know are left out.",
    "type",
    _events(every_version()),
    unknown="UnknownEvent",
)
TABLE = Union("Table", "The position, as the caller may see it.", "game", _tables(GAMES.values()))
