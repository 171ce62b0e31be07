"""Redis values as JSON and back, by plain commands that every version and fork shares.

DUMP would tie a backup to the server that made it, and managed services forbid SYNC.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterator
from itertools import chain
from typing import Any

from cardledger.service.store.batching import RedisCommand

_READS: dict[str, RedisCommand] = {
    "string": ("GET",),
    "hash": ("HGETALL",),
    "list": ("LRANGE", 0, -1),
    "set": ("SMEMBERS",),
    "zset": ("ZRANGE", 0, -1, "WITHSCORES"),
    "stream": ("XRANGE", "-", "+"),
}
_ADDS = {"hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD"}
# Even, so that no pair is split.
_PARTS_A_COMMAND = 1000


def read_command(kind: str, key: str) -> RedisCommand:
    name, *arguments = _READS[kind]
    return (name, key, *arguments)


def encoded(reply: Any) -> Any:
    return b64encode(reply).decode() if isinstance(reply, bytes) else list(map(encoded, reply))


def decoded(value: Any) -> Any:
    return b64decode(value) if isinstance(value, str) else list(map(decoded, value))


def write_commands(kind: str, key: str, reply: Any) -> Iterator[RedisCommand]:
    """What makes an absent key give this reply to its `read_command`."""
    if kind == "string":
        yield "SET", key, reply
    elif kind == "stream":
        yield from (("XADD", key, entry_id, *fields) for entry_id, fields in reply)
    else:
        if kind == "zset":
            reply = list(chain.from_iterable(zip(reply[1::2], reply[::2], strict=True)))
        for start in range(0, len(reply), _PARTS_A_COMMAND):
            yield _ADDS[kind], key, *reply[start : start + _PARTS_A_COMMAND]


def fields_of(reply: list[bytes]) -> dict[bytes, bytes]:
    return dict(zip(reply[::2], reply[1::2], strict=True))
