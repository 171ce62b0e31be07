"""The whole document. It is made from the full one, so it has whatever a route or a game adds."""

from collections.abc import Iterator
from typing import Any

from cardledger.domain.shapes import Json
from cardledger.service.api.portable.dart import fit_for_dart
from cardledger.service.api.portable.models import Models, component_of
from cardledger.service.api.schemas.base import ref

_NOTE = """
This is the portable profile, for generators of native clients. Each union is one object with the
fields of all its members, and each set of values is a plain string or number. In a request, send
only the fields of the member that you mean, and leave out the others. The full spec has the limits.
"""
_OPTIONS = "GameOptions"


def portable(full: Json) -> Json:
    schemas = _with_typed_options(full["components"]["schemas"])
    models = Models(schemas)
    # OpenAPI 3.0 has no place for webhooks, but their bodies stay among the schemas.
    rest = {name: part for name, part in full.items() if name != "webhooks"}
    rest["components"] = {**full["components"], "schemas": {}}
    document: Json = _converted(rest, models)
    # What no other schema holds may still be sent or received, as the socket's messages are.
    for name in sorted(schemas.keys() - set(_references(schemas)) | set(_references(rest))):
        if models.is_model(name):
            models.component(name)
    made = fit_for_dart(models.made, models.requests)
    document["components"]["schemas"] = dict(sorted(made.items()))
    document["info"]["description"] += _NOTE
    # Generators warn that their support for 3.1 is unfinished.
    return {**document, "openapi": "3.0.3"}


def _with_typed_options(schemas: Json) -> Json:
    """Every game's options make one model, which also stands where a reply leaves them free."""
    members = []
    for new_game in schemas["NewGame"]["oneOf"]:
        fields = schemas[component_of(new_game)]["properties"]
        members.append({**fields["options"], "title": fields["game"]["const"]})
    options = {"description": "The house rules. Each game has its own.", "oneOf": members}
    typed = {name: _with_options(schema) for name, schema in schemas.items()}
    return {**typed, _OPTIONS: options}


def _with_options(schema: Json) -> Json:
    fields = schema.get("properties", {})
    # `GameRules` has a list of that name.
    if "game" not in fields or "options" not in fields or fields["options"].get("type") == "array":
        return schema
    options = {**ref(_OPTIONS), "description": fields["options"].get("description", "")}
    return {**schema, "properties": {**fields, "options": options}}


def _converted(node: Any, models: Models) -> Any:
    if isinstance(node, list):
        return [_converted(item, models) for item in node]
    if not isinstance(node, dict):
        return node
    return {
        key: _schema(value, node.get("name", ""), models)
        if key == "schema"
        else _converted(value, models)
        for key, value in node.items()
        if key != "requestBody" or _has_fields(value, models)
    }


def _schema(schema: Json, name: str, models: Models) -> Json:
    # The spec's own route describes its YAML as parsed, but a generated client gets the text.
    is_text = "required" in schema and "type" not in schema
    made = {"type": "string"} if is_text else models.field([("", schema)], "", name)
    return made | ({"default": schema["default"]} if "default" in schema else {})


def _has_fields(body: Json, models: Models) -> bool:
    """An object with no fields would be generated as a parameter of any type."""
    return all(models.is_model(component_of(it["schema"])) for it in body["content"].values())


def _references(node: Any) -> Iterator[str]:
    if isinstance(node, dict) and str(node.get("$ref")).startswith(ref("")["$ref"]):
        yield component_of(node)
    elif isinstance(node, dict | list):
        for inner in node.values() if isinstance(node, dict) else node:
            yield from _references(inner)
