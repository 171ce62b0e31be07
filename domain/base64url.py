"""Base64url without padding, as tokens and JOSE write it."""

from base64 import urlsafe_b64decode, urlsafe_b64encode


def encode(data: bytes) -> str:
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def decode(text: str) -> bytes:
    """Raises ValueError for a length that no bytes have."""
    return urlsafe_b64decode(text + "==")
