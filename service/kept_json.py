"""JSON that is to stay in memory."""

import orjson


def json_to_keep(value: object) -> bytes:
    """A copy, since orjson's own result holds on to a buffer of many times its length."""
    return bytes(memoryview(orjson.dumps(value)))


def merged(first: bytes, second: bytes) -> bytes:
    """One object from two. Neither may be empty, or have a name of the other's."""
    return first[:-1] + b"," + second[1:]
