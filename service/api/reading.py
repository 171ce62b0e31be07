"""Reading a request's body, whole or not at all, on any web server."""

from flask import Request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge

from cardledger.domain.refusal import Refusal

LARGEST_BODY_BYTES = 64 * 1024
LARGEST_RECORD_BYTES = 2 * 1024 * 1024
# Where our own web server leaves the body in the WSGI environ, having read it already.
BODY = "cardledger.body"
# It reads no larger one unless the route asks, and leaves here a function that does so in time.
BODY_READER = "cardledger.body_reader"


def read_body(request: Request, largest: int = LARGEST_BODY_BYTES) -> bytes:
    """An empty body means every default, so one that was lost must not pass for it."""
    declared, data = request.content_length or 0, request.environ.get(BODY)
    if declared > largest:
        raise _too_large(largest)
    body: bytes = _from_stream(request, declared) if data is None else data
    if len(body) > max(declared, LARGEST_BODY_BYTES):
        raise _too_large(LARGEST_BODY_BYTES)
    if len(body) < declared:
        raise _broken_off()
    return body


def _from_stream(request: Request, declared: int) -> bytes:
    environ = request.environ
    is_chunked = "HTTP_TRANSFER_ENCODING" in environ
    if is_chunked and "wsgi.input_terminated" not in environ:
        raise Refusal("bad_request", "This web server can't read chunks. Send a Content-Length.")
    # Werkzeug cuts a chunked body short at the limit, so only one more byte shows that it was over.
    request.max_content_length = max(declared, LARGEST_BODY_BYTES) + 1
    try:
        read = environ.get(BODY_READER)
        return bytes(read(declared)) if read else request.get_data()
    except RequestEntityTooLarge:
        raise _too_large(LARGEST_BODY_BYTES) from None
    except (ClientDisconnected, OSError):
        raise _broken_off() from None


def _too_large(largest: int) -> Refusal:
    return Refusal("body_too_large", f"The body is over {largest // 1024:,} KiB.")


def _broken_off() -> Refusal:
    return Refusal("bad_request", "The body did not arrive whole.")
