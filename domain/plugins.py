"""Finding the games and bot levels that other packages install."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import entry_points
from typing import TypeVar

from cardledger.domain.declarations import Shape
from cardledger.domain.game import LEVELS, Game, Strategy
from cardledger.domain.markers import SeenBy

GAMES_GROUP, BOTS_GROUP = "cardledger.games", "cardledger.bots"
# Of a game, a level, or a type of move or event.
NAME = re.compile(r"[a-z][a-z0-9_]{0,39}")
# A token has one digit for its seat.
_PLAYERS = range(2, 11)
# The arena's name for its baseline.
_RESERVED_LEVEL = "random"

_Offered = TypeVar("_Offered")


class BadPlugin(Exception):
    """A plug-in that can't be loaded, or that clashes with another. The message is one line."""


@dataclass(frozen=True)
class Bot:
    """A new level, for the named games, or with none named for every game."""

    level: str
    play: Strategy
    games: Sequence[str] = ()


def with_plugins(own: Sequence[Game]) -> dict[str, Game]:
    """Our own games and the installed ones, each with the levels that are installed for it."""
    games = {game.name: game for game in own}
    for source, game in _offered(GAMES_GROUP, Game):
        if fault := next(faults_in(game, list(games.values())), None):
            raise BadPlugin(f"{source} can't be used: {fault}.")
        games[game.name] = game
    for source, bot in _offered(BOTS_GROUP, Bot):
        if not NAME.fullmatch(bot.level) or bot.level == _RESERVED_LEVEL:
            raise BadPlugin(f"{source} can't be used: a level can't be called {bot.level!r}.")
        # A bot may know games that are not installed here.
        for name in games.keys() & (bot.games or games):
            if bot.level in games[name].bots:
                raise BadPlugin(f"{source} can't be used: {name} has a level {bot.level} already.")
            games[name] = _with_level(games[name], bot)
    return games


def faults_in(game: Game, others: Sequence[Game]) -> Iterator[str]:
    """Why a game can't be hosted beside `others`."""
    if not NAME.fullmatch(game.name):
        yield f"{game.name!r} is not a name like crazy_eights"
    if any(other.name == game.name for other in others):
        yield f"there is a game called {game.name} already"
    for rules in (game, *game.earlier):
        yield from _faults_of_rules(rules, game)
        for other in (older for each in others for older in (each, *each.earlier)):
            yield from _clashes("move", rules.move_shapes, other.move_shapes, other)
            yield from _clashes("event", rules.event_shapes, other.event_shapes, other)


def _faults_of_rules(rules: Game, newest: Game) -> Iterator[str]:
    if rules is not newest and (
        rules.name != newest.name or rules.rules_version >= newest.rules_version
    ):
        yield "its `earlier` rules must have its name, and a lower rules_version"
    if not rules.players or not set(rules.players) <= set(_PLAYERS):
        yield f"a game is for {_PLAYERS[0]} to {_PLAYERS[-1]} players"
    if not rules.presets or any(set(rules.presets) - set(it.by_preset) for it in rules.options):
        yield "it needs `presets`, and the same ones as were given to options_in"
    if not (rules.move_shapes and rules.event_shapes and rules.table_shape):
        yield "it must declare its `moves`, `events` and `table_view`"
    elif rules.table_shape.constant("game") != rules.name:
        yield f'its table_view needs the field `game: Literal["{rules.name}"]`'
    if not set(LEVELS) <= rules.bots.keys():
        yield f"it needs a bot for each of {', '.join(LEVELS)}"
    for name in (*rules.presets, *rules.bots, *rules.move_shapes, *rules.event_shapes):
        if not NAME.fullmatch(name):
            yield f"{name!r} is not a name like card_played"
    for shape in (*rules.move_shapes.values(), rules.table_shape):
        for part in (shape, *shape.nested()) if shape else ():
            if any(isinstance(field.seen_by, SeenBy) for field in part.fields.values()):
                yield f"{part.name} is not an event, so SeenBy hides nothing in it"
    # The spec names a schema after each of these, and has its own use for the ones given here.
    if "unknown" in rules.event_shapes:
        yield 'an event can\'t be "unknown"'
    named: dict[str, object] = {"Options": None, "Table": None}
    for shape in _nested_in(rules):
        if named.setdefault(shape.name, shape.declared) is not shape.declared:
            yield f"the name {shape.name} is taken. Give that TypedDict another"


def _nested_in(rules: Game) -> Iterator[Shape]:
    for shape in (*rules.move_shapes.values(), *rules.event_shapes.values(), rules.table_shape):
        yield from shape.nested() if shape else ()


def _clashes(
    what: str, ours: dict[str, Shape], theirs: dict[str, Shape], other: Game
) -> Iterator[str]:
    for kind, shape in ours.items():
        if theirs.get(kind, shape) != shape:
            yield f'its {what} "{kind}" differs from that of {other.title}. Give it another type'


def _with_level(game: Game, bot: Bot) -> Game:
    earlier = [_with_level(rules, bot) for rules in game.earlier]
    return replace(game, bots={**game.bots, bot.level: bot.play}, earlier=earlier)


def _offered(group: str, kind: type[_Offered]) -> Iterator[tuple[str, _Offered]]:
    for point in sorted(entry_points(group=group), key=lambda point: (point.name, point.value)):
        source = f"The plug-in {point.name} of {point.dist.name if point.dist else point.module}"
        try:
            offered = point.load()
        except Exception as error:
            why = " ".join(f"{type(error).__name__}: {error}".split())
            raise BadPlugin(f"{source} can't be loaded: {why}") from error
        if not isinstance(offered, kind):
            raise BadPlugin(f"{source} can't be used: {point.value} is not a {kind.__name__}.")
        yield source, offered
