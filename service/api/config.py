"""What an operator can set about the API."""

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
