"""Reading the `TypedDict`s that declare moves, events, views and options.

Who sees what, the API's schemas, the spec and the verifier's checks are all made from these shapes.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, reduce
from inspect import cleandoc
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NotRequired, Required, Union, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict

from cardledger.domain.markers import Default, Everyone, Length, Needs, SeenBy, Title
from cardledger.domain.values import (
    AnyObject,
    Between,
    DictOf,
    Flag,
    Json,
    ListOf,
    Nullable,
    OneOf,
    OpenSet,
    Text,
    Values,
    Whole,
)

_PLAIN: Mapping[object, Values] = {bool: Flag(), int: Whole(), str: Text(), dict: AnyObject()}
_Audience = SeenBy | Everyone


class BadDeclaration(TypeError):
    """A declaration that can't be used. The message names it, and says why."""


@dataclass(frozen=True)
class Field:
    values: Values
    required: bool
    seen_by: SeenBy | Everyone | None
    about: str = field(compare=False)
    default: Default | None = field(compare=False)
    title: Title | None = field(compare=False, default=None)
    needs: Needs | None = field(compare=False, default=None)


@dataclass(frozen=True)
class Shape:
    """A declared object. Two are equal if they hold and show the same, whatever they're called."""

    fields: Mapping[str, Field]
    declared: type = field(compare=False)

    @property
    def name(self) -> str:
        return self.declared.__name__

    def published_name(self, prefix: str) -> str:
        return str(getattr(self.declared, "__published_as__", prefix + self.name))

    @property
    def about(self) -> str:
        return cleandoc(self.declared.__doc__ or "")

    @property
    def example(self) -> Json | None:
        given = getattr(self.declared, "__example__", None)
        tags = {name: self.constant(name) for name in self.fields if self.constant(name)}
        return None if given is None else {**tags, **given}

    def constant(self, name: str) -> str | None:
        """The one value of a field such as `type: Literal["ask"]`."""
        values = self.fields[name].values if name in self.fields else None
        only, *others = values.choices if isinstance(values, OneOf) else (None,)
        return only if isinstance(only, str) and not others else None

    def allows(self, value: object) -> bool:
        if type(value) is not dict or not self._required <= value.keys():
            return False
        checks = self._checks
        for name, given in value.items():
            if name not in checks or not checks[name](given):
                return False
        return True

    def schema(self) -> Json:
        return {
            "type": "object",
            "properties": {name: it.values.schema() for name, it in self.fields.items()},
            "required": sorted(self._required),
            "additionalProperties": False,
        }

    def nested(self) -> Iterator["Shape"]:
        """Every shape inside this one, however deep."""
        for declared in self.fields.values():
            values = declared.values
            while isinstance(values, Nullable | ListOf | DictOf):
                values = values.inner if isinstance(values, Nullable) else values.item
            if isinstance(values, Shape):
                yield values
                yield from values.nested()

    @cached_property
    def _checks(self) -> dict[str, Callable[[object], bool]]:
        return {name: declared.values.allows for name, declared in self.fields.items()}

    @cached_property
    def _required(self) -> frozenset[str]:
        return frozenset(name for name, declared in self.fields.items() if declared.required)

    def __str__(self) -> str:
        return f"an object with {', '.join(self.fields)}"


@cache
def shape_of(declared: Any) -> Shape:
    if not is_typeddict(declared):
        raise BadDeclaration(f"{declared!r} is not a TypedDict.")
    fields = {}
    for name, hint in get_type_hints(declared, include_extras=True).items():
        (kind, markers), where = _unwrapped(hint), f"{declared.__name__}.{name}"
        if len({it for it in markers if isinstance(it, _Audience)}) > 1 or _has_audience(kind):
            raise BadDeclaration(f"{where} needs at most one Public or SeenBy, around all of it.")
        optional = NotRequired in markers or name in declared.__optional_keys__
        fields[name] = Field(
            _values(kind, markers, where),
            required=Required in markers or not optional,
            seen_by=_last(markers, _Audience),
            about=_last(markers, str) or "",
            default=_last(markers, Default),
            title=_last(markers, Title),
            needs=_last(markers, Needs),
        )
    return Shape(fields, declared)


def shapes_by_type(union: object) -> dict[str, Shape]:
    """The members of a union of moves or events, by the value of their `type`."""
    found: dict[str, Shape] = {}
    for shape in map(shape_of, get_args(union) if _is_union(union) else [union]):
        kind = shape.constant("type")
        if kind is None:
            raise BadDeclaration(f'{shape.name} needs a field such as `type: Literal["ask"]`.')
        if found.setdefault(kind, shape) is not shape:
            raise BadDeclaration(f'{found[kind].name} and {shape.name} are both "{kind}".')
    return found


def example_of(declared: type) -> Json:
    return shape_of(declared).example or {}


def _values(kind: Any, markers: list[Any], where: str) -> Values:
    if inner := _without_none(kind):
        return Nullable(_values(inner, markers, where))
    given: Values | None = next((it for it in reversed(markers) if hasattr(it, "allows")), None)
    origin = get_origin(kind)
    if origin is Literal and isinstance(given, OpenSet):
        return replace(given, known=get_args(kind))
    if given is not None:
        return given
    if origin is Literal:
        return OneOf(get_args(kind))
    if origin is list:
        length: Length | None = _last(markers, Length)
        items = _values(*_unwrapped(get_args(kind)[0]), where)
        return ListOf(items, Between(length.least, length.most) if length else None)
    if origin is dict:
        item = get_args(kind)[1]
        return AnyObject() if item is Any else DictOf(_values(*_unwrapped(item), where))
    if is_typeddict(kind):
        return shape_of(kind)
    if kind in _PLAIN:
        return _PLAIN[kind]
    raise BadDeclaration(
        f"{where} can't be a {getattr(kind, '__name__', kind)}. "
        "Use int, str, bool, Literal, list[...], dict[str, ...] or a TypedDict, "
        "or one of those or None."
    )


def _unwrapped(hint: Any) -> tuple[Any, list[Any]]:
    """A type, and what was said of it, innermost first."""
    origin, arguments = get_origin(hint), get_args(hint)
    if get_origin(inner := _without_none(hint)) is Annotated:
        kind, markers = _unwrapped(inner)
        return kind | None, markers
    if origin not in (Annotated, Required, NotRequired):
        return hint, []
    kind, markers = _unwrapped(arguments[0])
    return kind, [*markers, *(arguments[1:] if origin is Annotated else [origin])]


def _without_none(kind: Any) -> Any:
    """`X`, if this is `X | None`."""
    members = get_args(kind) if _is_union(kind) else ()
    others = [member for member in members if member is not NoneType]
    return reduce(or_, others) if len(others) < len(members) else None


def _has_audience(kind: Any) -> bool:
    return any(isinstance(it, _Audience) or _has_audience(it) for it in get_args(kind))


def _is_union(kind: object) -> bool:
    return get_origin(kind) in (Union, UnionType)


def _last(markers: list[Any], kind: type | UnionType) -> Any:
    return next((marker for marker in reversed(markers) if isinstance(marker, kind)), None)
