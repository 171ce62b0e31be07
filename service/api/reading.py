"""Reading a request's body, whole or not at all, on any web server."""

from flask import Request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge

from cardledger.domain.refusal import Refusal

LARGEST_BODY_BYTES = 64 * 1024
# Where our own web server leaves the body in the WSGI environ, having read it already.
BODY = "cardledger.body"


def read_body(request: Request) -> bytes:
    """An empty body means every default, so one that was lost must not pass for it."""
    declared, data = request.content_length or 0, request.environ.get(BODY)
    body: bytes = _from_stream(request) if data is None else data
    if max(len(body), declared) > LARGEST_BODY_BYTES:
        raise _too_large()
    if len(body) < declared:
        raise _broken_off()
    return body


def _from_stream(request: Request) -> bytes:
    environ = request.environ
    is_chunked = "HTTP_TRANSFER_ENCODING" in environ
    if is_chunked and "wsgi.input_terminated" not in environ:
        raise Refusal("bad_request", "This web server can't read chunks. Send a Content-Length.")
    # Werkzeug cuts a chunked body short at the limit, so only one more byte shows that it was over.
    request.max_content_length = LARGEST_BODY_BYTES + 1
    try:
        return request.get_data()
    except RequestEntityTooLarge:
        raise _too_large() from None
    except (ClientDisconnected, OSError):
        raise _broken_off() from None


def _too_large() -> Refusal:
    return Refusal("body_too_large", "The body is over 64 KiB.")


def _broken_off() -> Refusal:
    return Refusal("bad_request", "The body did not arrive whole.")
