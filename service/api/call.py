"""One request, as routes see it: its caller, its body and its query."""

import hmac
from functools import lru_cache
from typing import Any

import orjson
from flask import Request
from marshmallow import Schema, ValidationError

from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json
from cardledger.service.api import bodies, idempotency
from cardledger.service.api.addresses import client_address, host_name, is_loopback
from cardledger.service.api.near_misses import refuse_near_misses
from cardledger.service.api.problems import InvalidFields
from cardledger.service.api.proxies import sign_of_proxy
from cardledger.service.api.schemas.base import Union
from cardledger.service.api.services import Services
from cardledger.service.application.callers import (
    GUEST,
    OPERATOR,
    Access,
    Caller,
    credential_needed,
)
from cardledger.service.application.tokens import Token
from cardledger.service.store import keys
from cardledger.service.store.commit import RequestKey

LARGEST_BODY_BYTES = 64 * 1024
DEEPEST_NESTING = bodies.DEEPEST_NESTING
LONGEST_IDEMPOTENCY_KEY = idempotency.LONGEST_IDEMPOTENCY_KEY

_UNREAD = object()
# They tell nothing and need no credential, and a load balancer's probe looks like a proxy.
_HEALTH_CHECKS = ("/healthz", "/readyz")


class Call:
    def __init__(self, request: Request, services: Services) -> None:
        self.request = request
        self.services = services
        self.keeper = services.keeper
        self.store = services.store
        # For the log, once it is known.
        self.game_id: str | None = None
        self.sent_token = False
        self._parsed: Any = _UNREAD

    def header(self, name: str) -> str:
        return str(self.request.environ.get("HTTP_" + name.upper().replace("-", "_"), ""))

    @property
    def address(self) -> str:
        peer, proxies = self.request.remote_addr or "", self.services.config.trusted_proxies
        return client_address(peer, self.header("X-Forwarded-For"), proxies)

    def require_loopback_host(self) -> None:
        """With no API key every caller is the operator, so each must be on this machine."""
        config = self.services.config
        if config.api_keys:
            return
        may_be_proxied = config.proxy_signs_in or self.request.path in _HEALTH_CHECKS
        if not may_be_proxied and (sign := sign_of_proxy(self.request.environ)):
            raise Refusal(
                "forbidden",
                f"This request seems to come through a proxy ({sign}), and without an API key "
                "every caller would be the operator. Set CARDLEDGER_API_KEYS. If the proxy lets "
                "only the operator through, set CARDLEDGER_PROXY_SIGNS_IN=on instead.",
            )
        # Another site's page could otherwise reach us by rebinding its name.
        if not _names_loopback(self.header("Host")):
            raise Refusal(
                "forbidden",
                "Without an API key, this server answers only as localhost. "
                "Set CARDLEDGER_API_KEYS, or send `Host: localhost`.",
            )

    def identify(self, query_credential: str | None = None) -> Caller:
        """Who the caller claims to be. A token's signature is checked once its game is read."""
        services = self.services
        credential = self._bearer() or query_credential
        if not credential:
            if not services.config.api_keys:
                return Caller(OPERATOR, "")
            return Caller(GUEST, "")
        if token := Token.parse(credential):
            self.sent_token = True
            services.limiter.hit(services.token_limit, credential)
            return Caller.holding(token)
        given = credential.encode(errors="replace")
        if any(hmac.compare_digest(given, key.encode()) for key in services.config.api_keys):
            return Caller(OPERATOR, keys.digest(credential))
        raise Refusal("unauthorized", "This is not an API key or a token of this server.")

    def access(self, game_id: str, *roles: str) -> Access:
        return Access(self.identify(), game_id, roles)

    def admitted(self, game_id: str, *roles: str) -> Access:
        """A checked access, so that a wrong credential is refused before a bad body."""
        access = self.access(game_id, *roles)
        self.keeper.open(access)
        return access

    def caller(self, *roles: str) -> Caller:
        """The caller of a route that is about no one game, or that can't read it."""
        caller = self.identify()
        if caller.token:
            # To tell a real token, which is forbidden, from a false one.
            access = Access(caller, self.game_id or caller.token.game_id, roles)
            try:
                self.keeper.open(access)
            except Refusal as refusal:
                if refusal.code == "not_found" and not self.game_id:
                    raise Refusal("unauthorized", "This token's game no longer exists.") from None
                raise
        if caller.role == GUEST:
            if GUEST not in roles:
                raise credential_needed(roles)
            self.services.limiter.hit(self.services.guest_limit, self.address)
        return caller

    def json(self) -> Any:
        """The parsed body. An empty one is an empty object."""
        if self._parsed is _UNREAD:
            content_type = self.request.environ.get("CONTENT_TYPE", "")
            self._parsed = bodies.parse_json(self._read_body(), content_type)
        return self._parsed

    def body(self, schema: Schema | Union) -> Json:
        return _load(schema, self.json())

    def query(self, schema: Schema) -> Json:
        given = self.request.args.to_dict()
        refuse_near_misses(given, schema.fields)
        return _load(schema, given)

    def request_key(self, caller: Caller) -> RequestKey | None:
        """The Idempotency-Key, with a fingerprint of what is asked."""
        body = self.json()
        if "HTTP_IDEMPOTENCY_KEY" not in self.request.environ:
            return None
        header = self.header("Idempotency-Key")
        key = idempotency.key_in(header, caller)
        asked = orjson.dumps([self.request.path, body], option=orjson.OPT_SORT_KEYS)
        # 0.1.0 took the quotes for part of the key, and refused them from a guest.
        if key != header and caller.role != GUEST:
            with_quotes = caller.request_key(header, asked)
            if idempotency.is_stored(self.store, with_quotes, self.game_id, body):
                return with_quotes
        return caller.request_key(key, asked)

    def _bearer(self) -> str | None:
        if not (authorization := self.header("Authorization")):
            return None
        scheme, _, credential = authorization.partition(" ")
        if scheme.lower() != "bearer" or not credential.strip():
            raise Refusal("unauthorized", "Send the credential as `Authorization: Bearer ...`.")
        return credential.strip()

    def _read_body(self) -> bytes:
        """The web server has gathered it, and knows its length even if it came in chunks."""
        environ = self.request.environ
        length = int(environ.get("CONTENT_LENGTH") or 0)
        if length > LARGEST_BODY_BYTES:
            raise Refusal("body_too_large", "The body is over 64 KiB.")
        data: bytes = environ["wsgi.input"].read(length)
        return data


@lru_cache(maxsize=16)
def _names_loopback(host_header: str) -> bool:
    return is_loopback(host_name(host_header))


def _load(schema: Schema | Union, data: Any) -> Json:
    try:
        loaded: Json = schema.load(data)
    except ValidationError as error:
        raise InvalidFields(error) from error
    return loaded
