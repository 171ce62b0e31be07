"""Writing an OpenAPI document from routes and their schemas."""

import re
from collections.abc import Sequence
from http import HTTPStatus
from importlib.metadata import version
from inspect import cleandoc

import orjson
import yaml
from apispec import APISpec

from cardledger.domain.shapes import Json
from cardledger.service.api.components import Schemas, add_schemas, refer_to
from cardledger.service.api.idempotency import LONGEST_IDEMPOTENCY_KEY
from cardledger.service.api.operation import Operation
from cardledger.service.api.problems import (
    EXAMPLES,
    KINDS,
    MEDIA_TYPE,
    Problem,
    example_problem,
    kind_of,
)
from cardledger.service.api.routing import Routes
from cardledger.service.api.schemas.base import Documented, Union, ref
from cardledger.service.api.schemas.examples import EXAMPLES_IN_PATH
from cardledger.service.application.callers import GUEST, admitted

_DESCRIPTION = """\
An event-sourced, provably fair backend for card games.

The **operator** sends an API key, a **player**, **seat** or **spectator** its token, and a
**guest** nothing. A player acts as its seat in each of its games.
A server with no API keys listens on loopback only, and takes a request with no credential as the
operator's.

Later versions add fields, routes, event types, error codes and end reasons.
Ignore what you don't know.
"""

_PATH_PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
_PATH_NAMES = {"game_id": "id", "seat": "n"}
_STRING = {"type": "string"}
# A schema describes YAML once it is parsed. With `type: object`, generated Python clients would
# take the unparsed text for a mapping, and fail.
_TEXT_SCHEMAS = {
    "text/yaml": {"description": "An OpenAPI document.", "required": ["openapi", "info", "paths"]}
}

_PARAMETERS = {
    "IdempotencyKey": (
        "header",
        "Idempotency-Key",
        {**_STRING, "minLength": 1, "maxLength": LONGEST_IDEMPOTENCY_KEY},
        "Makes the request safe to repeat. It is scoped to the caller, and a guest's is a UUID.",
    ),
    "IfNoneMatch": ("header", "If-None-Match", _STRING, "The `ETag` of the view that you hold."),
    "LastEventId": (
        "header",
        "Last-Event-ID",
        {**_STRING, "pattern": "^[0-9]{0,9}$"},
        "The `seq` of the last entry that you received.",
    ),
    "AccessToken": ("query", "access_token", _STRING, "The credential, for `EventSource`."),
}


def describe(groups: Sequence[Routes], server_url: str) -> Json:
    made = _build(groups, server_url).to_dict()
    first = {name: made[name] for name in ("openapi", "info", "servers", "tags", "paths")}
    return {**first, **made}


def as_yaml(document: Json) -> str:
    # The round trip unshares objects, which YAML would write as anchors.
    plain = orjson.loads(orjson.dumps(document))
    header = "# Made by `cardledger openapi`. Change the schemas, not this file.\n"
    return header + yaml.safe_dump(plain, sort_keys=False, allow_unicode=True, width=100)


def _build(groups: Sequence[Routes], server_url: str) -> APISpec:
    documented = [group for group in groups if any(op.in_spec for op in group.operations)]
    tags = {group.tag: group.description for group in documented}
    spec = APISpec(
        "cardledger",
        version("cardledger"),
        "3.1.0",
        plugins=[Schemas()],
        info={"description": _DESCRIPTION},
        servers=[{"url": server_url}],
        tags=[{"name": tag, "description": about} for tag, about in tags.items()],
        webhooks={"notice": {"post": _WEBHOOK}},
    )
    spec.components.security_scheme(
        "bearer",
        {"type": "http", "scheme": "bearer", "description": "An API key, or a token."},
    )
    for component, (place, name, schema, description) in _PARAMETERS.items():
        parameter = {"name": name, "schema": schema, "description": description}
        spec.components.parameter(component, place, parameter)
    add_schemas(spec)
    _add_problems(spec)
    for operation in (op for group in documented for op in group.operations if op.in_spec):
        path = _PATH_PARAMETER.sub(lambda m: f"{{{_PATH_NAMES.get(m[2], m[2])}}}", operation.path)
        spec.path(path, operations={operation.method.lower(): _describe(spec, operation)})
    return spec


def _add_problems(spec: APISpec) -> None:
    for status in sorted({kind.status for kind in KINDS.values()} - {500}):
        codes = [code for code in EXAMPLES if kind_of(code).status == status]
        examples = {code: {"value": example_problem(code)} for code in codes}
        response: Json = {
            "description": "Refused: " + ", ".join(f"`{code}`" for code in codes) + ".",
            "content": {MEDIA_TYPE: {"schema": refer_to(spec, Problem), "examples": examples}},
        }
        if kind_of(codes[0]).retry_after:
            response["headers"] = _header("Retry-After", "Seconds to wait.", {"type": "integer"})
        spec.components.response(f"Problem{status}", response)


def _describe(spec: APISpec, operation: Operation) -> Json:
    in_path = _PATH_PARAMETER.findall(operation.path)
    examples = {**EXAMPLES_IN_PATH, **operation.path_examples}
    parameters: list[Json | str] = [
        {
            "in": "path",
            "name": _PATH_NAMES.get(name, name),
            "required": True,
            "schema": {"type": "integer", "minimum": 0} if converter == "int" else _STRING,
            **({} if examples.get(name) is None else {"example": examples[name]}),
        }
        for converter, name in in_path
    ]
    if operation.query:
        parameters.append({"in": "query", "schema": operation.query})
    parameters += operation.parameters
    # 403 is also the answer to a foreign host name, on a server with no API key.
    refusals = {403, *operation.refusals}
    refusals |= {401, 429, 501, 503} if operation.roles else set()
    refusals |= {404} if in_path else set()
    refusals |= {422} if operation.query else set()

    description = cleandoc(operation.handler.__doc__ or "")
    if operation.roles:
        description += f"\n\nCallers: {', '.join(admitted(operation.roles))}."
    security: list[Json] = [{"bearer": []}] if operation.roles else []
    described: Json = {
        "operationId": operation.handler.__name__,
        "tags": [operation.tag],
        "summary": operation.summary,
        "description": description,
        "security": [*security, {}] if GUEST in operation.roles else security,
        "parameters": parameters,
    }
    if operation.body is not None:
        described["requestBody"] = _request_body(spec, operation.body)
        parameters.append("IdempotencyKey")
        refusals |= {400, 413, 415, 422}
    described["responses"] = {
        **{str(status): _response(spec, operation, status) for status in operation.replies},
        **{str(status): f"Problem{status}" for status in sorted(refusals)},
    }
    return described


def _request_body(spec: APISpec, body: Documented | Union) -> Json:
    if isinstance(body, Union):
        schema, required = ref(body.name), True
    else:
        schema, required = refer_to(spec, body), any(f.required for f in body.fields.values())
    return {"required": required, "content": {"application/json": {"schema": schema}}}


def _response(spec: APISpec, operation: Operation, status: int) -> Json:
    body = operation.replies[status]
    response: Json = {"description": HTTPStatus(status).phrase}
    if isinstance(body, str):
        response["content"] = {body: {"schema": _TEXT_SCHEMAS.get(body, _STRING)}}
    elif body:
        response["content"] = {"application/json": {"schema": refer_to(spec, body)}}
    if body and operation.method == "POST":
        response["headers"] = _header("Idempotent-Replayed", "`true` if this was a repeat.")
    if status == HTTPStatus.CREATED:
        response["headers"] |= _header("Location", "The path of the new game.")
    if "IfNoneMatch" in operation.parameters:
        response["headers"] = _header("ETag", "Send it back as `If-None-Match`.")
    return response


def _header(name: str, description: str, schema: Json = _STRING) -> Json:
    return {name: {"description": description, "schema": schema}}


_WEBHOOK = {
    "operationId": "receive_webhook",
    "summary": "Something happened in a game",
    "description": "Delivered at least once, in no order. A retry keeps its `webhook-id`.",
    "parameters": [
        {"in": "header", "name": f"webhook-{name}", "required": True, "schema": _STRING}
        for name in ("id", "timestamp", "signature")
    ],
    "requestBody": {"required": True, "content": {"application/json": {"schema": ref("Webhook")}}},
    "responses": {"2XX": {"description": "Received. Any other answer is retried for a day."}},
}
