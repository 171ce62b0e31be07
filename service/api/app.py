"""The Flask application."""

from collections.abc import Callable
from typing import Any

from flask import Flask, Request, Response, request
from flask.sessions import NullSession, SessionInterface
from werkzeug.exceptions import HTTPException, MethodNotAllowed
from werkzeug.routing import BaseConverter, MapAdapter

from cardledger.domain.refusal import Refusal
from cardledger.service.api.answering import answer, refuse, start_metrics_at_zero
from cardledger.service.api.call import Call
from cardledger.service.api.cors import warn_of_useless_origins
from cardledger.service.api.routes import GROUPS
from cardledger.service.api.routing import Handler, no_content
from cardledger.service.api.services import Services


class _Anything(BaseConverter):
    """A player's id is the operator's own text, slashes and all."""

    regex = "(?s:.+)"
    part_isolating = False


class _NoSessions(SessionInterface):
    _NONE = NullSession()

    def open_session(self, app: Flask, request: Request) -> NullSession:
        return self._NONE


class _Api(Flask):
    """Flask, less the work that it would do on each request for features that we don't use.

    Its request hooks and signals don't run. `answer` is the one place for what they would do.
    """

    session_interface = _NoSessions()

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func

    def full_dispatch_request(self) -> Any:
        try:
            return self.dispatch_request()
        except HTTPException as error:
            return self.handle_http_exception(error)

    def do_teardown_request(self, exc: BaseException | None = None) -> None:
        pass

    def do_teardown_appcontext(self, exc: BaseException | None = None) -> None:
        pass

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        # No route depends on the host.
        if request is None:
            return None
        return MapAdapter(self.url_map, "", "/", "", "http", request.path, request.method)


def create_app(services: Services) -> Flask:
    warn_of_useless_origins(services.config.cors_origins)
    app = _Api(__name__, static_folder=None)
    app.config["PROVIDE_AUTOMATIC_OPTIONS"] = False
    app.url_map.merge_slashes = False
    app.url_map.converters["anything"] = _Anything

    current_request = request._get_current_object  # type: ignore[attr-defined]

    def view_of(handler: Handler) -> Callable[..., Response]:
        return lambda **parameters: answer(current_request(), services, handler, parameters)

    for group in GROUPS:
        for operation in group.operations:
            name, view = operation.handler.__name__, view_of(operation.handler)
            app.add_url_rule(operation.path, name, view, methods=[operation.method])
    app.register_error_handler(HTTPException, lambda error: view_of(unrouted)(error=error))
    start_metrics_at_zero([*app.view_functions, unrouted.__name__])
    return app


def unrouted(call: Call, error: HTTPException) -> Response:
    if not isinstance(error, MethodNotAllowed):
        raise Refusal("not_found", "There is nothing at this path.")
    if call.request.method == "OPTIONS":
        response = no_content()
    else:
        response = refuse(Refusal("method_not_allowed", "This path does not take that method."))
    response.headers["Allow"] = ", ".join(sorted({*(error.valid_methods or ()), "OPTIONS"}))
    return response
