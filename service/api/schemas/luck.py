"""The query and reply of a luck report."""

from marshmallow import fields

from cardledger.domain.games import GAMES
from cardledger.service.api.schemas.base import (
    Reply,
    about,
    boolean,
    choice,
    example,
    many,
    number,
    one,
    string,
)
from cardledger.service.api.schemas.stats import StatsQuery


class LuckQuery(StatsQuery):
    game = choice("Only this kind of game.", list(GAMES), load_default=None)


@example(got=41, expected=37.52, percentile=72.9)
class LuckCount(Reply):
    """What came from the deck, against what the cards left in it made likely."""

    got = number()
    expected = fields.Float(required=True)
    percentile = fields.Float(
        required=True, metadata=about("From 0 to 100: how often fair deals give fewer.")
    )


@example(
    game="go_fish",
    name="lucky_draws",
    got=33,
    expected=36.1,
    percentile=29.1,
    unusual=False,
    rivals=LuckCount.example,
)
class LuckMeasure(LuckCount):
    """One measure of a player's luck. `rivals` is the same for all seats of the other sides."""

    game = string()
    name = string()
    unusual = boolean("Whether it stands out, allowing for the report's other measures.")
    rivals = one(LuckCount)


@example(
    games=50,
    measures=[LuckMeasure.example],
    flagged=False,
    summary="Over 50 games, this player's cards were within ordinary luck: lucky draws (33 against "
    "36.1 expected).",
)
class LuckReport(Reply):
    """A player's cards across the archived games that were dealt and not stacked."""

    games = number()
    measures = many(LuckMeasure, "Empty for an unknown player.")
    flagged = boolean("Whether any measure is `unusual`. Fair deals flag about 1 player in 20.")
    summary = string("A sentence that the player can be shown.")
