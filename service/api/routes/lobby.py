"""Getting a table together."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Response

from cardledger.domain.refusal import InvalidField
from cardledger.service.api.addresses import prefix_of
from cardledger.service.api.call import Call
from cardledger.service.api.routing import Routes, no_content, reply, reply_to_command
from cardledger.service.api.schemas import replies, requests
from cardledger.service.api.schemas.catalogue import Rules, catalogue
from cardledger.service.application import creating, leaving, rematching, seating
from cardledger.service.application.callers import GUEST, OPERATOR, PLAYER, READERS, SEAT, Caller
from cardledger.service.application.invites import UnknownInvite, require_invited
from cardledger.service.application.links import links_for
from cardledger.service.application.player_access import repeat_missed_erasure
from cardledger.service.application.tokens import Token, token_for
from cardledger.service.application.views import view_for

routes = Routes("lobby", "Creating games, and getting people into their seats.")


@routes.add("GET", "/v1/rules", "List the games and their options", replies={200: Rules})
def get_rules(_call: Call) -> Response:
    """Presets, options with their ranges and defaults, and bot levels."""
    return reply(catalogue())


@routes.add(
    "POST",
    "/v1/games",
    "Create a game",
    roles=(OPERATOR, PLAYER, GUEST),
    guests_by_setting=True,
    body=requests.NEW_GAME,
    replies={201: replies.CreatedGame},
)
def create_game(call: Call) -> Response:
    """The game is dealt at once, unless a seat is open.

    A player takes the one `human` seat, and gets its own token back in `seat_tokens`. To add
    entropy, it reserves an open seat with its own `player_id` instead, and then joins. Where the
    server lets guests in, a guest may create a game with at most one `human` seat.
    """
    caller, new = call.asked.caller, creating.NewGame(**call.asked.body)
    done = creating.create_game(call.commands, caller, call.asked.key, new)
    repeat_missed_erasure(call.commands, caller)
    game = done.game
    call.game_id = game.match.id
    created = {
        "id": game.match.id,
        "view": view_for(caller, game),
        # From the setup, so that a repeat gives away no token of someone who has joined since.
        "seat_tokens": [
            (caller.credential or token_for(game, number)) if seat["kind"] == "human" else None
            for number, seat in enumerate(game.match.setup.seats)
        ],
        "spectator_token": token_for(game, None),
        "invite_code": game.info.invite_code,
    }
    response = reply_to_command(created, 201, is_repeat=done.is_repeat)
    response.headers["Location"] = f"{prefix_of(call.request.root_path)}/v1/games/{game.match.id}"
    return response


@routes.add(
    "GET",
    "/v1/invites/<code>",
    "Preview an invite",
    roles=(OPERATOR, PLAYER, GUEST),
    replies={200: replies.View},
)
def preview_invite(call: Call, code: str) -> Response:
    """The game's public view. Keep its `commitment` before you join."""
    code = code.strip().upper()
    with _invited_game(call, code) as game_id:
        game = call.store.reader.load(game_id)
        require_invited(game.info, code)
    return reply(view_for(call.asked.caller, game))


@routes.add(
    "POST",
    "/v1/join",
    "Join a game",
    roles=(OPERATOR, PLAYER, GUEST),
    body=requests.JoinRequest(),
    replies={200: replies.Seated},
    refusals=(404, 409),
)
def join_game(call: Call) -> Response:
    """Take an open seat. The game is dealt when the last one is taken."""
    asked = call.asked
    if asked.body.setdefault("name", None) is None and not asked.caller.player:
        raise InvalidField(("name",), "Missing data for required field.")
    code = asked.body.pop("invite_code").strip().upper()
    who = seating.Newcomer(**asked.body, invite_code=code)
    with _invited_game(call, code) as game_id:
        seated = seating.join(call.commands, asked.caller, asked.key, game_id, who)
    repeat_missed_erasure(call.commands, asked.caller)
    return _seated(asked.caller, seated)


@routes.add(
    "POST",
    "/v1/games/<game_id>/start",
    "Start with bots",
    roles=(OPERATOR, SEAT),
    right=seating.require_right_to_start,
    body=requests.StartRequest(),
    replies={200: replies.View},
    refusals=(409,),
)
def start_game(call: Call, game_id: str) -> Response:
    """Fill the open seats with bots, which deals the game. A host is the only seat that may."""
    asked = call.asked
    done = call.commands.handle(seating.StartWithBots(asked.access, asked.key, asked.body["level"]))
    return reply_to_command(view_for(asked.caller, done.game), is_repeat=done.is_repeat)


@routes.add(
    "POST",
    "/v1/games/<game_id>/rematch",
    "Ask for a rematch",
    roles=(SEAT,),
    body=requests.RematchRequest(),
    replies={200: replies.Seated},
    refusals=(409,),
)
def ask_for_rematch(call: Call, game_id: str) -> Response:
    """Take your seat in the one follow-up game, which is dealt once every person has asked.

    It has the same players and settings, and no stacked decks. Asking again gives the same token.
    If it was called off before its deal, this makes a new offer.
    """
    asked, may_be_rated = call.asked, not call.services.config.strict_ratings
    wish = rematching.RematchWish(**asked.body, may_be_rated=may_be_rated)
    seated = rematching.rematch(call.commands, asked.access, asked.key, wish)
    return _seated(asked.caller, seated)


@routes.add(
    "POST",
    "/v1/games/<game_id>/rematch/commitment",
    "Get the rematch's commitment",
    roles=(SEAT,),
    body=requests.CommitmentRequest(),
    replies={200: replies.Commitment},
    refusals=(409,),
)
def commit_to_rematch(call: Call, game_id: str) -> Response:
    """Keep it, and then choose your `entropy`. This makes no offer, and takes no seat."""
    return reply(rematching.next_deal(call.commands, call.asked.access)._asdict())


@routes.add(
    "DELETE",
    "/v1/games/<game_id>/seats/<int:seat>",
    "Leave a seat",
    roles=(OPERATOR, SEAT, PLAYER),
    parameters=("IdempotencyKey",),
    replies={204: None},
    refusals=(400, 409, 413, 415, 422),
    path_examples={"seat": 1},
)
def leave_seat(call: Call, game_id: str, seat: int) -> Response:
    """Before the deal: leave, withdraw from a rematch, or as host or operator remove someone.

    The seat is open again, and its tokens end. An open seat loses its reservation. A player who
    deletes their own open seat in a rematch declines it, and it is aborted.
    """
    leaving.leave(call.commands, call.asked.access, call.request_key(call.asked.caller), seat)
    return no_content()


@routes.add(
    "GET", "/v1/games/<game_id>/links", "Get the links", roles=READERS, replies={200: replies.Links}
)
def get_links(call: Call, game_id: str) -> Response:
    """The invite code, and spectator tokens for this game and its rematch."""
    return reply(links_for(call.store, call.asked.caller, call.asked.game))


@routes.add(
    "POST",
    "/v1/games/<game_id>/seats/<int:seat>/token",
    "Issue a seat token",
    roles=(OPERATOR,),
    body=requests.TokenRequest(),
    replies={200: replies.IssuedToken},
)
def issue_token(call: Call, game_id: str, seat: int) -> Response:
    """One more token for a person's seat. In a live game, the table sees `token_issued`.

    A token also leads to its seat in a rematch, so the rematch is told too, and revokes too.
    """
    asked, revoke = call.asked, call.asked.body["revoke"]
    issued = seating.issue_token(call.commands, asked.access, asked.key, seat, revoke=revoke)
    token = token_for(issued.game, seat, issued.number)
    return reply_to_command({"token": token}, is_repeat=issued.is_repeat)


@contextmanager
def _invited_game(call: Call, code: str) -> Iterator[str]:
    """The id of the code's game. A code that is refused, here or within, counts as a guess."""
    caller = call.asked.caller
    limiter, limit = call.services.limiter, call.services.invite_guess_limit
    guesser = f"player {caller.player_id}" if caller.player else call.address
    if caller.role != OPERATOR:
        limiter.check(limit, guesser)
    try:
        call.game_id = call.store.reader.invited_game(code)
        if call.game_id is None:
            raise UnknownInvite
        yield call.game_id
    except UnknownInvite:
        if caller.role != OPERATOR:
            limiter.hit(limit, guesser)
        raise


def _seated(caller: Caller, seated: seating.Seated) -> Response:
    game, seat, is_repeat, number = seated
    if caller.player:
        # A seat token would outlive the revocation of the player's.
        text = caller.player.text
    else:
        text = token_for(game, seat, number)
        token = Token(text, game.match.id, seat, number)
        # A repeat must not show a seat's cards to someone whose token has ended since.
        caller = Caller.holding(token) if token.opens(game) else Caller(GUEST, "")
    body = {"id": game.match.id, "seat": seat, "token": text, "view": view_for(caller, game)}
    return reply_to_command(body, is_repeat=is_repeat)
