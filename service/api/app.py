"""The Flask application."""

from flask import Flask, Response
from werkzeug.routing import BaseConverter

from cardledger.service.api import hooks
from cardledger.service.api.cors import warn_of_useless_origins
from cardledger.service.api.operation import Handler
from cardledger.service.api.services import Services
from cardledger.service.api.sockets.messages import OPERATIONS
from cardledger.service.api.spec import EVERY_GROUP


class _Anything(BaseConverter):
    """A player's id is the operator's own text, slashes and all."""

    regex = "(?s:.+)"
    part_isolating = False


def create_app(services: Services) -> Flask:
    warn_of_useless_origins(services.config.cors_origins)
    app = Flask(__name__, static_folder=None)
    app.extensions[hooks.EXTENSION] = services
    app.url_map.merge_slashes = False
    app.url_map.converters["anything"] = _Anything
    for group in EVERY_GROUP:
        for operation in group.operations:
            view = _view_of(operation.handler)
            # Werkzeug matches a WebSocket's handshake only with a rule that is meant for one.
            for websocket in (False, True) if 101 in operation.replies else (False,):
                app.add_url_rule(
                    operation.path,
                    operation.handler.__name__,
                    view,
                    methods=[operation.method],
                    websocket=websocket,
                    # A preflight is answered for all of a path's methods at once, by `unrouted`.
                    provide_automatic_options=False,
                )
    app.before_request(hooks.begin_request)
    app.after_request(hooks.finish_request)
    app.teardown_request(hooks.forget_request)
    app.register_error_handler(Exception, hooks.handle_error)
    hooks.start_metrics_at_zero([*app.view_functions, *OPERATIONS, hooks.unrouted.__name__])
    return app


def _view_of(handler: Handler) -> Handler:
    def view(**in_path: object) -> Response:
        return handler(hooks.current_exchange().call, **in_path)

    return view
