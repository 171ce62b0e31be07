"""Quick match."""

from contextlib import closing

from flask import Response

from cardledger.domain.refusal import InvalidField, Refusal
from cardledger.domain.shapes import Json
from cardledger.domain.times import format_time
from cardledger.service.api.call import Call
from cardledger.service.api.listener import Listener
from cardledger.service.api.routing import Routes, reply, reply_to_command
from cardledger.service.api.schemas import matchmaking as schemas
from cardledger.service.api.schemas.queries import TicketQuery
from cardledger.service.application import matchmaking
from cardledger.service.application.callers import OPERATOR, PLAYER
from cardledger.service.application.player_access import repeat_missed_erasure
from cardledger.service.store.tickets import Searching, Terms, Ticket

routes = Routes("matchmaking", "Quick match: a game with whoever else wants one.")

_ROLES = (OPERATOR, PLAYER)


@routes.add(
    "POST",
    "/v1/matchmaking",
    "Search for a game",
    roles=_ROLES,
    body=schemas.TicketRequest(),
    replies={200: schemas.Ticket},
    refusals=(404,),
)
def take_ticket(call: Call) -> Response:
    """The ticket is `matched` at once if a table can be filled.

    Asking again for the same kind of game, while searching, gives the same ticket.
    """
    body = call.asked.body
    terms = Terms(*(body[field] for field in Terms._fields))
    player_id, name = _who_asks(call)
    rating = call.services.ratings.rating(player_id, terms)
    search = matchmaking.Search(
        terms, player_id, name, body["ttl_seconds"], body["bots_after_seconds"], rating
    )
    ticket, is_repeat = matchmaking.take_ticket(call.commands, search, call.asked.key)
    repeat_missed_erasure(call.commands, call.asked.caller)
    return reply_to_command(_shown(ticket), is_repeat=is_repeat)


@routes.add(
    "GET",
    "/v1/matchmaking/<ticket_id>",
    "Get a ticket",
    roles=_ROLES,
    query=TicketQuery(),
    replies={200: schemas.Ticket},
)
def get_ticket(call: Call, ticket_id: str) -> Response:
    """`wait` makes it a long poll. A ticket can be read for an hour after its search ends."""
    ticket, seconds = _callers_ticket(call, ticket_id), call.asked.query["wait"]
    if seconds and isinstance(ticket, Searching):
        with closing(Listener(call, call.asked.access._replace(game_id=ticket_id))) as listener:
            ticket = matchmaking.await_outcome(
                call.store, call.asked.caller, ticket_id, listener.watch, seconds
            )
    return reply(_shown(ticket))


@routes.add(
    "DELETE",
    "/v1/matchmaking/<ticket_id>",
    "Cancel a search",
    roles=_ROLES,
    replies={200: schemas.Ticket},
)
def cancel_ticket(call: Call, ticket_id: str) -> Response:
    """Read the reply's `status`: a ticket that was `matched` first stays so, and has its seat."""
    return reply(_shown(matchmaking.cancel(call.store, _callers_ticket(call, ticket_id))))


def _who_asks(call: Call) -> tuple[str, str | None]:
    body, player = call.asked.body, call.asked.caller.player
    if player:
        if "player_id" in body:
            raise Refusal("forbidden", "Only the operator may set player_id.")
        if body["rated"] and call.services.config.strict_ratings:
            raise Refusal("forbidden", "Only the operator may search for a rated game.")
        return player.player_id, player.name or body.get("name")
    if "player_id" not in body:
        raise InvalidField(("player_id",), "The operator must say which player asks.")
    return body["player_id"], body.get("name")


def _callers_ticket(call: Call, ticket_id: str) -> Ticket:
    player = call.asked.caller.player
    return matchmaking.ticket_named(call.store, ticket_id, player.player_id if player else None)


def _shown(ticket: Ticket) -> Json:
    shown: Json = {"ticket_id": ticket.id, "game_id": None, "seat": None, "expires_at": None}
    if isinstance(ticket, Searching):
        return shown | {"status": "searching", "expires_at": format_time(ticket.expires_at)}
    return shown | {"status": ticket.outcome, "game_id": ticket.game_id, "seat": ticket.seat}
