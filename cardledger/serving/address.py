"""Where `serve` listens, and how it tells people."""

import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager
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


@contextmanager
def reserved(host: str, port: int) -> Iterator[tuple[str, int]]:
    """An address that the web process can listen on.

    Nothing listens there until that process can answer, so a client is refused and goes elsewhere,
    and is not left waiting while Redis loads or the process restarts.
    """
    with listen(host, port) as trial:
        family, address = trial.family, trial.getsockname()
    with socket.socket(family) as placeholder:
        # Only Linux lets the web process share the port with this socket.
        if sys.platform == "linux":
            placeholder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            placeholder.bind(address)
        yield address[:2]


def local_host(host: str) -> str:
    return {EVERYWHERE: "127.0.0.1", "::": "::1"}.get(host, host)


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
