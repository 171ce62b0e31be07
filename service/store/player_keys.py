"""The keys that sign player tokens. Each player has one, and replacing it ends their tokens."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from cardledger.service.store import keys
from cardledger.service.store.backend import Backend, Script
from cardledger.service.store.commit import Committer, RequestKey

# Each notice is the digest of a player's id.
REVOCATIONS_CHANNEL = "cardledger:revocations"

_PLAYER_KEY = Script.named("player_key")
_KEY_BYTES = 32
# A backend repeats a request within moments, and a token may last a year.
_REQUEST_KEPT_MS = 24 * 60 * 60 * 1000


class Grant(NamedTuple):
    """What a token is made from. A repeated request gets the first one's."""

    fingerprint: bytes
    expires_at: int
    key: bytes
    is_repeat: bool


class PlayerKeys:
    def __init__(self, backend: Backend, committer: Committer, tags: Sequence[str]) -> None:
        self._backend = backend
        self._committer = committer
        self._tags = tags

    def current(self, player_id: str) -> bytes | None:
        key: bytes | None = self._backend.call("GET", self._name(player_id))
        return key

    def grant(
        self, player_id: str, now: int, ms: int, request: RequestKey | None, *, revoke: bool
    ) -> Grant:
        asked = keys.digest(f"{request.name.hex() if request else ''}{player_id}")
        declared = [self._name(player_id), keys.shared(self._tag(player_id), f"granted:{asked}")]
        arguments = (
            *(os.urandom(_KEY_BYTES), "revoke" if revoke else "", ms, now + ms),
            *(request.fingerprint if request else b"", _REQUEST_KEPT_MS),
            *(REVOCATIONS_CHANNEL, keys.digest(player_id)),
        )
        granted, *replicas = self._backend.run(
            _PLAYER_KEY, declared, arguments, self._committer.wait_for_replicas
        )
        self._committer.require_replicas(replicas)
        fingerprint, expires_at, key, is_repeat = granted
        return Grant(fingerprint, int(expires_at), key, bool(is_repeat))

    def destroy(self, player_id: str) -> None:
        name = self._name(player_id)
        notice = ("PUBLISH", REVOCATIONS_CHANNEL, keys.digest(player_id))
        commands = [("DEL", name), notice, *self._committer.wait_for_replicas]
        self._committer.require_replicas(self._backend.send(name, commands)[2:])

    def _name(self, player_id: str) -> str:
        return keys.shared(self._tag(player_id), f"player:{keys.digest(player_id)}")

    def _tag(self, player_id: str) -> str:
        return self._tags[int(keys.digest(player_id), 16) % len(self._tags)]
