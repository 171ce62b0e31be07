"""Declaring a route once, for Flask and for the spec."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import orjson
from flask import Response
from marshmallow import Schema

from cardledger.service.api.schemas.base import Documented, Union
from cardledger.service.application.keeper import Done

# Takes the Call, and then the path's parameters.
Handler: TypeAlias = Callable[..., Response]


@dataclass(frozen=True, kw_only=True)
class Operation:
    method: str
    path: str
    handler: Handler
    tag: str
    summary: str
    # By status: a schema, a media type, or None for no body.
    replies: Mapping[int, type[Documented] | str | None]
    # Who may call it. With none, it looks at no credential.
    roles: tuple[str, ...] = ()
    body: Documented | Union | None = None
    query: Schema | None = None
    # Names of parameters that the spec defines once for all routes.
    parameters: tuple[str, ...] = ()
    # Statuses of its own refusals, besides those that any route of its kind may give.
    refusals: tuple[int, ...] = ()
    in_spec: bool = True


@dataclass
class Routes:
    """A group of routes: one tag in the spec."""

    tag: str
    description: str
    operations: list[Operation] = field(default_factory=list)

    def add(
        self, method: str, path: str, summary: str, **more: Any
    ) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.operations.append(
                Operation(
                    method=method, path=path, handler=handler, tag=self.tag, summary=summary, **more
                )
            )
            return handler

        return register


class _Reply(Response):
    """A body that is already whole, and needs none of Werkzeug's corrections."""

    def get_wsgi_response(self, environ: Any) -> tuple[Any, str, list[tuple[str, str]]]:
        body = () if environ["REQUEST_METHOD"] == "HEAD" else self.response
        return body, self.status, self.headers.to_wsgi_list()


def reply(body: object, status: int = 200, media_type: str = "application/json") -> Response:
    return _Reply(orjson.dumps(body), status, content_type=media_type)


def reply_to_change(done: Done, body: object, status: int = 200) -> Response:
    response = reply(body, status)
    if done.replayed:
        response.headers["Idempotent-Replayed"] = "true"
    return response


def no_content(status: int = 204) -> Response:
    response = Response(status=status)
    del response.headers["Content-Type"]
    return response
