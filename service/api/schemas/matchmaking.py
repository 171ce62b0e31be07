"""The requests and replies of quick match."""

from typing import get_args

from marshmallow import ValidationError, post_load

from cardledger.domain.events import EXAMPLE_ID, LONGEST_TURN_SECONDS
from cardledger.domain.games import GAMES
from cardledger.domain.notation import listed
from cardledger.domain.shapes import Json
from cardledger.service.api.schemas.base import (
    Flag,
    Reply,
    Request,
    about,
    choice,
    example,
    instant,
    number,
    open_set,
    string,
    text,
    whole,
)
from cardledger.service.api.schemas.examples import EXAMPLE_PLAYER_ID, EXAMPLE_TICKET_ID
from cardledger.service.api.schemas.requests import LONGEST_NAME, LONGEST_PLAYER_ID, LONGEST_POOL
from cardledger.service.store.stored import DEFAULT_POOL
from cardledger.service.store.tickets import Outcome

USUAL_TTL_SECONDS = 300
LONGEST_TTL_SECONDS = 24 * 60 * 60
LONGEST_WAIT_FOR_BOTS_SECONDS = 60 * 60


# In a pool of its own, so that nobody real is matched with it.
@example(game="go_fish", pool="example", player_id=EXAMPLE_PLAYER_ID, name="Ada")
class TicketRequest(Request):
    """Players meet if they ask for the same game, preset, players, pool, rated and turn_seconds."""

    game = choice("What to play.", GAMES, required=True)
    preset = text("One of the game's presets. By default, its first.", 1, 64)
    players = whole("How many seats the table has. By default, the fewest that the game takes.", 1)
    pool = text("Whom to meet, and by which ratings.", 1, LONGEST_POOL, load_default=DEFAULT_POOL)
    rated = Flag(load_default=False, metadata=about("Whether the game counts for ratings."))
    turn_seconds = whole("Time for a person's turn.", 1, LONGEST_TURN_SECONDS, load_default=None)
    bots_after_seconds = whole(
        "After this long, bots take the empty seats, and the game is unrated. By default, never.",
        0,
        LONGEST_WAIT_FOR_BOTS_SECONDS,
        load_default=None,
    )
    ttl_seconds = whole(
        f"When the ticket expires. By default, {USUAL_TTL_SECONDS} plus any `bots_after_seconds`.",
        1,
        LONGEST_TTL_SECONDS,
    )
    player_id = text(
        "Who asks. The operator must give it, and a player can't.", 1, LONGEST_PLAYER_ID
    )
    name = text("Shown at the table, unless the player's token has one.", 1, LONGEST_NAME)

    @post_load
    def _by_the_game(self, sent: Json, **_: object) -> Json:
        game, bots_after = GAMES[sent["game"]], sent["bots_after_seconds"] or 0
        least, most = game.players[0], game.players[-1]
        usual = {"preset": game.presets[0], "players": least}
        wish = {**usual, "ttl_seconds": USUAL_TTL_SECONDS + bots_after, **sent}
        if wish["preset"] not in game.presets:
            raise ValidationError(f"Must be {listed(game.presets, 'or')}.", "preset")
        if wish["players"] not in game.players:
            raise ValidationError(f"{game.title} takes {least} to {most} players.", "players")
        if wish["ttl_seconds"] <= bots_after:
            raise ValidationError("Must be more than bots_after_seconds.", "ttl_seconds")
        return wish


@example(
    ticket_id=EXAMPLE_TICKET_ID,
    status="matched",
    game_id=EXAMPLE_ID,
    seat=1,
    expires_at=None,
)
class Ticket(Reply):
    """A player's search for a game. Only `searching` ever changes."""

    ticket_id = string()
    status = open_set("How the search stands.", ("searching", *get_args(Outcome)))
    game_id = string("Null unless it is `matched`.", allow_none=True)
    seat = number("The player's seat in that game.", allow_none=True)
    expires_at = instant("Null unless it is `searching`.", allow_none=True)
