"""The deployment's signing key, and the public half of every key that it has had.

They share one hash, which each write leaves whole, so racing processes need no lock.
"""

import secrets

from cardledger.domain.ledger.signatures import KEY_BYTES, public_key_of
from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import SigningKeyNeeded

KEYRING = "cardledger:keyring"

# Each other field is a public key, with no value.
_PRIVATE = b"private"


class Keyring:
    def __init__(self, backend: Backend, given_key: bytes | None = None) -> None:
        """A `given_key` signs in place of the stored one, and only its public half is stored."""
        self._backend = backend
        self._given_key = given_key

    def start(self) -> None:
        """As a server starts. Raises SigningKeyNeeded."""
        self.private_key()
        if self._given_key and (stored := self._fields().get(_PRIVATE)):
            self._backend.call("HSET", KEYRING, *_published(stored))
            self._backend.call("HDEL", KEYRING, _PRIVATE)

    def private_key(self) -> bytes:
        """The key that signs now, which is among `public_keys`. Raises SigningKeyNeeded."""
        fields = self._fields()
        if self._given_key:
            if public_key_of(self._given_key).encode() not in fields:
                self._backend.call("HSET", KEYRING, *_published(self._given_key))
            return self._given_key
        fields = fields or self._begin()
        if _PRIVATE not in fields:
            # To make one would put a key in Redis, which the operator has chosen not to do.
            raise SigningKeyNeeded
        return fields[_PRIVATE]

    def public_keys(self) -> list[str]:
        """The one that signs now, if this process has it, and then the others."""
        try:
            current = [public_key_of(self.private_key())]
        except SigningKeyNeeded:
            current = []
        fields = self._fields()
        stored = [public_key_of(fields.pop(_PRIVATE))] if _PRIVATE in fields else []
        return list(dict.fromkeys([*current, *stored, *sorted(map(bytes.decode, fields))]))

    def rotate(self) -> str:
        """Replace the stored key with a new one, and give its public half."""
        new = secrets.token_bytes(KEY_BYTES)
        old = (self._fields() or self._begin()).get(_PRIVATE)
        # The new one is published too, in case another rotation replaces it without having seen it.
        publications = (*_published(new), *(_published(old) if old else ()))
        self._backend.call("HSET", KEYRING, _PRIVATE, new, *publications)
        return public_key_of(new)

    def _begin(self) -> dict[bytes, bytes]:
        """Of several processes that find no key, the first makes it."""
        self._backend.call("HSETNX", KEYRING, _PRIVATE, secrets.token_bytes(KEY_BYTES))
        return self._fields()

    def _fields(self) -> dict[bytes, bytes]:
        pairs = self._backend.call("HGETALL", KEYRING)
        return dict(zip(pairs[::2], pairs[1::2], strict=True))


def _published(private_key: bytes) -> tuple[str, str]:
    return public_key_of(private_key), ""
