"""Strict fields, and the conventions that turn schemas into the spec's components."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, ClassVar, NamedTuple, TypeVar

from marshmallow import INCLUDE, Schema, ValidationError, fields, validate

from cardledger.domain.cards import CARDS, RANK_OF
from cardledger.domain.shapes import Json

LARGEST_INTEGER = 2**31 - 1
# For a list in a move whose declaration gives no length.
LONGEST_LIST = 1000
_LONGEST_QUOTE = 40

S = TypeVar("S", bound=type["Documented"])


class Documented(Schema):
    """A component of the spec: named after its class, and described by its docstring."""

    example: ClassVar[Json | None] = None


class Request(Documented):
    """Unknown fields are refused."""

    error_messages = {"type": "Must be a JSON object."}  # noqa: RUF012


class Reply(Documented):
    """Later versions may add fields."""

    class Meta:
        unknown = INCLUDE


def example(**values: object) -> Callable[[S], S]:
    """Give a schema its example. The fields that tag it are filled in."""

    def decorate(schema: S) -> S:
        declared = schema._declared_fields.items()
        tags = {name: field.value for name, field in declared if isinstance(field, Tag)}
        schema.example = {**tags, **values}
        return schema

    return decorate


def about(description: str) -> Json:
    return {"description": description}


def ref(component: str) -> Json:
    return {"$ref": f"#/components/schemas/{component}"}


def quoted(value: object) -> str:
    """A caller's value, cut short enough to put in a sentence."""
    text = str(value)
    return f'"{text[:_LONGEST_QUOTE]}…"' if len(text) > _LONGEST_QUOTE else f'"{text}"'


class Shaped(fields.Raw):
    """A field that the spec describes with a JSON Schema of our own."""

    # A schema that `json_schema` names, and that the spec must therefore hold.
    refers_to: type[Documented] | None = None

    def __init__(self, json_schema: Json, description: str = "", **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.json_schema = {**json_schema, **(about(description) if description else {})}


class Tag(Shaped):
    """The constant that tells the members of a union apart."""

    def __init__(self, value: str) -> None:
        shape = {"type": "string", "const": value}
        super().__init__(shape, required=True, validate=validate.Equal(value))
        self.value = value


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false.")
        return value


class CardField(Shaped):
    def __init__(self, description: str = "", **kwargs: Any) -> None:
        super().__init__(ref("Card"), description, **kwargs)

    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> str:
        if not isinstance(value, str) or value not in RANK_OF:
            raise ValidationError(
                f"{quoted(value)} is not a card. Write its rank (A, 2 to 10, J, Q, K) "
                "and then its suit (C, D, H, S), as in AS or 10H, or write JOKER."
            )
        return value


CARD_SCHEMA = {
    "type": "string",
    "enum": list(CARDS),
    "description": "Rank and then suit, or `JOKER`. Copies from different packs are identical.",
    "examples": ["10H"],
}


class ListOf(fields.List[Any]):
    """Refuses an overlong list before it looks at the items."""

    def __init__(self, item: fields.Field[Any], least: int, most: int, **kwargs: Any) -> None:
        self._length = validate.Length(least, most, error="Must have {min} to {max} items.")
        super().__init__(item, validate=self._length, **kwargs)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list):
            self._length(value)
        return super()._deserialize(value, *args, **kwargs)


class Union(NamedTuple):
    """Schemas that are told apart by one field."""

    name: str
    description: str
    tag: str
    members: Mapping[str, Documented]
    # The name of a last member, which stands for the tags that a later version adds.
    unknown: str | None = None
    # Schemas that a member used to have. They are still accepted, and the spec leaves them out.
    earlier: tuple[Documented, ...] = ()

    @classmethod
    def of(
        cls,
        name: str,
        description: str,
        tag: str,
        members: Iterable[type[Documented]],
        unknown: str | None = None,
    ) -> "Union":
        tagged = {str((member.example or {})[tag]): member() for member in members}
        return cls(name, description, tag, tagged, unknown)

    def load(self, data: Any) -> Json:
        if not isinstance(data, dict):
            raise ValidationError("Must be a JSON object.")
        value = data.get(self.tag)
        if not isinstance(value, str) or value not in self.members:
            raise ValidationError({self.tag: [f"Must be one of: {', '.join(self.members)}."]})
        try:
            loaded: Json = self.members[value].load(data)
        except ValidationError:
            fitting = next((it for it in self.earlier if not it.validate(data)), None)
            if fitting is None:
                raise
            loaded = fitting.load(data)
        return loaded


class UnionField(Shaped):
    def __init__(self, union: Union, **kwargs: Any) -> None:
        super().__init__(ref(union.name), **kwargs)
        self._load = union.load

    def _deserialize(self, value: Any, *_args: Any, **_kwargs: Any) -> Json:
        return self._load(value)


def whole(
    description: str, least: int, most: int = LARGEST_INTEGER, **kwargs: Any
) -> fields.Integer:
    """An integer in a request. `1.9` and `"1"` are refused."""
    bounds = validate.Range(least, most, error="Must be from {min} to {max}.")
    return fields.Integer(strict=True, validate=bounds, metadata=about(description), **kwargs)


def text(
    description: str, least: int, most: int, *, sample: str | None = None, **kwargs: Any
) -> fields.String:
    """`sample` is for a query's parameter, which has no schema's example to be part of."""
    metadata = about(description) | ({"example": sample} if sample else {})
    length = validate.Length(least, most, error="Must have {min} to {max} characters.")
    return fields.String(validate=length, metadata=metadata, **kwargs)


class Matching(validate.Regexp):
    """As in JSON Schema, and unlike in Python, `$` lets no newline follow."""

    def __call__(self, value: Any) -> Any:
        if not self.regex.fullmatch(value):
            raise ValidationError(self.error)
        return value


def choice(description: str, choices: Iterable[str], **kwargs: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(choices), metadata=about(description), **kwargs)


def _reply_field(kind: Callable[..., fields.Field[Any]]) -> Callable[..., fields.Field[Any]]:
    def make(description: str = "", *, required: bool = True, **kwargs: Any) -> fields.Field[Any]:
        metadata = about(description) if description else {}
        return kind(required=required, metadata=metadata, **kwargs)

    return make


# The fields of replies, which are present unless they say otherwise.
number = _reply_field(fields.Integer)
string = _reply_field(fields.String)
boolean = _reply_field(fields.Boolean)
instant = _reply_field(fields.DateTime)
mapping = _reply_field(fields.Dict)
numbers = _reply_field(lambda **kwargs: fields.List(fields.Integer(), **kwargs))
strings = _reply_field(lambda **kwargs: fields.List(fields.String(), **kwargs))
cards = _reply_field(lambda **kwargs: fields.List(CardField(), **kwargs))


def one(member: type[Documented], **kwargs: Any) -> fields.Nested:
    return fields.Nested(member, required=True, **kwargs)


def many(member: type[Documented] | str, description: str) -> fields.List[Any]:
    item = Shaped(ref(member)) if isinstance(member, str) else fields.Nested(member)
    return fields.List(item, required=True, metadata=about(description))


def open_set(description: str, known: Iterable[str], **kwargs: Any) -> fields.Field[Any]:
    """A string whose values later versions may add to, so it is not an enum."""
    known = list(known)
    listed = ", ".join(f"`{value}`" for value in known)
    field = string(f"{description} An open set, so far: {listed}.", **kwargs)
    field.metadata = {**field.metadata, "x-known-values": known}
    return field
