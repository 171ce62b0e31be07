"""Ways round two faults of the Dart generator. The other generators' code is the same with them."""

from collections.abc import Container, Mapping

from cardledger.domain.shapes import Json
from cardledger.service.api.portable.models import component_of
from cardledger.service.api.schemas.base import ref
from cardledger.service.api.schemas.games import camel_case


def fit_for_dart(models: Mapping[str, Json], requests: Container[str]) -> dict[str, Json]:
    fitted: dict[str, Json] = {}
    for name, model in models.items():
        fields = {}
        for key, schema in model["properties"].items():
            fields[key] = _marking_nulls(schema)
            is_optional = name in requests and key not in model.get("required", ())
            # Swift can't name a list of lists. An empty `stacked_decks` is the same as none.
            is_nested = "items" in schema.get("items", {})
            if is_optional and schema.get("type") in ("array", "object") and not is_nested:
                fields[key] = _left_out_until_set(fields[key], fitted)
        fitted[name] = {**model, "properties": fields}
    return fitted


def _marking_nulls(schema: Json) -> Json:
    """It casts a list's nulls to strings. Its settings can give a format another type."""
    if schema.get("items") != {"type": "string", "nullable": True}:
        return schema
    return {**schema, "items": {**schema["items"], "format": "or-null"}}


def _left_out_until_set(collection: Json, components: dict[str, Json]) -> Json:
    """It would send `"melds": []` with every move, but not a list that `allOf` refers to."""
    shape = {key: value for key, value in collection.items() if key != "description"}
    beside: Json = {
        key: collection[key] for key in ("nullable", "description") if key in collection
    }
    return {"allOf": [_named(shape, components)], **beside}


def _named(shape: Json, components: dict[str, Json]) -> Json:
    if "$ref" in shape:
        return shape
    name = _name_of(shape)
    # Every generator warns of a named list or map whose items have no name.
    held = [key for key in ("items", "additionalProperties") if isinstance(shape.get(key), dict)]
    components[name] = {**shape, **{key: _named(shape[key], components) for key in held}}
    return ref(name)


def _name_of(shape: Json) -> str:
    [inner] = shape.get("allOf", [shape])
    if inner.get("type") == "array":
        name = f"ListOf{_name_of(inner['items'])}"
    elif inner.get("type") == "object":
        values = inner["additionalProperties"]
        name = "AnyObject" if values is True else f"MapOf{_name_of(values)}"
    else:
        kind = inner.get("format") or inner.get("type", "any")
        name = component_of(inner) or f"{camel_case(kind.replace('-', '_'))}Value"
    return f"Nullable{name}" if shape.get("nullable") else name
