"""Letting pages on the configured origins call the API."""

from flask import Response

from service.api.call import Call

_ALLOWED = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": (
        "Authorization, Content-Type, Idempotency-Key, If-None-Match, Last-Event-ID, X-Request-ID"
    ),
    "Access-Control-Max-Age": "7200",
}
_EXPOSED = "ETag, Idempotent-Replayed, Location, Retry-After, X-Request-ID"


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
