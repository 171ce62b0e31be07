"""Where `serve` listens, and how it tells people."""

import socket
from http.client import HTTPConnection, HTTPException
from ipaddress import ip_address

import ifaddr

from cardledger.settings import BadSetting

EVERYWHERE = "0.0.0.0"


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, backlog=4096)
    except (OSError, UnicodeError) as error:
        why = str(getattr(error, "strerror", None) or error).split(" (while")[0]
        raise BadSetting(f"Can't listen on {host} port {port}: {why}.") from None


def local_address(listener: socket.socket) -> tuple[str, int]:
    host, port = listener.getsockname()[:2]
    return {EVERYWHERE: "127.0.0.1", "::": "::1"}.get(host, host), port


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses that others on its network might reach."""
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    return [
        address
        for address in addresses
        if isinstance(address, str)
        and not (ip_address(address).is_loopback or ip_address(address).is_link_local)
    ]


def is_serving(host: str, port: int) -> bool:
    connection = HTTPConnection(host, port, timeout=0.5)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False
    finally:
        connection.close()
