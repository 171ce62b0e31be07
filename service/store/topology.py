"""Finding the Redis server that holds a key: one server, Sentinel's primary, or a cluster's."""

import math
import threading
import time
from contextlib import suppress
from typing import Any, Protocol
from urllib.parse import parse_qsl, urlsplit, urlunsplit

from redis import ConnectionPool, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.exceptions import RedisClusterException, RedisError, ResponseError
from redis.retry import Retry
from redis.sentinel import Sentinel, SentinelConnectionPool

SCHEMES = ("redis", "rediss", "unix", "redis+sentinel", "rediss+sentinel")
SENTINEL_PORT = 26379

_CONNECTING: dict[str, Any] = {
    "protocol": 2,
    "socket_connect_timeout": 1,
    "socket_timeout": 2,
    "socket_keepalive": True,
    # Far more than are used: callers share a connection, and those that WAIT are limited.
    "max_connections": 1000,
    # Only the backend knows what is safe to send twice.
    "retry": Retry(NoBackoff(), 0),
}


class Topology(Protocol):
    def pool_for(self, key: str) -> ConnectionPool: ...

    def primaries(self) -> list[ConnectionPool]: ...

    def refresh(self) -> None:
        """Look again, after a server has failed or redirected."""


class OneServer:
    """Sentinel counts as one server, because its pool follows the primary."""

    def __init__(self, client: Redis) -> None:
        self._pool = client.connection_pool
        # A client that is collected closes its pool.
        self._client = client

    def pool_for(self, key: str) -> ConnectionPool:
        return self._pool

    def primaries(self) -> list[ConnectionPool]:
        return [self._pool]

    def refresh(self) -> None:
        pass


class Cluster:
    _REFRESH_EVERY = 0.1

    def __init__(self, url: str) -> None:
        self._cluster = RedisCluster.from_url(url, require_full_coverage=False, **_CONNECTING)
        self._refreshing = threading.Lock()
        self._refreshed_at = 0.0

    def pool_for(self, key: str) -> ConnectionPool:
        return self._pool_of(self._cluster.get_node_from_key(key))  # type: ignore[no-untyped-call]

    def primaries(self) -> list[ConnectionPool]:
        nodes = {slot[0].name: slot[0] for slot in self._cluster.nodes_manager.slots_cache.values()}
        return [self._pool_of(node) for node in nodes.values()]

    def refresh(self) -> None:
        recent = time.monotonic() < self._refreshed_at + self._REFRESH_EVERY
        if recent or not self._refreshing.acquire(blocking=False):
            return
        try:
            # The old map stays in use, and the next failure tries again.
            with suppress(RedisError, RedisClusterException):
                self._cluster.nodes_manager.initialize()
        finally:
            self._refreshed_at = time.monotonic()
            self._refreshing.release()

    def _pool_of(self, node: Any) -> ConnectionPool:
        return self._cluster.get_redis_connection(node).connection_pool


class _FollowingPool(SentinelConnectionPool):
    """Asks Sentinel every so often, and not only on connecting.

    A primary that has been replaced may go on answering, and all that it is told will be lost.
    """

    _ASK_EVERY = 1.0
    _asked_at = 0.0

    def get_connection(self, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() > self._asked_at + self._ASK_EVERY:
            self._asked_at = math.inf
            try:
                # This closes the idle connections to an old primary.
                with suppress(RedisError):
                    self.get_master_address()  # type: ignore[no-untyped-call]
            finally:
                self._asked_at = time.monotonic()
        return super().get_connection(*args, **kwargs)


def discover(url: str) -> Topology:
    """Connect, and notice whether the server is a cluster's node."""
    *others, last = _one_for_each_server(url)
    for node_url in others:
        with suppress(RedisError, RedisClusterException):
            return Cluster(node_url)
    client = client_for(last)
    with suppress(ResponseError):
        info: Any = client.info("cluster")
        if info.get("cluster_enabled"):
            client.close()
            return Cluster(last)
    if others:
        raise RedisClusterException("only a cluster's URL, or Sentinel's, may name several servers")
    return OneServer(client)


def client_for(url: str) -> Redis:
    """A client of one server, not yet connected. Raises ValueError for a URL that can't be read."""
    if _is_sentinel(url):
        return _sentinel_client(url)
    unix = url.startswith("unix:")
    settings = {k: v for k, v in _CONNECTING.items() if not (unix and k == "socket_keepalive")}
    clients = [Redis.from_url(each, **settings) for each in _one_for_each_server(url)]
    return clients[0]


def _is_sentinel(url: str) -> bool:
    return "+sentinel" in urlsplit(url).scheme


def _one_for_each_server(url: str) -> list[str]:
    """A cluster's URL may name several nodes, so that a process can start while one is down."""
    parts = urlsplit(url)
    credentials, at, hosts = parts.netloc.rpartition("@")
    if "," not in hosts or _is_sentinel(url):
        return [url]
    return [parts._replace(netloc=credentials + at + host).geturl() for host in hosts.split(",")]


def _sentinel_client(url: str) -> Redis:
    """`redis+sentinel://:password@host:port,host:port/name/db?sentinel_password=...`"""
    parts = urlsplit(url)
    credentials, at, hosts = parts.netloc.rpartition("@")
    name, _, db = parts.path.strip("/").partition("/")
    if not name:
        raise ValueError("a Sentinel URL ends with the name of the primary")
    plain = urlunsplit(("redis", f"{credentials}{at}primary", f"/{db}", parts.query, ""))
    settings = {**_CONNECTING, **parse_url(plain), "ssl": parts.scheme.startswith("rediss")}  # type: ignore[no-untyped-call]
    del settings["host"]
    settings.pop("sentinel_password", None)
    of_sentinels = {
        **{key: value for key, value in settings.items() if key.startswith("ssl")},
        **_CONNECTING,
        "socket_timeout": 0.5,
        "socket_connect_timeout": 0.5,
        "password": dict(parse_qsl(parts.query)).get("sentinel_password"),
    }
    addresses = [urlsplit(f"//{host}") for host in hosts.split(",")]
    sentinels = [(str(address.hostname), address.port or SENTINEL_PORT) for address in addresses]
    client: Redis = Sentinel(sentinels, sentinel_kwargs=of_sentinels).master_for(
        name, connection_pool_class=_FollowingPool, **settings
    )
    return client
