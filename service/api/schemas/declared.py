"""marshmallow schemas, made from the domain's `TypedDict`s."""

from collections.abc import Callable
from functools import cache
from typing import Any

from marshmallow import ValidationError, fields

from cardledger.domain import values
from cardledger.domain.cards import AnyCard
from cardledger.domain.declarations import Shape, shape_of
from cardledger.service.api.schemas import base
from cardledger.service.api.schemas.base import Documented, Reply, Request, Shaped, Tag, about, ref


def request_schema(
    shape: Shape, name: str, prefix: str = "", parent: type[Request] = Request
) -> type[Documented]:
    """`prefix` starts the names of the shapes inside, so that those of two games can't clash."""
    return _schema(shape, name, parent, lambda kind, **kw: _request_field(kind, prefix, **kw))


def reply_schema(shape: Shape, name: str, prefix: str = "") -> type[Documented]:
    return _schema(shape, name, Reply, lambda kind, **kw: _reply_field(kind, prefix, **kw))


@cache
def reply_of(declared: Any, prefix: str = "") -> type[Documented]:
    """The one schema of a declaration, wherever it is used."""
    shape = shape_of(declared)
    return reply_schema(shape, shape.published_name(prefix), prefix)


@cache
def request_of(declared: Any, prefix: str = "") -> type[Documented]:
    shape = shape_of(declared)
    return request_schema(shape, shape.published_name(prefix), prefix)


def _schema(
    shape: Shape, name: str, parent: type[Documented], make: Callable[..., fields.Field[Any]]
) -> type[Documented]:
    made: dict[str, fields.Field[Any]] = {}
    # Tags come first, as they say what the rest is.
    for key in sorted(shape.fields, key=lambda key: not shape.constant(key)):
        field, tag = shape.fields[key], shape.constant(key)
        made[key] = (
            Tag(tag)
            if tag and field.required
            else make(field.values, description=field.about, required=field.required)
        )
    schema = parent.from_dict(made, name=name)
    assert issubclass(schema, Documented)
    schema.__module__, schema.__doc__, schema.example = __name__, shape.about, shape.example
    return schema


def _request_field(
    kind: values.Values, prefix: str, description: str = "", **kwargs: Any
) -> fields.Field[Any]:
    match kind:
        case values.Nullable(inner):
            return _request_field(inner, prefix, description, allow_none=True, **kwargs)
        case values.Whole():
            return base.whole(description, -base.LARGEST_INTEGER, **kwargs)
        case values.Between(least, most):
            return base.whole(description, least, most, **kwargs)
        case values.Flag():
            return base.Flag(metadata=about(description), **kwargs)
        case values.OneOf(choices) if isinstance(choices[0], str):
            return base.choice(description, [str(it) for it in choices], **kwargs)
        case values.ListOf(item, length):
            least, most = (length.least, length.most) if length else (0, base.LONGEST_LIST)
            inner_field = _request_field(item, prefix)
            return base.ListOf(inner_field, least, most, metadata=about(description), **kwargs)
        case Shape():
            nested = request_of(kind.declared, prefix)
            return fields.Nested(nested, metadata=about(description), **kwargs)
        case AnyCard() if not kwargs.get("allow_none"):
            return base.CardField(description, **kwargs)
    return _checked(kind, description, **kwargs)


def _reply_field(
    kind: values.Values, prefix: str, description: str = "", **kwargs: Any
) -> fields.Field[Any]:
    kwargs.setdefault("required", False)
    match kind:
        case values.Nullable(inner) if component := _component(inner, prefix):
            shaped = Shaped({"oneOf": [ref(component), {"type": "null"}]}, description, **kwargs)
            shaped.refers_to = (
                reply_of(inner.declared, prefix) if isinstance(inner, Shape) else None
            )
            return shaped
        case values.Nullable(inner):
            return _reply_field(inner, prefix, description, allow_none=True, **kwargs)
        case values.AnyObject(str(union)):
            return Shaped(ref(union), description, **kwargs)
        case values.AnyObject():
            return base.mapping(description, **kwargs)
        case values.Whole() | values.Between():
            return base.number(description, **kwargs)
        case values.Flag():
            return base.boolean(description, **kwargs)
        case values.Timestamp():
            return base.instant(description, **kwargs)
        case values.OpenSet(known):
            return base.open_set(description, known, **kwargs)
        case values.Text():
            return base.string(description, **kwargs)
        case values.OneOf(choices) if isinstance(choices[0], str):
            return base.choice(description, [str(it) for it in choices], **kwargs)
        case values.ListOf(item):
            return fields.List(_reply_field(item, prefix), metadata=about(description), **kwargs)
        case Shape():
            nested = reply_of(kind.declared, prefix)
            return fields.Nested(nested, metadata=about(description), **kwargs)
        case AnyCard():
            return base.CardField(description, **kwargs)
    return _checked(kind, description, **kwargs)


def _component(kind: values.Values, prefix: str) -> str | None:
    """The name of the spec's schema for it, if it has one."""
    match kind:
        case Shape():
            return kind.published_name(prefix)
        case values.AnyObject(union):
            return union
        case AnyCard():
            return "Card"
    return None


def _checked(kind: values.Values, description: str, **kwargs: Any) -> Shaped:
    """For values that no stock field describes."""

    def check(value: object) -> None:
        if not kind.allows(value):
            raise ValidationError(f"Must be {kind}.")

    published = values.Nullable(kind) if kwargs.get("allow_none") else kind
    return Shaped(published.schema(), description, validate=check, **kwargs)
