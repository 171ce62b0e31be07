"""The card table and the API browser."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from flask import Response
from werkzeug.http import generate_etag

from cardledger.domain.refusal import Refusal
from cardledger.service.api.call import Call
from cardledger.service.api.routing import Routes, no_content

routes = Routes("pages", "")

_WEB = Path(__file__).parents[2] / "web"
_SWAGGER_UI = ("swagger-ui-bundle.js", "swagger-ui.css")
# Not from the system's table, which on some machines calls JavaScript plain text.
_ASSET_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# With no trusted types allowed, the browser refuses to read any string as HTML.
_TABLE_POLICY = f"{_POLICY}; img-src 'self'; require-trusted-types-for 'script'; trusted-types"
# Swagger UI's stylesheet holds its icons.
_DOCS_POLICY = f"{_POLICY}; img-src 'self' data:"


@routes.add("GET", "/", "Open the card table", replies={}, in_spec=False)
def get_card_table(call: Call) -> Response:
    return _send(call, _WEB / "index.html", "text/html", _TABLE_POLICY)


@routes.add("GET", "/docs", "Browse the API", replies={}, in_spec=False)
def get_api_browser(call: Call) -> Response:
    return _send(call, _WEB / "docs.html", "text/html", _DOCS_POLICY)


@routes.add("GET", "/docs/", "Go to the API browser", replies={}, in_spec=False)
def redirect_to_api_browser(_call: Call) -> Response:
    # Relative, as the page's own links are, so that it also works under a proxy's path.
    response = no_content(308)
    response.headers["Location"] = "../docs"
    return response


@routes.add("GET", "/static/<path:name>", "Get a page's file", replies={}, in_spec=False)
def get_asset(call: Call, name: str) -> Response:
    if (path := _assets().get(name)) is None:
        raise Refusal("not_found", "There is nothing at this path.")
    return _send(call, path, _ASSET_TYPES[path.suffix], _POLICY)


@cache
def _assets() -> dict[str, Path]:
    """A request only picks from this list, so no name can lead out of the folders."""
    ours = (path for path in _WEB.rglob("*") if path.suffix in _ASSET_TYPES)
    swagger_ui = Path(str(files("flask_swagger_ui"))) / "dist"
    return {
        **{path.relative_to(_WEB).as_posix(): path for path in ours},
        **{f"swagger-ui/{name}": swagger_ui / name for name in _SWAGGER_UI},
    }


@cache
def _read(path: Path) -> tuple[bytes, str]:
    content = path.read_bytes()
    return content, generate_etag(content)


def _send(call: Call, path: Path, media_type: str, policy: str) -> Response:
    content, etag = _read(path)
    response = Response(content, content_type=f"{media_type}; charset=utf-8")
    response.headers["Content-Security-Policy"] = policy
    response.headers["Referrer-Policy"] = "no-referrer"
    # Asking each time keeps a browser from mixing the modules of two releases.
    response.headers["Cache-Control"] = "no-cache"
    response.set_etag(etag)
    response.make_conditional(call.request)
    return response
