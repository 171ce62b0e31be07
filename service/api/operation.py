"""A route's declaration. Flask, the spec and the checks on each request are all made from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from flask import Response
from marshmallow import Schema

from cardledger.service.api.reading import LARGEST_BODY_BYTES
from cardledger.service.api.schemas.base import Documented, Union
from cardledger.service.application.callers import Caller
from cardledger.service.store.stored import StoredGame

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
    # Who may call it. With none, it looks at no credential. See `Access` for players in a game.
    roles: tuple[str, ...] = ()
    # Refuses those in `roles` who may not do it in this game, before the body is looked at.
    right: Callable[[Caller, StoredGame], None] | None = None
    body: Documented | Union | None = None
    # In bytes. A route that takes more than the others has a lower rate limit.
    largest_body: int = LARGEST_BODY_BYTES
    query: Schema | None = None
    # Names of parameters that the spec defines once for all routes.
    parameters: tuple[str, ...] = ()
    # Statuses of its own refusals, besides those that any route of its kind may give.
    refusals: tuple[int, ...] = ()
    # Examples for its path, over the usual ones. None leaves one for the developer to give.
    path_examples: Mapping[str, object] = field(default_factory=dict)
    in_spec: bool = True
    # Whether a guest also needs CARDLEDGER_GUESTS to be on.
    guests_by_setting: bool = False
    # When the game in its path is read. `by_command` leaves that, and the check of the token
    # against it, to the command handler. `never` is for what must work on a damaged game.
    reads_game: Literal["first", "by_command", "never"] = "first"
