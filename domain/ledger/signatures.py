"""Receipts as compact JWS, and Ed25519 keys as JWK.

The libraries are slow to load, and few processes sign, so each function imports what it needs.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from hashlib import sha256
from typing import TYPE_CHECKING, NamedTuple

import orjson

from cardledger.domain import base64url
from cardledger.domain.ledger.chain import canonical
from cardledger.domain.ledger.faults import quoted
from cardledger.domain.ledger.receipts import Receipt
from cardledger.domain.match.state import Match
from cardledger.domain.shapes import Json

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

ALGORITHM = "EdDSA"
KEY_BYTES = 32
LONGEST_JWS = 2048

_ED25519 = {"kty": "OKP", "crv": "Ed25519"}
_COMPACT = re.compile(r"[\w-]+\.[\w-]+\.[\w-]+", re.ASCII)
_PUBLIC_KEY = re.compile(r"[\w-]{43}", re.ASCII)


class BadSignature(Exception):
    """The message ends a sentence that begins with the thing's name, as in "Its seal"."""


class UnknownKey(BadSignature):
    """It may be true, since keys are rotated and records imported."""


class Signed(NamedTuple):
    receipt: Receipt
    key_id: str

    def require_seal_of(self, match: Match) -> None:
        if self.receipt != Receipt.of(match):
            raise BadSignature("was made for another game, or another ending")


def public_key_of(private_key: bytes) -> str:
    """As a JWK's `x`."""
    return base64url.encode(_loaded(private_key).public_key().public_bytes_raw())


def key_id_of(public_key: str) -> str:
    """Its RFC 7638 thumbprint."""
    return base64url.encode(sha256(canonical({**_ED25519, "x": public_key})).digest())


def key_set(public_keys: Iterable[str]) -> Json:
    usage = {"use": "sig", "alg": ALGORITHM}
    return {"keys": [{**_ED25519, "x": x, "kid": key_id_of(x), **usage} for x in public_keys]}


def public_keys_in(jwk_set: object) -> dict[str, str]:
    """The Ed25519 keys of any JSON value that is a JWK Set, by their ids."""
    listed = jwk_set.get("keys") if isinstance(jwk_set, dict) else None
    found = (
        key.get("x")
        for key in (listed if isinstance(listed, list) else ())
        if isinstance(key, dict) and all(key.get(name) == it for name, it in _ED25519.items())
    )
    # A key's id follows from the key, so a file can't pass one key off as another.
    return {key_id_of(x): x for x in found if isinstance(x, str) and _PUBLIC_KEY.fullmatch(x)}


def sign(receipt: Receipt, private_key: bytes) -> str:
    """Ed25519 takes no randomness, so one key always gives one receipt the same signature."""
    from jwt import PyJWS

    headers = {"kid": key_id_of(public_key_of(private_key)), "typ": None}
    return PyJWS().encode(canonical(receipt._asdict()), _loaded(private_key), ALGORITHM, headers)


def checked(jws: object, public_keys: Mapping[str, str]) -> Signed:
    """Raises BadSignature unless it is a receipt that one of these keys signed."""
    from jwt import PyJWK, PyJWS, PyJWTError

    signed = unchecked(jws)
    if signed.key_id not in public_keys:
        raise UnknownKey(f"names the key {quoted(signed.key_id)}, which is not among those given")
    try:
        key = PyJWK({**_ED25519, "x": public_keys[signed.key_id]}, ALGORITHM)
        PyJWS().decode(str(jws), key.key, [ALGORITHM])
    except PyJWTError:
        raise BadSignature("has a false signature") from None
    return signed


def unchecked(jws: object) -> Signed:
    """What it says, whoever signed it. Raises BadSignature unless it has a receipt's form."""
    from jwt import PyJWS, PyJWTError

    if not (isinstance(jws, str) and len(jws) <= LONGEST_JWS and _COMPACT.fullmatch(jws)):
        raise BadSignature(f"is not a compact JWS of at most {LONGEST_JWS} characters")
    try:
        parts = PyJWS().decode_complete(jws, options={"verify_signature": False})
        receipt = Receipt.in_payload(orjson.loads(parts["payload"]))
    except (PyJWTError, ValueError, RecursionError):
        raise BadSignature("is a damaged JWS") from None
    if receipt is None or not isinstance(key_id := parts["header"].get("kid"), str):
        raise BadSignature("lacks a `kid`, or one of the fields that a server signs")
    return Signed(receipt, key_id)


@lru_cache(maxsize=4)
def _loaded(private_key: bytes) -> "Ed25519PrivateKey":
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

    return Ed25519PrivateKey.from_private_bytes(private_key)
