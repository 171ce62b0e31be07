"""Signatures, as Standard Webhooks describes them."""

import hmac
from base64 import b64decode, b64encode

_SHORTEST_SECRET_BYTES = 16


def signing_key(secret: str) -> bytes:
    """Raises ValueError for a secret that a receiver's library couldn't use."""
    encoded = secret.removeprefix("whsec_")
    key = b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    if len(key) < _SHORTEST_SECRET_BYTES:
        raise ValueError("too short")
    return key


class Signer:
    """Signs with each of several secrets, so that a receiver may know any one of them."""

    def __init__(self, secrets: str) -> None:
        """`secrets` has commas between them."""
        self._keys = [signing_key(secret.strip()) for secret in secrets.split(",")]

    def headers(self, webhook_id: str, timestamp: int, body: bytes) -> dict[str, str]:
        signed = f"{webhook_id}.{timestamp}.".encode() + body
        signatures = (b64encode(hmac.digest(key, signed, "sha256")).decode() for key in self._keys)
        return {
            "webhook-id": webhook_id,
            "webhook-timestamp": str(timestamp),
            "webhook-signature": " ".join(f"v1,{signature}" for signature in signatures),
        }
