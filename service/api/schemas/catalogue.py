"""`/v1/rules`: the games and their options, from the declarations that validate them."""

from collections.abc import Sequence
from functools import cache

from cardledger.domain.game import LEVELS, Game
from cardledger.domain.games import GAMES, bot_levels
from cardledger.domain.options import Option
from cardledger.domain.shapes import Json
from cardledger.service.api.schemas.base import (
    Reply,
    Shaped,
    example,
    many,
    mapping,
    number,
    open_set,
    string,
    strings,
)


@cache
def catalogue() -> Json:
    return {"games": [_describe_game(game) for game in GAMES.values()], "bot_levels": bot_levels()}


def _describe_game(game: Game) -> Json:
    return {
        "game": game.name,
        "title": game.title,
        "rules_version": game.rules_version,
        "min_players": game.players[0],
        "max_players": game.players[-1],
        "presets": list(game.presets),
        "default_preset": game.presets[0],
        "bot_levels": list(game.bots),
        "options": [
            _describe_option(option, game.presets, game.players) for option in game.options
        ],
    }


def _describe_option(option: Option, presets: Sequence[str], players: range) -> Json:
    values = option.values.schema()
    # A field of this name collides with one that openapi-python-client gives every model.
    values.pop("additionalProperties", None)
    return {
        "name": option.name,
        "title": option.title,
        "description": option.explanation,
        **values,
        **({"needs": dict(option.needs.values)} if option.needs else {}),
        "defaults": {preset: option.default(preset, players[0]) for preset in presets},
        "defaults_by_players": {
            preset: {str(count): option.default(preset, count) for count in players}
            for preset in presets
        },
    }


_EXAMPLE = _describe_game(next(iter(GAMES.values())))


@example(**_EXAMPLE["options"][0])
class OptionRules(Reply):
    """A house rule. It is also the JSON Schema of the values that the option takes."""

    name = string()
    title = string("Its label on a form.")
    description = string("One line for a form.")
    type = open_set("Its JSON type.", ("boolean", "integer", "string", "array", "object"))
    minimum = number(required=False)
    maximum = number(required=False)
    enum = Shaped({"type": "array", "items": {}}, "Its only values.")
    items = mapping("An array's items.", required=False)
    min_items = number(required=False, data_key="minItems")
    max_items = number(required=False, data_key="maxItems")
    properties = mapping("An object's keys, which are merged over the default.", required=False)
    needs = mapping(
        "By other option, the values that this one needs. Without them, it must be as in the "
        "default preset, and is so if you leave it out.",
        required=False,
    )
    defaults = mapping("By preset, for the fewest players.")
    defaults_by_players = mapping("By preset, and then by the number of players.")


@example(**{**_EXAMPLE, "options": [OptionRules.example]})
class GameRules(Reply):
    """A game that can be created."""

    game = string("The name to create it by.")
    title = string()
    rules_version = number()
    min_players = number()
    max_players = number()
    presets = strings()
    default_preset = string()
    bot_levels = strings("The levels that can play it.", required=False)
    options = many(OptionRules, "Its house rules.")


@example(games=[GameRules.example], bot_levels=list(LEVELS))
class Rules(Reply):
    """Enough to draw a "new game" form."""

    games = many(GameRules, "Every game that this server hosts.")
    bot_levels = strings("Ours, weakest first, and then any that plug-ins add.")
