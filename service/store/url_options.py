"""Which options of a Redis URL reach redis-py."""

from urllib.parse import parse_qsl, urlencode

from redis.connection import URL_QUERY_ARGUMENT_PARSERS

# We read replies as raw RESP2, whatever a URL that is shared with other programs asks for.
_IGNORED = {"protocol", "decode_responses", "legacy_responses", "encoding", "encoding_errors"}
_TEXTS = {"username", "password", "sentinel_password", "client_name", "lib_name", "lib_version"}
_ADDRESS = {"host", "port", "path"}
# redis-py would take any other name too, and fail later on text where it needs an object.
_KNOWN = {*URL_QUERY_ARGUMENT_PARSERS, *_TEXTS, *_ADDRESS}


def with_usable_options(url: str) -> str:
    """Raises ValueError for an option that can't work."""
    address, _, query = url.partition("?")
    options = [(name, value) for name, value in parse_qsl(query) if name not in _IGNORED]
    for name, value in options:
        if name not in _KNOWN and not name.startswith("ssl"):
            raise ValueError("a Redis URL has an unknown option")
        if name in ("socket_timeout", "socket_connect_timeout") and not float(value) >= 0:
            raise ValueError("a time-out can't be negative")
    return f"{address}?{urlencode(options)}" if options else address
