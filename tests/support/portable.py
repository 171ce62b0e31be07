"""Reading the portable profile as strictly as a generated client with fixed types would."""

import jsonschema_rs


def _as_json_schema(schema):
    """OpenAPI 3.0's schema, closed to other fields, and with 32-bit integers held to their size."""
    made = dict(schema)
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            made[keyword] = _as_json_schema(schema[keyword])
    if "properties" in schema:
        made["properties"] = {key: _as_json_schema(it) for key, it in schema["properties"].items()}
        made["additionalProperties"] = False
    if schema.get("format") == "int32":
        made |= {"minimum": -(2**31), "maximum": 2**31 - 1}
    return {"anyOf": [made, {"type": "null"}]} if schema.get("nullable") else made


def strict_validator(spec, component):
    schemas = {name: _as_json_schema(it) for name, it in spec["components"]["schemas"].items()}
    document = {"$ref": f"#/components/schemas/{component}", "components": {"schemas": schemas}}
    return jsonschema_rs.Draft202012Validator(document, validate_formats=True)
