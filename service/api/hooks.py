"""Flask's hooks around every route: refusals become problems, and the request is logged."""

import logging
import os
import re
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self

from flask import Request, Response, current_app, got_request_exception, request
from prometheus_client import Histogram
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from cardledger.domain.games import GAMES
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json
from cardledger.service import logs, metrics
from cardledger.service.api.call import Call
from cardledger.service.api.cors import allow_origin
from cardledger.service.api.keyless import require_local_caller
from cardledger.service.api.line import wait_in_line
from cardledger.service.api.listener import own_socket
from cardledger.service.api.problems import EXAMPLES, MEDIA_TYPE, kind_of, problem, retry_after
from cardledger.service.api.routing import no_content, reply
from cardledger.service.api.services import Services
from cardledger.service.application.limits import RateLimited
from cardledger.service.store import keys
from cardledger.service.store.errors import (
    CorruptGame,
    DatabaseUnavailable,
    GameNotFound,
    StorageUnavailable,
)

log = logging.getLogger("cardledger.requests")

# The key of the Services in `app.extensions`.
EXTENSION = "cardledger"

_EXCHANGE = "cardledger.exchange"
_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
# They are asked every few seconds, and would drown the log.
_QUIET = ("check_health", "check_readiness", "get_metrics")


@dataclass(slots=True)
class Exchange:
    """A request, and what its log line will say."""

    call: Call
    started: float
    request_id: str
    # It stands for the path and query, which may hold an invite code or a token.
    operation: str
    code: str | None = None

    @classmethod
    def begin(
        cls, request: Request, services: Services, operation: str, in_path: Mapping[str, object]
    ) -> Self:
        started, call = time.perf_counter(), Call(request, services)
        call.game_id = str(in_path["game_id"]) if "game_id" in in_path else None
        request_id = call.header("X-Request-ID")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = os.urandom(8).hex()
        logs.context.set(log_context(request_id, operation, call.game_id))
        return cls(call, started, request_id, operation)

    def begin_step(self, step: str) -> None:
        # Other servers lack gevent's loop.
        if own_socket(self.call.request.environ):
            wait_in_line(step)

    def refuse(self, error: Exception) -> Response:
        call = self.call
        refusal = as_refusal(error, call.services, call.address, sent_token=call.sent_token)
        self.code = refusal.code
        return refuse(refusal)

    def finish(self, response: Response) -> Response:
        call, headers = self.call, response.headers
        # No other method's reply is cached.
        if call.request.method in ("GET", "HEAD"):
            headers.setdefault("Cache-Control", "no-store")
            headers.add("X-Content-Type-Options", "nosniff")
        headers.add("X-Request-ID", self.request_id)
        allow_origin(call, response)

        level = logging.DEBUG if self.operation in _QUIET else logging.INFO
        outcome = {"status": response.status_code, "code": self.code}
        note_answer(self.operation, self.started, call.game_id, level, outcome)
        return response


def log_context(request_id: str, operation: str, game_id: str | None) -> Json:
    return {"request_id": request_id, "operation": operation, "game_id": _loggable(game_id)}


def note_answer(
    operation: str, started: float, game_id: str | None, level: int, outcome: Json
) -> None:
    """The log line and the timing of a request, or of a socket's message."""
    seconds = time.perf_counter() - started
    _latency_of(operation).observe(seconds)
    fields = {"game_id": _loggable(game_id), **outcome, "ms": round(seconds * 1000, 1)}
    logs.write(log, level, "Answered", fields)


def begin_request() -> None:
    exchange = current_exchange()
    exchange.begin_step(exchange.operation)


def finish_request(response: Response) -> Response:
    exchange = current_exchange()
    exchange.begin_step("finishing")
    return exchange.finish(response)


def handle_error(error: Exception) -> Response | HTTPException:
    exchange = current_exchange()
    if not isinstance(error, Refusal | StorageUnavailable | HTTPException):
        # Flask sends it only for an error that has no handler, and error trackers listen for it.
        got_request_exception.send(current_app._get_current_object(), exception=error)  # type: ignore[attr-defined]
    if not isinstance(error, HTTPException):
        return exchange.refuse(error)
    if error is not request.routing_exception:
        # An embedding app's own `abort`.
        return error
    try:
        require_local_caller(request, exchange.call.services.config)
        return unrouted(exchange.call, error)
    except Refusal as refusal:
        return exchange.refuse(refusal)


def current_exchange() -> Exchange:
    """Made on first use, since an embedding app's hook may end a request before ours has run."""
    # Werkzeug documents this method, despite its underscore.
    current: Request = request._get_current_object()  # type: ignore[attr-defined]
    exchange: Exchange | None = current.environ.get(_EXCHANGE)
    if exchange is None:
        services, operation = current_app.extensions[EXTENSION], current.endpoint or "unrouted"
        exchange = Exchange.begin(current, services, operation, current.view_args or {})
        current.environ[_EXCHANGE] = exchange
    return exchange


def forget_request(_error: BaseException | None) -> None:
    """The exchange and the environ refer to each other, and would wait for the collector."""
    request.environ.pop(_EXCHANGE, None)


def unrouted(call: Call, error: HTTPException) -> Response:
    if not isinstance(error, MethodNotAllowed):
        raise Refusal("not_found", "There is nothing at this path.")
    if call.request.method == "OPTIONS":
        response = no_content()
    else:
        response = refuse(Refusal("method_not_allowed", "This path does not take that method."))
    response.headers["Allow"] = ", ".join(sorted({*(error.valid_methods or ()), "OPTIONS"}))
    return response


def start_metrics_at_zero(operations: Iterable[str]) -> None:
    """Prometheus sees no increase in a series that first appears with a 1."""
    for game in GAMES:
        metrics.moves_in(game)
    for code in EXAMPLES:
        metrics.REFUSALS.labels(code)
    for operation in operations:
        _latency_of(operation)


@cache
def _latency_of(operation: str) -> Histogram:
    return metrics.REQUEST_SECONDS.labels(operation)


def refuse(refusal: Refusal) -> Response:
    metrics.REFUSALS.labels(refusal.code).inc()
    kind = kind_of(refusal.code)
    response = reply(problem(refusal), kind.status, MEDIA_TYPE)
    if seconds := retry_after(refusal):
        response.headers["Retry-After"] = str(seconds)
    if refusal.code == "unauthorized":
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def as_refusal(
    error: Exception, services: Services, address: str | None, *, sent_token: bool
) -> Refusal:
    """Logs a failure, and counts a wrong credential against the caller's `address`."""
    if isinstance(error, DatabaseUnavailable):
        log.warning("The database is unavailable: %s", error)
        return Refusal("storage_unavailable", "The archive's database is not answering. Try again.")
    if isinstance(error, StorageUnavailable):
        log.warning("Redis is unavailable: %s", error)
        return Refusal(
            "storage_unavailable",
            "The games' storage is not answering. Try again, with the same Idempotency-Key.",
        )
    if not isinstance(error, Refusal):
        log.error("A request failed", exc_info=error)
        return Refusal("internal_error", "The server failed. Its log has the cause.")
    if isinstance(error, CorruptGame):
        log.error("%s", error.detail)
    # A token for a game that is not there can't be told from a forged one.
    is_wrong = error.code == "unauthorized" or (isinstance(error, GameNotFound) and sent_token)
    if is_wrong and address is not None:
        try:
            services.limiter.hit(services.bad_credential_limit, address)
        except RateLimited as limited:
            return limited
    return error


def _loggable(game_id: str | None) -> str | None:
    return game_id if game_id and keys.GAME_ID.fullmatch(game_id) else None
