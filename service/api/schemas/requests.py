"""Request bodies, other than moves."""

from typing import Any, get_args

import orjson
from marshmallow import ValidationError, fields, post_load

from cardledger.domain.events import LONGEST_TURN_SECONDS, OnTimeout
from cardledger.domain.game import Game
from cardledger.domain.games import GAMES, bot_levels
from cardledger.domain.shapes import Json
from cardledger.service.api.schemas.base import (
    CardField,
    Flag,
    ListOf,
    Request,
    Shaped,
    Tag,
    Union,
    UnionField,
    about,
    choice,
    example,
    ref,
    text,
    whole,
)
from cardledger.service.api.schemas.examples import EXAMPLE_INVITE_CODE, EXAMPLE_PLAYER_ID
from cardledger.service.api.schemas.games import camel_case
from cardledger.service.store.stored import DEFAULT_POOL, JoinPolicy

LONGEST_NAME = 64
LONGEST_PLAYER_ID = 128
LONGEST_POOL = 64
LONGEST_ENTROPY = 256
LARGEST_METADATA_BYTES = 4096
LONGEST_BOT_DELAY_MS = 60_000
_MOST_STACKED_DECKS, _MOST_STACKED_CARDS = 8, 432


def _name(**kwargs: Any) -> fields.String:
    return text("Shown to everyone at the table.", 1, LONGEST_NAME, **kwargs)


def _player_id() -> fields.String:
    return text(
        "Your own id for the player, unique within a game. Only the operator may set or see it.",
        1,
        LONGEST_PLAYER_ID,
        load_default=None,
    )


def _entropy() -> fields.String:
    return text(
        "Any text, mixed into the shuffle. Choose it after you have seen the game's commitment.",
        0,
        LONGEST_ENTROPY,
        load_default="",
    )


def _level() -> fields.String:
    return choice("The bot's strength.", bot_levels(), load_default="normal")


def _must_be_object(value: object) -> None:
    if not isinstance(value, dict):
        raise ValidationError("Must be a JSON object.")


def _must_be_small(value: Json) -> None:
    if len(orjson.dumps(value)) > LARGEST_METADATA_BYTES:
        raise ValidationError(f"Must be at most {LARGEST_METADATA_BYTES} bytes as compact JSON.")


@example(name="Ada", player_id=EXAMPLE_PLAYER_ID)
class HumanSeat(Request):
    """A seat for a person, whose token comes with the new game."""

    kind = Tag("human")
    name = _name(load_default=None)
    player_id = _player_id()


@example(level="hard")
class BotSeat(Request):
    """A seat for a computer opponent."""

    kind = Tag("bot")
    name = _name(load_default=None)
    level = _level()


@example()
class OpenSeat(Request):
    """A seat that anyone with the invite code may take, unless a `player_id` reserves it."""

    kind = Tag("open")
    player_id = _player_id()


NEW_SEAT = Union.of("NewSeat", "Who sits in a seat.", "kind", [HumanSeat, BotSeat, OpenSeat])


class _NewGame(Request):
    turn_seconds = whole(
        "Time for a person's turn, after which a bot plays it out.",
        1,
        LONGEST_TURN_SECONDS,
        load_default=None,
    )
    bot_delay_ms = whole("The pause before each bot move.", 0, LONGEST_BOT_DELAY_MS, load_default=0)
    hints = Flag(load_default=True, metadata=about("Whether players may ask for hints."))
    metadata = fields.Dict(
        load_default=None,
        validate=_must_be_small,
        metadata=about("Anything of yours, up to 4 KiB. Only the operator may set or see it."),
    )
    stacked_decks = ListOf(
        ListOf(CardField(), 0, _MOST_STACKED_CARDS),
        0,
        _MOST_STACKED_DECKS,
        load_default=list,
        metadata=about("For tests and tutorials: the cards to put on top of each round's deck."),
    )
    rated = Flag(
        load_default=False,
        metadata=about(
            "Whether it counts for ratings. Every person then needs a `player_id`, hints are off, "
            "and there are no bots or stacked decks."
        ),
    )
    pool = text("The ratings that it counts for.", 1, LONGEST_POOL, load_default=DEFAULT_POOL)
    host_seat = whole(
        "The one seat that may start, remove others or abort. The game is aborted if it leaves.",
        0,
        load_default=None,
    )
    join_policy = choice("`players` lets no guest in.", get_args(JoinPolicy), load_default="invite")
    fill_with_bots_after = whole(
        "Seconds until the open seats get bots, once a person is seated.",
        1,
        LONGEST_TURN_SECONDS,
        load_default=None,
    )
    on_timeout = choice(
        "Whether the third timeout in a row resigns a seat, or a bot stands in for ever.",
        get_args(OnTimeout),
        load_default="resign",
    )

    @post_load(pass_original=True)
    def _no_hints_if_rated(self, game: Json, sent: Json, **_: object) -> Json:
        return game | {"hints": False} if game["rated"] and "hints" not in sent else game


def options_schema(game: Game) -> Json:
    return {
        "type": "object",
        "description": f"House rules for {game.title}. `GET /v1/rules` gives the defaults.",
        "properties": {
            option.name: {**option.values.schema(), **about(option.explanation)}
            for option in game.options
        },
        "additionalProperties": False,
        "examples": [
            {game.options[0].name: game.options[0].default(game.presets[0], game.players[0])}
        ]
        if game.options
        else [{}],
    }


def _new_game(game: Game) -> type[Request]:
    name = camel_case(game.name)
    declared = {
        "__doc__": f"A new game of {game.title}.",
        "game": Tag(game.name),
        "seats": ListOf(UnionField(NEW_SEAT), game.players[0], game.players[-1], required=True),
        "preset": choice(
            "Where options that you don't set come from.",
            game.presets,
            load_default=game.presets[0],
        ),
        # The domain checks each option, from the declaration that also describes it.
        "options": Shaped(ref(f"{name}Options"), load_default=dict, validate=_must_be_object),
    }
    schema: type[Request] = type(f"New{name}Game", (_NewGame,), declared)
    return example(seats=[HumanSeat.example, OpenSeat.example, OpenSeat.example])(schema)


NEW_GAME = Union.of("NewGame", "A game to create.", "game", map(_new_game, GAMES.values()))


@example(invite_code=EXAMPLE_INVITE_CODE, name="Grace", entropy="f3b1c2")
class JoinRequest(Request):
    """Who joins, and where."""

    invite_code = text("In either case.", 1, 64, required=True)
    name = text(
        "Shown to everyone at the table. Required, except with a player token.",
        1,
        LONGEST_NAME,
    )
    seat = whole("The lowest open seat, unless you choose one.", 0, load_default=None)
    player_id = _player_id()
    entropy = _entropy()


@example(level="easy")
class StartRequest(Request):
    """The bots that fill the open seats."""

    level = _level()


@example(entropy="f3b1c2")
class RematchRequest(Request):
    """Your part in the rematch's shuffle."""

    entropy = _entropy()
    commitment = text(
        "The one that you were shown. If the rematch has another, you take no seat.",
        64,
        64,
        load_default=None,
    )


@example()
class CommitmentRequest(Request):
    """Asking for a commitment needs no settings."""


@example(revoke=False)
class TokenRequest(Request):
    """Whether the new token replaces the old ones."""

    revoke = Flag(load_default=False, metadata=about("End earlier tokens and their feeds."))


@example()
class AbortRequest(Request):
    """An abort needs no settings."""
