"""Telling from a credential who the caller claims to be, whatever transport brought it."""

import hmac

from cardledger.domain.refusal import Refusal
from cardledger.service.api.services import Services
from cardledger.service.application.callers import GUEST, OPERATOR, Caller
from cardledger.service.application.tokens import Token
from cardledger.service.store import keys


def claimed_by(credential: str | None, services: Services) -> Caller:
    """A token's signature is left to `Access.check`, or to `PlayerToken.confirm`."""
    api_keys = services.config.api_keys
    if not credential:
        return Caller(GUEST if api_keys else OPERATOR, "")
    if token := Token.parse(credential):
        return Caller.holding(token)
    if player := services.player_tokens.parse(credential):
        return Caller.signed_in(player)
    given = credential.encode(errors="replace")
    if any(hmac.compare_digest(given, key.encode()) for key in api_keys):
        return Caller(OPERATOR, keys.digest(credential))
    raise Refusal("unauthorized", "This is not an API key or a token of this server.")
