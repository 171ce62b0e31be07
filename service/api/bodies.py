"""Parsing a request's JSON."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import orjson
from marshmallow import Schema, ValidationError

from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json
from cardledger.service.api.problems import InvalidFields
from cardledger.service.api.schemas.base import Union
from cardledger.service.api.schemas.games import MOVE
from cardledger.service.kept_json import json_to_keep
from cardledger.service.store.pacing import give_way

DEEPEST_NESTING = 32
# Only a record's body is long enough for either. The largest true one has a third as many lists
# and objects.
MOST_CONTAINERS = 150_000
MOST_FIELDS = 10_000
# More than a body of 64 KiB can hold, so a socket's message, which must not wait, never does.
_VALUES_IN_A_ROW = 2**15

# Past this a float no longer tells one whole number from the next.
_LARGEST_EXACT_FLOAT = 2**53
# Finds any number that may have been read as a float, and now and then some text.
_MAYBE_FLOAT = re.compile(rb"[:,\[]\s*+(?:-|\d++[.eE])")
_LONGEST_SEARCHED = 2**16
_LONGEST_REMEMBERED_MOVE = 128
_CONTAINERS = (list, dict)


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
    if isinstance(parsed, dict) and len(parsed) > MOST_FIELDS:
        raise Refusal("body_too_large", f"The body has over {MOST_FIELDS:,} fields.")
    if containers > DEEPEST_NESTING and _is_too_deep(parsed):
        raise Refusal("malformed_json", f"The body is nested over {DEEPEST_NESTING} levels deep.")
    # A search can't give way, so a long body is walked without one.
    if isinstance(parsed, dict) and (len(data) > _LONGEST_SEARCHED or _MAYBE_FLOAT.search(data)):
        parsed |= _with_integers({name: it for name, it in parsed.items() if name != "metadata"})
    return parsed


def validated(schema: Schema | Union, data: Any) -> Json:
    try:
        loaded: Json = _load_move(data) if schema is MOVE else schema.load(data)
    except ValidationError as error:
        raise InvalidFields(error) from error
    return loaded


def _load_move(data: Any) -> Any:
    """Most moves, such as a draw or an ask, have been sent at some other table before."""
    sent = json_to_keep(data)
    return MOVE.load(data) if len(sent) > _LONGEST_REMEMBERED_MOVE else orjson.loads(_checked(sent))


@lru_cache(maxsize=8192)
def _checked(move: bytes) -> bytes:
    """As JSON, so that no two games share an object. A refusal is not remembered."""
    return json_to_keep(MOVE.load(orjson.loads(move)))


def _with_integers(body: Json) -> Json:
    """JSON has one kind of number, and some languages write every one with a fraction."""
    for _, container, place, value in _values_in(body):
        if type(value) is float and value.is_integer() and abs(value) < _LARGEST_EXACT_FLOAT:
            container[place] = int(value)
    return body


def _is_too_deep(body: Any) -> bool:
    return any(
        depth == DEEPEST_NESTING and type(value) in _CONTAINERS
        for depth, _, _, value in _values_in(body)
    )


def _values_in(body: Any) -> Iterator[tuple[int, Any, Any, Any]]:
    """Each with its depth, its container and its place there. A long walk gives way to others."""
    unvisited, count = [(1, body)] if type(body) in _CONTAINERS else [], 0
    while unvisited:
        depth, container = unvisited.pop()
        for place, value in container.items() if type(container) is dict else enumerate(container):
            yield depth, container, place, value
            if type(value) in _CONTAINERS:
                unvisited.append((depth + 1, value))
            count += 1
            if not count % _VALUES_IN_A_ROW:
                give_way()
