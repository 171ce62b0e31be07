"""Passing an invite on, and taking it back."""

import segno
from flask import Response

from cardledger.domain.refusal import Refusal
from cardledger.service.api.call import Call
from cardledger.service.api.routes import lobby
from cardledger.service.api.routing import Routes, reply, reply_to_command
from cardledger.service.api.schemas import invites as schemas
from cardledger.service.application.callers import OPERATOR, SEAT
from cardledger.service.application.invites import invite_code_of
from cardledger.service.application.seating import NO_INVITE, RenewInvite, require_right_to_renew

routes = Routes(lobby.routes.tag, lobby.routes.description)

# Readers take any of the eight, and choosing the best is most of the work.
_QR_MASK = 2


@routes.add(
    "POST",
    "/v1/games/<game_id>/invite",
    "Replace the invite code",
    roles=(OPERATOR, SEAT),
    right=require_right_to_renew,
    body=schemas.InviteRequest(),
    replies={200: schemas.Invite},
    refusals=(409,),
)
def renew_invite(call: Call, game_id: str) -> Response:
    """Until the deal, the host or the operator may. Earlier codes then let nobody in.

    Those who have joined keep their seats. A repeat gives the code that is in force.
    """
    done = call.commands.handle(RenewInvite(call.asked.access, call.asked.key))
    renewed = {"invite_code": invite_code_of(done.game.info)}
    return reply_to_command(renewed, is_repeat=done.is_repeat)


@routes.add(
    "GET",
    "/v1/games/<game_id>/invite/qr",
    "Get the invite as a QR code",
    roles=(OPERATOR, SEAT),
    query=schemas.QrQuery(),
    replies={200: schemas.QrCode},
)
def get_invite_qr(call: Call, game_id: str) -> Response:
    """The server adds the code to your `prefix`, so that no request's address holds it."""
    if (code := invite_code_of(call.asked.game.info)) is None:
        raise Refusal("not_found", NO_INVITE)
    text = call.asked.query["prefix"] + code
    symbol = segno.make_qr(text, error="m", mask=_QR_MASK)
    rows = ["".join(map(str, row)) for row in symbol.matrix_iter()]
    return reply({"text": text, "rows": rows})
