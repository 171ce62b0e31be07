"""The requests and replies of player tokens, and of a player's own games."""

from cardledger.domain.shapes import EXAMPLE_TIME
from cardledger.service.api.schemas.base import (
    Flag,
    Reply,
    Request,
    about,
    example,
    instant,
    many,
    string,
    text,
    whole,
)
from cardledger.service.api.schemas.declared import reply_of
from cardledger.service.api.schemas.examples import EXAMPLE_PLAYER_ID
from cardledger.service.api.schemas.requests import LONGEST_NAME, LONGEST_PLAYER_ID
from cardledger.service.application import my_games

_DAY_SECONDS = 24 * 60 * 60


@example(player_id=EXAMPLE_PLAYER_ID, name="Ada")
class PlayerTokenRequest(Request):
    """Whose token it is, and for how long."""

    player_id = text("Your own id for the player.", 1, LONGEST_PLAYER_ID, required=True)
    name = text("Shown at every table that it sits down at.", 1, LONGEST_NAME, load_default=None)
    ttl_seconds = whole("How long it lasts.", 1, 365 * _DAY_SECONDS, load_default=30 * _DAY_SECONDS)
    revoke = Flag(
        load_default=False, metadata=about("End the player's earlier tokens and their feeds.")
    )


@example(token=f"clp_ZXhhbXBsZS1hZGE.QWRh.1800000000000.{'x' * 32}", expires_at=EXAMPLE_TIME)
class IssuedPlayerToken(Reply):
    """A credential for one person's device."""

    token = string()
    expires_at = instant()


@example(player_id=EXAMPLE_PLAYER_ID, name="Ada", expires_at=EXAMPLE_TIME)
class Me(Reply):
    """The holder of a player token."""

    player_id = string()
    name = string("Null if the token was issued without one.", allow_none=True)
    expires_at = instant("When the token expires.")


MyGame = reply_of(my_games.MyGame)


@example(games=[MyGame.example], next_cursor=None)
class MyGames(Reply):
    """A player's games, the latest change first."""

    games = many(MyGame, "A page that is not the last may still be short.")
    next_cursor = string("Null on the last page.", allow_none=True)
