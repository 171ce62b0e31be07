"""Declaring routes, and making their replies."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import wraps
from inspect import signature
from typing import Any

import orjson
from flask import Response

from cardledger.service.api.admission import admit
from cardledger.service.api.call import Call
from cardledger.service.api.operation import Handler, Operation


@dataclass
class Routes:
    """A group of routes: one tag in the spec."""

    tag: str
    description: str
    operations: list[Operation] = field(default_factory=list)

    def add(
        self, method: str, path: str, summary: str, **more: Any
    ) -> Callable[[Handler], Handler]:
        """`more` are the other fields of `Operation`. The handler runs only once they are met."""

        def register(handler: Handler) -> Handler:
            _, *in_path = signature(handler).parameters

            @wraps(handler)
            def guarded(call: Call, *values: object, **named: object) -> Response:
                named.update(zip(in_path, values, strict=False))
                call.game_id = str(named["game_id"]) if "game_id" in named else None
                call.asked = admit(call, operation)
                return handler(call, **named)

            operation = Operation(
                method=method, path=path, handler=guarded, tag=self.tag, summary=summary, **more
            )
            self.operations.append(operation)
            return guarded

        return register


def reply(body: object, status: int = 200, media_type: str = "application/json") -> Response:
    return Response(orjson.dumps(body), status, content_type=media_type)


def reply_to_command(body: object, status: int = 200, *, is_repeat: bool) -> Response:
    response = reply(body, status)
    if is_repeat:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def no_content(status: int = 204) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response
