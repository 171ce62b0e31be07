"""Letting pages on the configured origins call the API."""

import logging
import re
from collections.abc import Iterable

from flask import Response

from cardledger.service.api.call import Call
from cardledger.service.api.config import can_match

log = logging.getLogger("service.api.cors")

_ALLOWED = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": (
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, X-Request-ID"
    ),
    "Access-Control-Max-Age": "7200",
}
_EXPOSED = "ETag, Idempotent-Replayed, Location, Retry-After, X-Request-ID"


def warn_of_useless_origins(origins: Iterable[str]) -> None:
    for origin in origins:
        if not can_match(origin):
            log.warning(
                "No browser sends the origin %r of CARDLEDGER_CORS_ORIGINS. Give each one in full, "
                "as a scheme, an ASCII host (xn--... for any other) and perhaps a port.",
                # A password or a query may be a secret.
                re.sub(r"(?<=://).*(?=@)|(?<=[?#]).*", "...", origin),
            )


def allow_origin(call: Call, response: Response) -> None:
    origins, origin = call.services.config.cors_origins, call.header("Origin")
    if not origins:
        return
    response.vary.add("Origin")
    if origin and (origin in origins or "*" in origins):
        response.headers["Access-Control-Allow-Origin"] = origin if origin in origins else "*"
        response.headers["Access-Control-Expose-Headers"] = _EXPOSED
        if call.request.method == "OPTIONS":
            response.headers.update(_ALLOWED)
