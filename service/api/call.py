"""One request, as routes see it: its caller, its body and its query."""

import hmac
import re
from functools import lru_cache
from typing import Any

import orjson
from flask import Request
from marshmallow import Schema, ValidationError

from domain.refusal import InvalidRequest, Refusal
from domain.shapes import Json
from service.api.addresses import client_address, host_name, is_loopback
from service.api.problems import InvalidFields
from service.api.schemas.base import Union
from service.api.services import Services
from service.application.callers import GUEST, OPERATOR, Access, Caller, credential_needed
from service.application.tokens import Token
from service.store import keys
from service.store.commit import RequestKey

LARGEST_BODY_BYTES = 64 * 1024
DEEPEST_NESTING = 32
LONGEST_IDEMPOTENCY_KEY = 128

_UNREAD = object()
_UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)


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
        """With no API key, another site's page could otherwise reach us by rebinding its name."""
        if not self.services.config.api_keys and not _names_loopback(self.header("Host")):
            raise Refusal("forbidden", "Without an API key, this server answers only as localhost.")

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
            self._parsed = _parse_json(self._read_body(), content_type)
        return self._parsed

    def body(self, schema: Schema | Union) -> Json:
        return _load(schema, self.json())

    def query(self, schema: Schema) -> Json:
        return _load(schema, self.request.args.to_dict())

    def request_key(self, caller: Caller) -> RequestKey | None:
        """The Idempotency-Key, with a fingerprint of what is asked."""
        body = self.json()
        if "HTTP_IDEMPOTENCY_KEY" not in self.request.environ:
            return None
        key = self.header("Idempotency-Key")
        if not 1 <= len(key) <= LONGEST_IDEMPOTENCY_KEY:
            raise InvalidRequest(
                ("Idempotency-Key",),
                f"An Idempotency-Key has 1 to {LONGEST_IDEMPOTENCY_KEY} characters.",
            )
        if caller.role == GUEST and not _UUID.fullmatch(key):
            raise InvalidRequest(("Idempotency-Key",), "A guest's Idempotency-Key must be a UUID.")
        asked = orjson.dumps([self.request.path, body], option=orjson.OPT_SORT_KEYS)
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


def _parse_json(data: bytes, content_type: str) -> Any:
    if not data:
        return {}
    if content_type.partition(";")[0].strip().lower() != "application/json":
        raise Refusal(
            "unsupported_media_type", "Send the body with `Content-Type: application/json`."
        )
    try:
        parsed = orjson.loads(data.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError as error:
        raise Refusal("malformed_json", f"The body is not valid JSON: {error}.") from error
    if data.count(b"[") + data.count(b"{") > DEEPEST_NESTING and _is_too_deep(parsed):
        raise Refusal("malformed_json", f"The body is nested over {DEEPEST_NESTING} levels deep.")
    return parsed


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST_NESTING):
        level = [
            inner
            for outer in level
            if isinstance(outer, list | dict)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return any(isinstance(inner, list | dict) for inner in level)


def _load(schema: Schema | Union, data: Any) -> Json:
    try:
        loaded: Json = schema.load(data)
    except ValidationError as error:
        raise InvalidFields(error) from error
    return loaded
