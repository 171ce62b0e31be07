"""What an operator can set about the API."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network


@dataclass(frozen=True)
class ApiConfig:
    """The limits are per minute, and None lifts one."""

    api_keys: tuple[str, ...] = ()
    guests: bool = False
    cors_origins: tuple[str, ...] = ()
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    token_limit: int | None = 3000
    guest_limit: int | None = 60
    bad_credential_limit: int | None = 60
    invite_guess_limit: int | None = 20
    listeners_per_token: int | None = 32
    max_listeners: int = 10_000
    heartbeat_seconds: float = 15
    # With no API key, answer through a proxy too, because it lets only the operator by.
    proxy_signs_in: bool = False


def origin_as_sent(text: str) -> str:
    """Raises ValueError for text that is not an origin."""
    if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/\s]+", text):
        raise ValueError("not an origin")
    return text
