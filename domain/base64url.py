"""Base64url without padding, as tokens and JOSE write it."""

from base64 import b64decode, urlsafe_b64encode


def encode(data: bytes) -> str:
    return urlsafe_b64encode(data).rstrip(b"=").decode()


def decode(text: str) -> bytes:
    """It takes plain base64 too. Raises ValueError for a length that no bytes have."""
    # Python 3.15 warns that `urlsafe_b64decode` is going to drop `+` and `/`.
    return b64decode(text.replace("-", "+").replace("_", "/") + "==")
