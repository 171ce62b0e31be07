"""`openapi.yaml`. Its own route is here, since the spec is made from all the others."""

from functools import lru_cache

from flask import Response, request

from cardledger.service.api.addresses import prefix_of
from cardledger.service.api.call import Call
from cardledger.service.api.describing import as_yaml, describe
from cardledger.service.api.portable.document import portable
from cardledger.service.api.routes import GROUPS, system
from cardledger.service.api.routing import Routes

routes = Routes(system.routes.tag, system.routes.description)
EVERY_GROUP = (*GROUPS, routes)


@lru_cache(maxsize=4)
def spec_yaml(prefix: str = "") -> str:
    """`prefix` is the path that the app is mounted at."""
    return as_yaml(describe(EVERY_GROUP, prefix or "/"))


def portable_yaml() -> str:
    return as_yaml(portable(describe(EVERY_GROUP, "/")))


@routes.add("GET", "/openapi.yaml", "Get this spec", replies={200: "text/yaml"})
def get_spec(_call: Call) -> Response:
    """The OpenAPI 3.1 description of this server."""
    return Response(
        spec_yaml(prefix_of(request.root_path)), content_type="text/yaml; charset=utf-8"
    )
