"""One request, as routes see it: its caller, its body and its query."""

from dataclasses import dataclass, field
from typing import Any

from flask import Request
from marshmallow import Schema

from cardledger.domain.refusal import InvalidField, Refusal
from cardledger.domain.shapes import Json
from cardledger.service.api import bodies, idempotency
from cardledger.service.api.addresses import client_address
from cardledger.service.api.credentials import claimed_by
from cardledger.service.api.near_misses import refuse_near_misses
from cardledger.service.api.reading import LARGEST_BODY_BYTES, read_body
from cardledger.service.api.schemas.base import Union
from cardledger.service.api.services import Services
from cardledger.service.application.callers import (
    GUEST,
    Access,
    Caller,
    credential_needed,
    role_needed,
)
from cardledger.service.application.player_tokens import PlayerToken
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.stored import StoredGame

_UNREAD = object()


@dataclass(slots=True)
class Asked:
    """A request that has passed the checks that its route declares."""

    access: Access
    stored: StoredGame | None = None
    key: RequestKey | None = None
    query: Json = field(default_factory=dict)
    # A refusal only on a route that leaves it to a command.
    parsed: Json | Refusal = field(default_factory=dict)

    @property
    def caller(self) -> Caller:
        return self.access.caller

    @property
    def game(self) -> StoredGame:
        if self.stored is None:
            raise ValueError("This route does not read a game first.")
        return self.stored

    @property
    def body(self) -> Json:
        if isinstance(self.parsed, Refusal):
            raise self.parsed
        return self.parsed


class Call:
    # Set before the route's handler runs.
    asked: Asked

    def __init__(self, request: Request, services: Services) -> None:
        self.request = request
        self.services = services
        self.commands = services.commands
        self.store = services.store
        # For the log, once it is known.
        self.game_id: str | None = None
        self.sent_token = False
        self.largest_body = LARGEST_BODY_BYTES
        self._parsed: Any = _UNREAD

    def header(self, name: str) -> str:
        return str(self.request.environ.get("HTTP_" + name.upper().replace("-", "_"), ""))

    @property
    def address(self) -> str:
        peer, proxies = self.request.remote_addr or "", self.services.config.trusted_proxies
        return client_address(peer, self.header("X-Forwarded-For"), proxies)

    def identify(self, query_credential: str | None = None) -> Caller:
        """Who the caller claims to be. A token's signature is checked once its game is read."""
        caller = claimed_by(self._bearer() or query_credential, self.services)
        if token := caller.credential:
            self.sent_token = True
            self.services.limiter.hit(self.services.token_limit, token)
        return caller

    def caller(self, *roles: str) -> Caller:
        """The caller of a route that is about no one game, or that can't read it."""
        caller = self.identify()
        if caller.player:
            return self._player(caller, caller.player, roles)
        if caller.token:
            # To tell a real token, which is forbidden, from a false one.
            access = Access(caller, self.game_id or caller.token.game_id, roles)
            try:
                self.commands.open(access)
            except Refusal as refusal:
                if refusal.code == "not_found" and not self.game_id:
                    raise Refusal("unauthorized", "This token's game no longer exists.") from None
                raise
        if caller.role == GUEST:
            if GUEST not in roles:
                raise credential_needed(roles)
            self.services.limiter.hit(self.services.guest_limit, self.address)
        elif caller.role not in roles:
            raise role_needed(roles)
        return caller

    def player_asked_about(self) -> str:
        """The query's `player_id`. A player may leave it out, and may ask only about itself."""
        player, named = self.asked.caller.player, self.asked.query.get("player_id")
        if player and named not in (None, player.player_id):
            raise Refusal("forbidden", "A player may ask only about itself.")
        if not (player or named):
            raise InvalidField(("player_id",), "Missing data for required field.")
        return player.player_id if player else str(named)

    def json(self) -> Any:
        """The parsed body. An empty one is an empty object."""
        if self._parsed is _UNREAD:
            content_type = self.request.content_type or ""
            self._parsed = bodies.parse_json(
                read_body(self.request, self.largest_body), content_type
            )
        return self._parsed

    def body(self, schema: Schema | Union) -> Json:
        return bodies.validated(schema, self.json())

    def query(self, schema: Schema) -> Json:
        given = self.request.args.to_dict()
        refuse_near_misses(given, schema.fields)
        return bodies.validated(schema, given)

    def request_key(self, caller: Caller) -> RequestKey | None:
        """The Idempotency-Key, with a fingerprint of what is asked."""
        body = self.json()
        if "HTTP_IDEMPOTENCY_KEY" not in self.request.environ:
            return None
        header = self.header("Idempotency-Key")
        key = idempotency.key_in(header, caller)
        asked = idempotency.fingerprinted(self.request.path, body)
        # 0.1.0 took the quotes for part of the key, and refused them from a guest.
        if key != header and caller.role != GUEST and not caller.player:
            with_quotes = caller.request_key(header, asked)
            if idempotency.is_stored(self.store, with_quotes, self.game_id, body):
                return with_quotes
        return caller.request_key(key, asked)

    def _player(self, caller: Caller, token: PlayerToken, roles: tuple[str, ...]) -> Caller:
        if self.game_id:
            self.commands.open(Access(caller, self.game_id, roles))
            return caller
        token.confirm()
        if caller.role not in roles:
            raise role_needed(roles)
        # Only now, or a forged token could use up someone else's limit.
        if self.request.method == "POST":
            self.services.limiter.hit(self.services.player_limit, token.player_id)
        return caller

    def _bearer(self) -> str | None:
        if not (authorization := self.header("Authorization")):
            return None
        scheme, _, credential = authorization.partition(" ")
        if scheme.lower() != "bearer" or not credential.strip():
            raise Refusal("unauthorized", "Send the credential as `Authorization: Bearer ...`.")
        return credential.strip()
