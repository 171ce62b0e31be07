"""Turning JSON Schemas into models that any language has: flat objects, lists and scalars."""

import re
from collections.abc import Iterator, Mapping, Sequence

from cardledger.domain.shapes import Json
from cardledger.service.api.portable.wording import about_field, about_union
from cardledger.service.api.schemas.base import LARGEST_INTEGER, ref
from cardledger.service.api.schemas.games import camel_case

Labelled = Sequence[tuple[str, Json]]
"""Schemas that may stand in one place, each with the tag of the union's member that has it."""

# It would hide Swift's own `Result` from the rest of the generated client.
_RENAMED = {"Result": "GameResult"}


class Models:
    """The portable schemas, each made from the full spec's when it is first referred to."""

    def __init__(self, full: Mapping[str, Json]) -> None:
        self._full = full
        self.made: dict[str, Json] = {}
        # The names of those that a client sends, where the server refuses a stray field.
        self.requests: set[str] = set()

    def field(self, choices: Labelled, owner: str, name: str) -> Json:
        """A schema that fits whatever any of the choices allows, with their words."""
        shape = self._shape(choices, owner, name)
        closed = [value for _, it in self._alternatives(choices) for value in _closed_set(it)]
        about = about_field([(tag, it.get("description", "")) for tag, it in choices], closed)
        return _beside(shape, description=about) if about else shape

    def _shape(self, choices: Labelled, owner: str, name: str) -> Json:
        alternatives = list(self._alternatives(choices))
        values = [(tag, it) for tag, it in alternatives if it.get("type") != "null"]
        shape = self._shape_of_values(values, owner, name)
        # A value of any type may be null already, and OpenAPI 3.0 has no way to say so.
        return _beside(shape, nullable=True) if shape and values != alternatives else shape

    def _shape_of_values(self, values: Labelled, owner: str, name: str) -> Json:
        schemas = [schema for _, schema in values]
        if schemas and all("$ref" in it or it.get("properties") for it in schemas):
            return self._model(values, owner, name)
        kinds = {"object" if "$ref" in it else it.get("type") for it in schemas}
        if kinds == {"array"}:
            items = [(tag, it.get("items", {})) for tag, it in values]
            return {"type": "array", "items": self._shape(items, owner, name)}
        if kinds == {"object"}:
            return self._map(values, owner, name)
        if kinds == {"integer"}:
            return {"type": "integer", "format": _integer_format(schemas, name)}
        if kinds in ({"number"}, {"number", "integer"}):
            return {"type": "number", "format": "double"}
        if kinds == {"string"} and all(it.get("format") == "date-time" for it in schemas):
            return {"type": "string", "format": "date-time"}
        if kinds in ({"string"}, {"boolean"}):
            return {"type": kinds.pop()}
        return {}

    def _map(self, values: Labelled, owner: str, name: str) -> Json:
        inner = [(tag, it.get("additionalProperties")) for tag, it in values]
        typed = [(tag, it) for tag, it in inner if isinstance(it, dict)]
        shape = self._shape(typed, owner, name) if typed == inner else {}
        return {"type": "object", "additionalProperties": shape or True}

    def _model(self, values: Labelled, owner: str, field: str) -> Json:
        names = list(dict.fromkeys(component_of(it) for _, it in values))
        if len(names) == 1 and names[0]:
            return self.component(names[0])
        # GoFishPlayer and HandAndFootPlayer, in a Table, make a TablePlayer.
        noun = re.findall("[A-Z][^A-Z]*", names[0])[-1] if names[0] else camel_case(field)
        members = [member for tag, it in values for member in self._members(it, tag)]
        name = self._unused(owner + noun)
        self._add(name, members, members[0][1].get("description", ""), is_open=len(names) > 1)
        return ref(name)

    def component(self, name: str) -> Json:
        """A reference to the model of one of the full spec's objects or unions."""
        renamed = _RENAMED.get(name, name)
        if renamed not in self.made:
            members, is_union = list(self._members(ref(name), "")), "oneOf" in self._full[name]
            about = self._full[name].get("description", "")
            about = about_union(about, members) if is_union else about
            self._add(renamed, members, about, is_open=is_union)
        return ref(renamed)

    def _add(self, name: str, members: Labelled, about: str, is_open: bool) -> None:
        """`is_open` says that a later version may add a member, which could lack any field."""
        # It is listed before its fields are made, since they may lead back to it.
        model = self.made[name] = {"type": "object", "description": about}
        fields: dict[str, list[tuple[str, Json]]] = {}
        for tag, member in members:
            for field, schema in member.get("properties", {}).items():
                fields.setdefault(field, []).append((tag, schema))
        required = [
            field
            for field, choices in fields.items()
            if all(field in member.get("required", ()) for _, member in members)
            and (not is_open or any("const" in schema for _, schema in choices))
        ]
        model["properties"] = {key: self.field(it, name, key) for key, it in fields.items()}
        if any(member.get("additionalProperties") is False for _, member in members):
            self.requests.add(name)
        if required:
            model["required"] = required

    def _unused(self, name: str) -> str:
        return self._unused(f"Any{name}") if name in self._full or name in self.made else name

    def _members(self, schema: Json, tag: str) -> Iterator[tuple[str, Json]]:
        """The objects that a schema may be: itself, or the members of a union."""
        schema = self._full[name] if (name := component_of(schema)) else schema
        if "oneOf" not in schema:
            yield tag, schema
        for member in schema.get("oneOf", ()):
            for _, found in self._members(member, tag):
                yield member.get("title") or _tag_of(found), found

    def _alternatives(self, choices: Labelled) -> Iterator[tuple[str, Json]]:
        """Each is of one type. Only objects stay references: a `Card` becomes a string."""
        for tag, schema in choices:
            name = component_of(schema)
            if name and not self.is_model(name):
                inner = [self._full[name]]
            elif isinstance(schema.get("type"), list):
                inner = [{**schema, "type": kind} for kind in schema["type"]]
            else:
                inner = schema.get("oneOf") or schema.get("anyOf") or []
            if inner:
                yield from self._alternatives([(tag, it) for it in inner])
            else:
                yield tag, schema

    def is_model(self, name: str) -> bool:
        return bool(self._full[name].get("properties") or self._full[name].get("oneOf"))


def component_of(schema: Json) -> str:
    """The name that a reference ends in, or nothing for another schema."""
    return str(schema.get("$ref", "")).rpartition("/")[2]


def _beside(shape: Json, **keywords: object) -> Json:
    # OpenAPI 3.0 ignores whatever stands beside a reference.
    return {**({"allOf": [shape]} if "$ref" in shape else shape), **keywords}


def _tag_of(member: Json) -> str:
    fields = member.get("properties", {}).values()
    return str(next((field["const"] for field in fields if "const" in field), ""))


def _closed_set(schema: Json) -> list[object]:
    values = [schema["const"]] if "const" in schema else schema.get("enum", [])
    return [value for value in values if value is not None]


def _integer_format(schemas: Sequence[Json], name: str) -> str:
    # 25 days of milliseconds overflow 32 bits, and a turn may last 30.
    unbounded = 2**63 if name.rpartition("_")[2] == "ms" else LARGEST_INTEGER
    most = max(it.get("maximum", unbounded) for it in schemas)
    is_long = most > LARGEST_INTEGER or any(it.get("format") == "int64" for it in schemas)
    return "int64" if is_long else "int32"
