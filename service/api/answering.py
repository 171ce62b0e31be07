"""What happens around every route: refusals become problems, and the request is logged."""

import logging
import os
import re
import time
from collections.abc import Iterable, Mapping
from functools import cache

from flask import Request, Response
from prometheus_client import Histogram

from cardledger.domain.games import GAMES
from cardledger.domain.refusal import Refusal
from cardledger.service import logs, metrics
from cardledger.service.api.call import Call
from cardledger.service.api.cors import allow_origin
from cardledger.service.api.problems import EXAMPLES, MEDIA_TYPE, kind_of, problem
from cardledger.service.api.routing import Handler, reply
from cardledger.service.api.services import Services
from cardledger.service.application.limits import RateLimited
from cardledger.service.store import keys
from cardledger.service.store.errors import CorruptGame, GameNotFound, StorageUnavailable

log = logging.getLogger("cardledger.requests")

_REQUEST_ID = re.compile(r"[\w.-]{1,64}", re.ASCII)
# They are asked every few seconds, and would drown the log.
_QUIET = ("check_health", "check_readiness", "get_metrics")


def answer(
    request: Request, services: Services, handler: Handler, parameters: Mapping[str, object]
) -> Response:
    started = time.perf_counter()
    call, operation = Call(request, services), handler.__name__
    call.game_id = str(parameters["game_id"]) if "game_id" in parameters else None
    request_id = call.header("X-Request-ID")
    if not _REQUEST_ID.fullmatch(request_id):
        request_id = os.urandom(8).hex()
    about = {"request_id": request_id, "operation": operation, "game_id": _loggable(call.game_id)}
    logs.context.set(about)

    code = None
    try:
        call.require_loopback_host()
        response = handler(call, **parameters)
    except Exception as error:
        refusal = _as_refusal(call, error)
        code, response = refusal.code, refuse(refusal)

    headers = response.headers
    # No other method's reply is cached.
    if request.method in ("GET", "HEAD"):
        headers.setdefault("Cache-Control", "no-store")
        headers.add("X-Content-Type-Options", "nosniff")
    headers.add("X-Request-ID", request_id)
    allow_origin(call, response)

    seconds = time.perf_counter() - started
    _latency_of(operation).observe(seconds)
    # The operation stands for the path and query, which may hold an invite code or a token.
    about["game_id"] = _loggable(call.game_id)
    outcome = {"status": response.status_code, "code": code, "ms": round(seconds * 1000, 1)}
    level = logging.DEBUG if operation in _QUIET else logging.INFO
    logs.write(log, level, "Answered", outcome)
    return response


def start_metrics_at_zero(operations: Iterable[str]) -> None:
    """Prometheus sees no increase in a series that first appears with a 1."""
    for game in GAMES:
        metrics.MOVES.labels(game)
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
    retry_after = refusal.retry_after if isinstance(refusal, RateLimited) else kind.retry_after
    if retry_after:
        response.headers["Retry-After"] = str(retry_after)
    if refusal.code == "unauthorized":
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _as_refusal(call: Call, error: Exception) -> Refusal:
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
    if error.code == "unauthorized" or (isinstance(error, GameNotFound) and call.sent_token):
        try:
            call.services.limiter.hit(call.services.bad_credential_limit, call.address)
        except RateLimited as limited:
            return limited
    return error


def _loggable(game_id: str | None) -> str | None:
    return game_id if game_id and keys.GAME_ID.fullmatch(game_id) else None
