"""Parsing a request's JSON."""

import re
from functools import lru_cache
from typing import Any

import orjson
from marshmallow import Schema, ValidationError

from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json
from cardledger.service.api.problems import InvalidFields
from cardledger.service.api.schemas.base import Union
from cardledger.service.api.schemas.games import MOVE

DEEPEST_NESTING = 32
# Only a record's body is long enough. The largest true one has about a third as many.
MOST_CONTAINERS = 150_000

# Past this a float no longer tells one whole number from the next.
_LARGEST_EXACT_FLOAT = 2**53
# Finds any number that may have been read as a float, and now and then some text.
_MAYBE_FLOAT = re.compile(rb"[:,\[]\s*(?:-|\d+[.eE])")
_LONGEST_REMEMBERED_MOVE = 128


def parse_json(data: bytes, content_type: str) -> Any:
    """An empty body is an empty object. `120.0` is 120, except in the operator's `metadata`."""
    if not data:
        return {}
    if content_type.partition(";")[0].strip().lower() != "application/json":
        raise Refusal(
            "unsupported_media_type", "Send the body with `Content-Type: application/json`."
        )
    containers = data.count(b"[") + data.count(b"{")
    if containers > MOST_CONTAINERS:
        raise Refusal("body_too_large", f"The body has over {MOST_CONTAINERS:,} lists and objects.")
    try:
        parsed = orjson.loads(data.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError as error:
        raise Refusal("malformed_json", f"The body is not valid JSON: {error}.") from error
    if containers > DEEPEST_NESTING and _is_too_deep(parsed):
        raise Refusal("malformed_json", f"The body is nested over {DEEPEST_NESTING} levels deep.")
    if not (isinstance(parsed, dict) and _MAYBE_FLOAT.search(data)):
        return parsed
    return {
        name: value if name == "metadata" else _with_integers(value)
        for name, value in parsed.items()
    }


def validated(schema: Schema | Union, data: Any) -> Json:
    try:
        loaded: Json = _load_move(data) if schema is MOVE else schema.load(data)
    except ValidationError as error:
        raise InvalidFields(error) from error
    return loaded


def _load_move(data: Any) -> Any:
    """Most moves, such as a draw or an ask, have been sent at some other table before."""
    sent = _exactly(orjson.dumps(data))
    return MOVE.load(data) if len(sent) > _LONGEST_REMEMBERED_MOVE else orjson.loads(_checked(sent))


@lru_cache(maxsize=8192)
def _checked(move: bytes) -> bytes:
    """As JSON, so that no two games share an object. A refusal is not remembered."""
    return _exactly(orjson.dumps(MOVE.load(orjson.loads(move))))


def _exactly(dumped: bytes) -> bytes:
    """orjson's result holds on to a buffer of many times its length."""
    return bytes(memoryview(dumped))


def _with_integers(value: Any) -> Any:
    """JSON has one kind of number, and some languages write every one with a fraction."""
    if isinstance(value, float):
        return int(value) if value.is_integer() and abs(value) < _LARGEST_EXACT_FLOAT else value
    if isinstance(value, list):
        return [_with_integers(item) for item in value]
    if isinstance(value, dict):
        return {name: _with_integers(item) for name, item in value.items()}
    return value


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(DEEPEST_NESTING):
        level = [
            inner
            for outer in level
            if isinstance(outer, list | dict)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    return any(isinstance(inner, list | dict) for inner in level)
