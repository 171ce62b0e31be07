"""The Idempotency-Key header, which may be bare or, as in the IETF's draft, in quotes."""

import re
from hashlib import sha256
from typing import Any

import orjson

from cardledger.domain.refusal import InvalidRequest
from cardledger.service.application.callers import GUEST, Caller
from cardledger.service.store import keys
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.store import Store

LONGEST_IDEMPOTENCY_KEY = 128

_UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
# A string of RFC 8941, where only a quote and a backslash are escaped.
_QUOTED = re.compile(r'"((?:[^"\\]|\\["\\])*)"')


def key_in(header: str, caller: Caller) -> str:
    quoted = _QUOTED.fullmatch(header)
    key = re.sub(r"\\(.)", r"\1", quoted[1]) if quoted else header
    if not 1 <= len(key) <= LONGEST_IDEMPOTENCY_KEY:
        raise InvalidRequest(
            ("Idempotency-Key",),
            f"An Idempotency-Key has 1 to {LONGEST_IDEMPOTENCY_KEY} characters.",
        )
    if caller.role == GUEST and not _UUID.fullmatch(key):
        raise InvalidRequest(("Idempotency-Key",), "A guest's Idempotency-Key must be a UUID.")
    return key


def fingerprinted(path: str, body: Any) -> bytes:
    """What a repeat must have in common with the first request."""
    return orjson.dumps([path, body], option=orjson.OPT_SORT_KEYS)


def is_stored(store: Store, key: RequestKey, game_id: str | None, body: Any) -> bool:
    """Whether a request has used this key. `game_id` is the game in the path, if there is one."""
    game_id = game_id or _game_joined(store, body) or _game_created(store, key)
    return store.reader.has_outcome(game_id, key.name)


def _game_joined(store: Store, body: Any) -> str | None:
    code = body.get("invite_code") if isinstance(body, dict) else None
    return store.reader.invited_game(code.strip().upper()) if isinstance(code, str) else None


def _game_created(store: Store, key: RequestKey) -> str:
    """The id that 0.1.0 gave to a game created with this key."""
    name = sha256(key.name).digest()
    return keys.game_id(store.tags[int.from_bytes(name[-4:]) % len(store.tags)], name)
