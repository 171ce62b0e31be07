"""The games in a Redis as plain keys and values, which any version of Redis can load."""

from base64 import b64decode, b64encode

_BINARY = "base64:"


def dump(redis):
    """The commands that would make each key again."""
    commands = []
    for key in sorted([b"cardledger:tags", b"cardledger:keyring", *redis.keys("cardledger:{*")]):
        commands += [[name, *map(_text, (key, *rest))] for name, *rest in _writes(redis, key)]
    return commands


def load(redis, commands):
    with redis.pipeline() as pipeline:
        for command in commands:
            pipeline.execute_command(*map(as_bytes, command))
        pipeline.execute()


def _writes(redis, key):
    match redis.type(key):
        case b"string":
            return [("SET", redis.get(key))]
        case b"hash":
            return [("HSET", *pair) for pair in sorted(redis.hgetall(key).items())]
        case b"list":
            return [("RPUSH", item) for item in redis.lrange(key, 0, -1)]
        case b"zset":
            members = redis.zrange(key, 0, -1, withscores=True)
            return [("ZADD", b"%.0f" % score, member) for member, score in members]
        case b"stream":
            return [
                ("XADD", item_id, *(part for pair in fields.items() for part in pair))
                for item_id, fields in redis.xrange(key)
            ]
    raise TypeError(f"No way to dump {key}.")


def _text(value):
    text = value.decode(errors="replace")
    is_plain = text.encode() == value and text.isprintable() and not text.startswith(_BINARY)
    return text if is_plain else _BINARY + b64encode(value).decode()


def as_bytes(text):
    return b64decode(text.removeprefix(_BINARY)) if text.startswith(_BINARY) else text.encode()
