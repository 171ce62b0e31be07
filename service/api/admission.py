"""Holding a request to its route's declaration, so that no handler can forget a check.

The order of refusals is: credential, JSON, idempotency key, query, body.
"""

from functools import cache

from marshmallow import Schema

from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json
from cardledger.service.api.bodies import validated
from cardledger.service.api.call import Asked, Call
from cardledger.service.api.keyless import require_local_caller
from cardledger.service.api.near_misses import refuse_near_misses
from cardledger.service.api.operation import Operation
from cardledger.service.api.reading import LARGEST_BODY_BYTES
from cardledger.service.application.callers import GUEST, OPERATOR, Access, Caller, admitted

_NOBODY = Caller(GUEST, "")


def admit(call: Call, operation: Operation) -> Asked:
    require_local_caller(call.request, call.services.config)
    asked = _check_credential(call, operation)
    if operation.right:
        operation.right(asked.caller, asked.game)
    if operation.largest_body > LARGEST_BODY_BYTES:
        _allow_large_body(call, operation, asked.caller)
    try:
        if operation.body is not None:
            asked.key = call.request_key(_key_owner(call, asked))
        asked.query = _query(call, operation)
    except Refusal:
        if operation.reads_game == "by_command":
            # No command will be made, and a wrong token is still to be reported first.
            call.commands.open(asked.access)
        raise
    if operation.body is not None:
        try:
            asked.parsed = call.body(operation.body)
        except Refusal as refusal:
            if operation.reads_game != "by_command":
                raise
            asked.parsed = refusal
    return asked


def _check_credential(call: Call, operation: Operation) -> Asked:
    roles = operation.roles
    if operation.guests_by_setting and not call.services.config.guests:
        roles = tuple(role for role in roles if role != GUEST)
    if not operation.roles:
        return Asked(Access(_NOBODY, "", roles))
    if call.game_id is None or operation.reads_game == "never":
        return Asked(Access(call.caller(*roles), call.game_id or "", roles))
    access = Access(call.identify(_credential_in_query(call, operation)), call.game_id, roles)
    if operation.reads_game == "by_command" and access.caller.role in admitted(roles):
        return Asked(access)
    return Asked(access, call.commands.open(access))


def _allow_large_body(call: Call, operation: Operation, caller: Caller) -> None:
    """Counted before it is read, since reading it is much of the cost."""
    if caller.role != OPERATOR:
        sender = caller.player.player_id if caller.player else call.address
        call.services.limiter.hit(call.services.upload_limit, f"{caller.role} {sender}")
    call.largest_body = operation.largest_body


def _key_owner(call: Call, asked: Asked) -> Caller:
    if asked.stored:
        return asked.caller.key_owner_in(asked.stored)
    return call.commands.key_owner(asked.access) if call.game_id else asked.caller


def _credential_in_query(call: Call, operation: Operation) -> str | None:
    if "AccessToken" not in operation.parameters:
        return None
    # Now, since a misspelt `access_token` would otherwise be refused as a missing credential.
    others = operation.query.fields if operation.query else ()
    refuse_near_misses(call.request.args, ("access_token", *others))
    return call.request.args.get("access_token")


def _query(call: Call, operation: Operation) -> Json:
    # The header says where a feed resumes, in place of the query.
    is_resumed = "LastEventId" in operation.parameters and call.header("Last-Event-ID")
    if operation.query is None or is_resumed:
        return {}
    return (
        call.query(operation.query) if call.request.query_string else _blank(operation.query).copy()
    )


@cache
def _blank(query: Schema) -> Json:
    """Most requests have no query, and marshmallow is slow to fill in the defaults."""
    return validated(query, {})
