"""Finding the Redis server that holds a key: one server, Sentinel's primary, or a cluster's."""

import threading
import time
from contextlib import suppress
from typing import Any, Protocol
from urllib.parse import parse_qsl, urlsplit, urlunsplit

from redis import ConnectionPool, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import parse_url
from redis.exceptions import ReadOnlyError, RedisClusterException, RedisError, ResponseError
from redis.retry import Retry

from cardledger.service.store.sentinel import FollowingPool, Sentinels
from cardledger.service.store.url_options import with_usable_options

SCHEMES = ("redis", "rediss", "unix", "redis+sentinel", "rediss+sentinel")
SENTINEL_PORT = 26379
_REDIS_PORT = 6379

_CONNECTING: dict[str, Any] = {
    "protocol": 2,
    "socket_connect_timeout": 1,
    "socket_timeout": 2,
    "socket_keepalive": True,
    # Far more than are used: callers share a connection, and those that WAIT are limited.
    "max_connections": 1000,
    # Only the backend knows what is safe to send twice.
    "retry": Retry(NoBackoff(), 0),
    # With no retries, this only closes the connection, so that the next may find the primary.
    "retry_on_error": [ReadOnlyError],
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
        *others, last = _one_for_each_server(with_usable_options(url))
        self._cluster = RedisCluster.from_url(
            last,
            startup_nodes=[ClusterNode(*_address(other, _REDIS_PORT)) for other in others],  # type: ignore[no-untyped-call]
            # Keep asking the URL's names, which still lead to the cluster if every node moves.
            dynamic_startup_nodes=False,
            require_full_coverage=False,
            **_CONNECTING,
        )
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
            # Those that the URL names may be the very nodes that are down.
            known = [(node.host, node.port) for node in self._cluster.get_nodes()]  # type: ignore[no-untyped-call]
            # The old map stays in use, and the next failure tries again.
            with suppress(RedisError, RedisClusterException):
                self._cluster.nodes_manager.initialize(additional_startup_nodes_info=known)
        finally:
            self._refreshed_at = time.monotonic()
            self._refreshing.release()

    def _pool_of(self, node: Any) -> ConnectionPool:
        return self._cluster.get_redis_connection(node).connection_pool


def discover(url: str) -> Topology:
    """Connect, and notice whether the server is a cluster's node."""
    *others, last = _one_for_each_server(url)
    if others:
        # On failure, one server alone gives the clearer reason.
        with suppress(RedisError, RedisClusterException):
            return Cluster(url)
    client = client_for(last)
    if _is_cluster_node(client):
        client.close()
        return Cluster(url)
    if others:
        raise RedisClusterException("only a cluster's URL, or Sentinel's, may name several servers")
    return OneServer(client)


def client_for(url: str) -> Redis:
    """A client of one server, not yet connected. Raises ValueError for a URL that can't be read."""
    url = with_usable_options(url)
    if _is_sentinel(url):
        return _sentinel_client(url)
    unix = url.startswith("unix:")
    settings = {k: v for k, v in _CONNECTING.items() if not (unix and k == "socket_keepalive")}
    clients = [Redis.from_url(each, **settings) for each in _one_for_each_server(url)]
    return clients[0]


def _is_cluster_node(client: Redis) -> bool:
    with suppress(ResponseError, KeyError):
        info: Any = client.info("cluster")
        return bool(info["cluster_enabled"])
    # An ACL can forbid INFO, but not HELLO.
    with suppress(ResponseError):
        return b"cluster" in client.execute_command("HELLO", 2)  # type: ignore[no-untyped-call]
    return False


def _address(url: str, default_port: int) -> tuple[str, int]:
    parts = urlsplit(url)
    return str(parts.hostname), parts.port or default_port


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
    sentinels = [_address(f"//{host}", SENTINEL_PORT) for host in hosts.split(",")]
    client: Redis = Sentinels(sentinels, sentinel_kwargs=of_sentinels).master_for(
        name, connection_pool_class=FollowingPool, **settings
    )
    return client
