"""What an operator can set about the API."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Address, IPv6Network

_DEFAULT_PORTS = {"http": 80, "https": 443}
_HIGHEST_PORT = 65535
_WEB_ORIGIN = re.compile(
    r"(https?)://([a-z0-9_.-]+|\[[0-9a-f:]+\])(?::([0-9]{0,9}))?/?", re.ASCII | re.IGNORECASE
)
_ANY_ORIGIN = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]*)://([^/\s]+)/?")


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
    review_limit: int | None = 10
    player_limit: int | None = 60
    # For a socket's `hello`, its answer to a ping, and its reading of what it is sent.
    socket_patience_seconds: float = 10
    # Only the operator can bring about a rated game, so friends can't arrange to trade wins.
    strict_ratings: bool = False


def origin_as_sent(text: str) -> str:
    """An origin as a browser writes it. Raises ValueError for text that is not an origin."""
    if text == "*":
        return text
    if not (parts := _ANY_ORIGIN.fullmatch(text)):
        raise ValueError("not an origin")
    # In an app's own scheme, such as capacitor://, the host keeps its case.
    return _web_origin(text) or f"{parts[1].lower()}://{parts[2]}"


def can_match(origin: str) -> bool:
    """Whether any browser could send this origin."""
    scheme, _, host = origin.partition("://")
    if scheme in _DEFAULT_PORTS:
        return origin == _web_origin(origin)
    return not re.search(r"[*@?#]", host)


def _web_origin(text: str) -> str | None:
    if not (parts := _WEB_ORIGIN.fullmatch(text)):
        return None
    scheme, host = parts[1].lower(), parts[2].lower()
    port = int(parts[3] or _DEFAULT_PORTS[scheme])
    if port > _HIGHEST_PORT:
        return None
    if host.startswith("["):
        try:
            host = f"[{IPv6Address(host[1:-1])}]"
        except ValueError:
            return None
    return f"{scheme}://{host}" if port == _DEFAULT_PORTS[scheme] else f"{scheme}://{host}:{port}"
