"""Holding replies to the committed `openapi.yaml`.

The published spec is open, so that clients survive additions. Here it is closed, so that a field,
an event or a code that it doesn't describe is a failure.
"""

import json
import re
from functools import cache
from pathlib import Path

import jsonschema_rs
import yaml

from cardledger.service.api.portable.document import portable
from tests.support.portable import strict_validator

SPEC_FILE = Path(__file__).parents[2] / "openapi.yaml"
SPEC = yaml.load(SPEC_FILE.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
PORTABLE = portable(SPEC)
PROBLEM = "application/problem+json"

_PATHS = {
    re.compile(re.sub(r"\{\w+\}", "[^/]+", path.replace("{player_id}", "(?s:.+)"))): methods
    for path, methods in SPEC["paths"].items()
}


def _closed(node):
    if isinstance(node, list):
        return [_closed(item) for item in node if item != _ref("UnknownEvent")]
    if not isinstance(node, dict):
        return node
    closed = {name: value if name == "examples" else _closed(value) for name, value in node.items()}
    if node.get("type") == "object" and "properties" in node:
        closed["additionalProperties"] = False
    if "x-known-values" in node:
        closed["enum"] = node["x-known-values"]
    return closed


def _ref(component):
    return {"$ref": f"#/components/schemas/{component}"}


@cache
def _validator(component):
    schemas = SPEC["components"]["schemas"]
    closed = {**_closed(schemas), "UnknownEvent": schemas["UnknownEvent"]}
    document = {**_ref(component), "components": {"schemas": closed}}
    return jsonschema_rs.Draft202012Validator(document, validate_formats=True)


@cache
def _portable_validator(component):
    return strict_validator(PORTABLE, component)


def conforming(component, value):
    """`value`, once it is shown to fit the named schema, in the portable profile too."""
    _validator(component).validate(value)
    if component in PORTABLE["components"]["schemas"]:
        _portable_validator(component).validate(value)
    return value


def resolved(node):
    if "$ref" not in node:
        return node
    *_, section, name = node["$ref"].split("/")
    return SPEC["components"][section][name]


def operation_at(method, path):
    return next((ops.get(method.lower()) for at, ops in _PATHS.items() if at.fullmatch(path)), None)


def check_reply(method, path, status, headers, body):
    media_type = headers.get("Content-Type", "").partition(";")[0]
    if status >= 400:
        assert media_type == PROBLEM
        assert conforming("Problem", json.loads(body))["status"] == status
    operation = operation_at(method, path)
    if operation is None:
        assert status in (404, 405) or method == "OPTIONS", f"{method} {path} is not in the spec"
        return
    assert str(status) in operation["responses"], f"{method} {path} gave {status}: {body}"
    response = resolved(operation["responses"][str(status)])
    _check_headers(response.get("headers", {}), headers)
    if "content" not in response:
        assert not body
    elif media_type == PROBLEM:
        assert json.loads(body)["code"] in response["content"][PROBLEM]["examples"]
    elif "$ref" in (schema := response["content"][media_type]["schema"]):
        conforming(schema["$ref"].rpartition("/")[2], json.loads(body))


def _check_headers(documented, headers):
    for name in ("ETag", "Location", "Retry-After"):
        assert (name in headers) == (name in documented), name
    assert "Idempotent-Replayed" in documented or "Idempotent-Replayed" not in headers
    assert int(headers.get("Retry-After", 1)) >= 1
