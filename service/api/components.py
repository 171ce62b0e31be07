"""The spec's schemas, made from the marshmallow ones."""

from inspect import cleandoc
from typing import Any

import orjson
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import fields

from cardledger.domain.games import GAMES, every_version
from cardledger.domain.shapes import Json
from cardledger.domain.visibility import Shown
from cardledger.service.api.schemas import replies, requests
from cardledger.service.api.schemas.base import CARD_SCHEMA, Documented, Shaped, Union, ref
from cardledger.service.api.schemas.games import EVENT, MOVE, TABLE, camel_case
from cardledger.service.api.sockets.schemas import CLIENT_MESSAGE, SERVER_MESSAGE


class Schemas(MarshmallowPlugin):
    def __init__(self) -> None:
        super().__init__(schema_name_resolver=_component_name)

    def init_spec(self, spec: APISpec) -> None:
        super().init_spec(spec)
        self.converter.add_attribute_function(_own_shape)  # type: ignore[union-attr]

    def schema_helper(self, name: str, definition: Json, **kwargs: Any) -> Json | None:  # type: ignore[override]
        made: Json | None = super().schema_helper(name, definition, **kwargs)  # type: ignore[no-untyped-call]
        if made is not None:
            made["description"] = cleandoc(kwargs["schema"].__doc__ or "")
            if kwargs["schema"].example is not None:
                made["examples"] = [kwargs["schema"].example]
            for field in made["properties"].values():
                _tell_default(field)
        return made


def add_schemas(spec: APISpec) -> None:
    """Those that no route refers to by its class."""
    components = spec.components
    components.schema("Card", CARD_SCHEMA)
    for game in GAMES.values():
        components.schema(f"{camel_case(game.name)}Options", requests.options_schema(game))
    for union in (requests.NEW_SEAT, requests.NEW_GAME, MOVE, TABLE, EVENT):
        _add_union(spec, union)
    _add_union(spec, CLIENT_MESSAGE)
    _add_union(spec, SERVER_MESSAGE)
    refer_to(spec, replies.Webhook)
    for kind, schema_instance in EVENT.members.items():
        _say_who_sees(components.schemas[_component_name(schema_instance)], _shown(kind))


def refer_to(spec: APISpec, schema: type[Documented] | Documented) -> Json:
    name = _component_name(schema)
    if name not in spec.components.schemas:
        spec.components.schema(name, schema=schema)
    return ref(name)


def _component_name(schema: Any) -> str:
    return str((schema if isinstance(schema, type) else type(schema)).__name__)


def _own_shape(converter: Any, field: fields.Field[Any], **kwargs: Any) -> Json:
    made: Json = kwargs["ret"]
    if isinstance(field, Shaped):
        if field.refers_to:
            converter.resolve_nested_schema(field.refers_to)
        made.clear()
        return dict(field.json_schema)
    if isinstance(field, fields.Dict):
        made["additionalProperties"] = True
    # Neither says anything, and code generators would repeat them.
    for keyword, nothing in (("description", ""), ("default", None)):
        if keyword in made and made[keyword] == nothing:
            del made[keyword]
    return {}


def _tell_default(field: Json) -> None:
    """In words, because openapi-typescript makes a property that has a `default` required."""
    if "default" in field:
        default = orjson.dumps(field.pop("default")).decode()
        field["description"] = f"{field.get('description', '')} Default: `{default}`.".lstrip()


def _add_union(spec: APISpec, union: Union) -> None:
    members = {tag: refer_to(spec, schema) for tag, schema in union.members.items()}
    component: Json = {"description": union.description, "oneOf": list(members.values())}
    if union.unknown:
        # A discriminator would close the set.
        component["oneOf"].append(ref(union.unknown))
        spec.components.schema(
            union.unknown,
            {
                "type": "object",
                "description": f"A `{union.tag}` that a later version adds. Skip it.",
                "properties": {union.tag: {"type": "string", "not": {"enum": list(members)}}},
                "required": [union.tag],
                "additionalProperties": True,
                "examples": [{union.tag: "something_new"}],
            },
        )
    else:
        mapping = {tag: member["$ref"] for tag, member in members.items()}
        component["discriminator"] = {"propertyName": union.tag, "mapping": mapping}
    spec.components.schema(union.name, component)


def _shown(kind: str) -> Shown:
    return next(game.visibility[kind] for game in every_version() if kind in game.visibility)


def _say_who_sees(component: Json, shown: Shown) -> None:
    for name, field in component["properties"].items():
        if name == "type":
            continue
        if name in shown.public:
            audience = "everyone"
        elif name in shown.private:
            audience = " and ".join(f"`{owner}`" for owner in shown.owners) + " only"
        else:
            audience = "nobody, except in the record"
        field["description"] = f"{field.get('description', '')} Seen by {audience}.".lstrip()
    component["required"] = [
        name for name in component["required"] if name == "type" or name in shown.public
    ]
