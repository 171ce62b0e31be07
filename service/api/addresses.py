"""Where a request comes from, and where it thinks that it is going."""

from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network
from urllib.parse import quote, urlsplit


def client_address(peer: str, forwarded: str, proxies: Sequence[IPv4Network | IPv6Network]) -> str:
    """The nearest address that is not one of our proxies. Anything further away can be forged."""
    address = _parse(peer)
    for hop in reversed(forwarded.split(",")):
        if address is None or not any(address in network for network in proxies):
            break
        # Some proxies add the client's port.
        if (earlier := _parse(hop.strip()) or _parse(host_name(hop.strip()))) is None:
            break
        address = earlier
    # One IPv6 subscriber has a whole /64.
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False) if int(address) >> 64 else address)
    return str(address or peer)


def is_loopback(host: str) -> bool:
    address = _parse(host)
    return address.is_loopback if address else host.lower().rstrip(".") == "localhost"


def host_name(header: str) -> str:
    """The name in a Host header, without its port."""
    with suppress(ValueError):
        return urlsplit(f"//{header}").hostname or ""
    return ""


def prefix_of(root_path: str) -> str:
    """The path that the app is mounted at, as it goes in a URL."""
    return quote(root_path)


def _parse(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
