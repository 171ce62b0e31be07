"""Telling that a request came through a proxy. Not every proxy shows."""

from collections.abc import Mapping
from typing import Any

_HEADERS = {"HTTP_FORWARDED": "Forwarded", "HTTP_X_REAL_IP": "X-Real-IP", "HTTP_VIA": "Via"}


def sign_of_proxy(environ: Mapping[str, Any]) -> str | None:
    """What gives the proxy away, in words for a refusal."""
    for name in environ:
        if name in _HEADERS:
            return f"the header {_HEADERS[name]}"
        if name.startswith("HTTP_X_FORWARDED_"):
            return "an X-Forwarded header"
    # As a bare nginx sends. A direct HTTP/1.0 client need not ask for what is already the default.
    if environ.get("SERVER_PROTOCOL") == "HTTP/1.0":
        options = environ.get("HTTP_CONNECTION", "").lower().split(",")
        if "close" in map(str.strip, options):
            return "HTTP/1.0 with `Connection: close`"
    return None
