"""Getting a table together."""

from flask import Response

from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json
from cardledger.service.api.call import Call
from cardledger.service.api.routing import Routes, reply, reply_to_change
from cardledger.service.api.schemas import replies, requests
from cardledger.service.api.schemas.catalogue import Rules, catalogue
from cardledger.service.application import creating, seating
from cardledger.service.application.callers import GUEST, OPERATOR, SEAT, Caller
from cardledger.service.application.keeper import Done
from cardledger.service.application.tokens import Token, token_for
from cardledger.service.application.views import view_for

routes = Routes("lobby", "Creating games, and getting people into their seats.")

_JOIN = requests.JoinRequest()
_START = requests.StartRequest()
_REMATCH = requests.RematchRequest()
_TOKEN = requests.TokenRequest()


@routes.add("GET", "/v1/rules", "List the games and their options", replies={200: Rules})
def get_rules(_call: Call) -> Response:
    """Presets, options with their ranges and defaults, and bot levels."""
    return reply(catalogue())


@routes.add(
    "POST",
    "/v1/games",
    "Create a game",
    roles=(OPERATOR, GUEST),
    body=requests.NEW_GAME,
    replies={201: replies.CreatedGame},
)
def create_game(call: Call) -> Response:
    """The game is dealt at once, unless a seat is open.

    Where the server lets guests in, a guest may create a game with at most one `human` seat.
    """
    caller = call.caller(OPERATOR, GUEST) if call.services.config.guests else call.caller(OPERATOR)
    key = call.request_key(caller)
    new = creating.NewGame(**call.body(requests.NEW_GAME))
    done = creating.create_game(call.keeper, caller, key, new)
    game = done.game
    call.game_id = game.match.id
    created = {
        "id": game.match.id,
        "view": view_for(caller, game),
        # From the setup, so that a repeat gives away no token of someone who has joined since.
        "seat_tokens": [
            token_for(game, number) if seat["kind"] == "human" else None
            for number, seat in enumerate(game.match.setup.seats)
        ],
        "spectator_token": token_for(game, None),
        "invite_code": game.info.invite_code,
    }
    response = reply_to_change(done, created, 201)
    response.headers["Location"] = f"/v1/games/{game.match.id}"
    return response


@routes.add(
    "GET",
    "/v1/invites/<code>",
    "Preview an invite",
    roles=(OPERATOR, GUEST),
    replies={200: replies.View},
)
def preview_invite(call: Call, code: str) -> Response:
    """The game's public view. Keep its `commitment` before you join."""
    caller = call.caller(OPERATOR, GUEST)
    return reply(view_for(caller, call.store.reader.load(_invited_game(call, caller, code))))


@routes.add(
    "POST",
    "/v1/join",
    "Join a game",
    roles=(OPERATOR, GUEST),
    body=_JOIN,
    replies={200: replies.Seated},
    refusals=(404, 409),
)
def join_game(call: Call) -> Response:
    """Take an open seat. The game is dealt when the last one is taken."""
    caller = call.caller(OPERATOR, GUEST)
    key, body = call.request_key(caller), call.body(_JOIN)
    game_id = _invited_game(call, caller, body.pop("invite_code"))
    done = seating.join(call.keeper, caller, key, game_id, seating.Newcomer(**body))
    return reply_to_change(done, _seated(done))


@routes.add(
    "POST",
    "/v1/games/<game_id>/start",
    "Start with bots",
    roles=(OPERATOR, SEAT),
    body=_START,
    replies={200: replies.View},
    refusals=(409,),
)
def start_game(call: Call, game_id: str) -> Response:
    """Fill the open seats with bots, which deals the game."""
    access = call.admitted(game_id, OPERATOR, SEAT)
    key, body = call.request_key(access.caller), call.body(_START)
    done = seating.start_with_bots(call.keeper, access, key, body["level"])
    return reply_to_change(done, view_for(access.caller, done.game))


@routes.add(
    "POST",
    "/v1/games/<game_id>/rematch",
    "Ask for a rematch",
    roles=(SEAT,),
    body=_REMATCH,
    replies={200: replies.Seated},
    refusals=(409,),
)
def ask_for_rematch(call: Call, game_id: str) -> Response:
    """Take your seat in the one follow-up game, which is dealt once every person has asked.

    It has the same players and settings, and no stacked decks. Asking again gives the same token.
    """
    access = call.admitted(game_id, SEAT)
    key, body = call.request_key(access.caller), call.body(_REMATCH)
    done = creating.rematch(call.keeper, access, key, body["entropy"])
    number = access.caller.token.number if access.caller.token else 0
    return reply_to_change(done, _seated(done, number))


@routes.add(
    "POST",
    "/v1/games/<game_id>/seats/<int:seat>/token",
    "Issue a seat token",
    roles=(OPERATOR,),
    body=_TOKEN,
    replies={200: replies.IssuedToken},
)
def issue_token(call: Call, game_id: str, seat: int) -> Response:
    """One more token for a person's seat. In a live game, the table sees `token_issued`.

    A token also leads to its seat in a rematch, so the rematch is told too, and revokes too.
    """
    access = call.admitted(game_id, OPERATOR)
    key, body = call.request_key(access.caller), call.body(_TOKEN)
    done = seating.issue_token(call.keeper, access, key, seat, revoke=body["revoke"])
    return reply_to_change(done, {"token": token_for(done.game, seat, done.outcome)})


def _invited_game(call: Call, caller: Caller, code: str) -> str:
    limiter, limit = call.services.limiter, call.services.invite_guess_limit
    if caller.role == GUEST:
        limiter.check(limit, call.address)
    call.game_id = call.store.reader.invited_game(code.strip().upper())
    if call.game_id is None:
        if caller.role == GUEST:
            limiter.hit(limit, call.address)
        raise Refusal("not_found", "No game has this invite code.")
    return call.game_id


def _seated(done: Done, number: int = 0) -> Json:
    game, seat = done.game, done.outcome
    token = Token(token_for(game, seat, number), game.match.id, seat, number)
    # A repeat must not show a seat's cards to someone whose token has been revoked since.
    caller = Caller.holding(token) if token.opens(game) else Caller(GUEST, "")
    return {"id": game.match.id, "seat": seat, "token": token.text, "view": view_for(caller, game)}
