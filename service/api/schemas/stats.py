"""The queries and replies of statistics and leaderboards."""

from marshmallow import fields, validate

from cardledger.domain.games import GAMES
from cardledger.service.api.schemas.base import (
    Matching,
    Reply,
    about,
    boolean,
    choice,
    example,
    many,
    number,
    string,
    text,
)
from cardledger.service.api.schemas.examples import EXAMPLE_PLAYER_ID
from cardledger.service.api.schemas.queries import Query
from cardledger.service.api.schemas.requests import LONGEST_PLAYER_ID, LONGEST_POOL
from cardledger.service.history.read_models.queries import CURSOR
from cardledger.service.store.stored import DEFAULT_POOL

_RATING = "A cautious estimate of skill: three deviations below the likeliest. It starts from 1000."
_RANK = "From 1. Equal ratings share a rank."


def _fraction(description: str) -> fields.Float:
    return fields.Float(required=True, metadata=about(description))


class StatsQuery(Query):
    player_id = text(
        "Whose statistics. A player may leave it out.",
        1,
        LONGEST_PLAYER_ID,
        sample=EXAMPLE_PLAYER_ID,
    )


class LeaderboardQuery(Query):
    game = choice("Which game's ratings.", list(GAMES), required=True)
    pool = text("Which pool's ratings.", 1, LONGEST_POOL, load_default=DEFAULT_POOL)
    limit = fields.Integer(
        validate=validate.Range(1, 1000, error="Must be from {min} to {max}."),
        load_default=50,
        metadata=about("The most players to return."),
    )
    cursor = fields.String(
        validate=Matching(CURSOR, error="Must be a `next_cursor` of ours."),
        metadata=about("The `next_cursor` of the page before."),
    )


@example(level="hard", played=4, won=1)
class BotStats(Reply):
    """A player's games with a bot of one level on another side."""

    level = string()
    played = number()
    won = number()


@example(
    game="go_fish",
    played=12,
    won=7,
    resigned=1,
    best_score=10,
    mean_score=6.75,
    against_bots=[BotStats.example],
)
class GameStats(Reply):
    """A player's games of one kind, rated or not, without aborted and abandoned ones."""

    game = string()
    played = number()
    won = number("A shared win counts.")
    resigned = number()
    best_score = number()
    mean_score = _fraction("Over all that were played.")
    against_bots = many(BotStats, "By the level's name.")


@example(game="go_fish", pool="default", rating=1312, deviation=270.4, games=8, rank=41)
class PlayerRating(Reply):
    """A player's standing in one pool of one game."""

    game = string()
    pool = string()
    rating = number(_RATING)
    deviation = _fraction("How uncertain the skill still is, in points of rating.")
    games = number("How many rated games it rests on.")
    rank = number(_RANK)


@example(games=[GameStats.example], ratings=[PlayerRating.example])
class PlayerStats(Reply):
    """What the archive knows of a player. Both lists are empty for an unknown one."""

    games = many(GameStats, "By the game's name.")
    ratings = many(PlayerRating, "By game, and then pool.")


@example(rank=41, name="Ada", rating=1312, games=8, player_id=EXAMPLE_PLAYER_ID)
class RankedPlayer(Reply):
    """A line of a leaderboard."""

    rank = number(_RANK)
    name = string("The last that the player had in a rated game of this pool.", allow_none=True)
    rating = number(_RATING)
    games = number("How many rated games it rests on.")
    player_id = string("Shown to the operator only.", required=False)
    you = boolean("Only on the line of the player who asks.", required=False)


@example(players=[RankedPlayer.example], next_cursor=None)
class Leaderboard(Reply):
    """Players, the highest rating first."""

    players = many(RankedPlayer, "Among equals, whoever was rated first comes first.")
    next_cursor = string("Null on the last page.", allow_none=True)
