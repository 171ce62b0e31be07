"""With no API key every caller is the operator, so each must be on this machine."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from flask import Request

from cardledger.domain.refusal import Refusal
from cardledger.service.api.addresses import host_name, is_loopback
from cardledger.service.api.config import ApiConfig

_HEADERS = {"HTTP_FORWARDED": "Forwarded", "HTTP_X_REAL_IP": "X-Real-IP", "HTTP_VIA": "Via"}
# They tell nothing and need no credential, and a load balancer's probe looks like a proxy.
_HEALTH_CHECKS = ("/healthz", "/readyz")


def require_local_caller(request: Request, config: ApiConfig) -> None:
    if config.api_keys:
        return
    if not config.proxy_signs_in and request.path not in _HEALTH_CHECKS:
        if sign := sign_of_proxy(request.environ):
            raise Refusal(
                "forbidden",
                f"This request seems to come through a proxy ({sign}), and without an API key "
                "every caller would be the operator. Set CARDLEDGER_API_KEYS. If the proxy lets "
                "only the operator through, set CARDLEDGER_PROXY_SIGNS_IN=on instead.",
            )
        # Another web server than ours may listen anywhere. A Unix socket gives no address.
        if request.remote_addr and not _is_loopback(request.remote_addr):
            raise Refusal(
                "forbidden",
                "Without an API key, this server answers only its own machine. "
                "Set CARDLEDGER_API_KEYS.",
            )
    # Another site's page could otherwise reach us by rebinding its name.
    if not _names_loopback(request.environ.get("HTTP_HOST", "")):
        raise Refusal(
            "forbidden",
            "Without an API key, this server answers only as localhost. "
            "Set CARDLEDGER_API_KEYS, or send `Host: localhost`.",
        )


_is_loopback = lru_cache(maxsize=16)(is_loopback)


@lru_cache(maxsize=16)
def _names_loopback(host_header: str) -> bool:
    return is_loopback(host_name(host_header))


def sign_of_proxy(environ: Mapping[str, Any]) -> str | None:
    """What gives the proxy away, in words for a refusal. Not every proxy shows."""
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
