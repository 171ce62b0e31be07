"""The values that a field or an option may take. `str()` says them in words.

Each can test any JSON, however malformed: it tells `true` from 1, and never raises.
"""

from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

Json: TypeAlias = dict[str, Any]


class Values(Protocol):
    def allows(self, value: object) -> bool: ...

    def schema(self) -> Json:
        """The same values as JSON Schema."""


@dataclass(frozen=True)
class Flag:
    def allows(self, value: object) -> bool:
        return isinstance(value, bool)

    def schema(self) -> Json:
        return {"type": "boolean"}

    def __str__(self) -> str:
        return "true or false"


@dataclass(frozen=True)
class Whole:
    def allows(self, value: object) -> bool:
        return type(value) is int

    def schema(self) -> Json:
        return {"type": "integer"}

    def __str__(self) -> str:
        return "a whole number"


@dataclass(frozen=True)
class WholeOrUnsaid(Whole):
    """The API takes a whole number or nothing. A record made in Python may say nothing as null."""

    def allows(self, value: object) -> bool:
        return value is None or type(value) is int


@dataclass(frozen=True)
class Between:
    least: int
    most: int

    def allows(self, value: object) -> bool:
        return type(value) is int and self.least <= value <= self.most

    def schema(self) -> Json:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}

    def __str__(self) -> str:
        return f"a whole number from {self.least} to {self.most}"


@dataclass(frozen=True)
class Text:
    def allows(self, value: object) -> bool:
        return type(value) is str

    def schema(self) -> Json:
        return {"type": "string"}

    def __str__(self) -> str:
        return "text"


@dataclass(frozen=True)
class Timestamp(Text):
    """A time in RFC 3339."""


@dataclass(frozen=True)
class OpenSet(Text):
    """A word that later versions may add others to. On a `Literal`, leave `known` out."""

    known: tuple[str, ...] = ()


@dataclass(frozen=True)
class OneOf:
    choices: tuple[str, ...] | tuple[int, ...]

    def allows(self, value: object) -> bool:
        return type(value) is type(self.choices[0]) and value in self.choices

    def schema(self) -> Json:
        kind = "string" if isinstance(self.choices[0], str) else "integer"
        return {"type": kind, "enum": list(self.choices)}

    def __str__(self) -> str:
        return "one of " + ", ".join(map(str, self.choices))


@dataclass(frozen=True)
class Nullable:
    inner: Values

    def allows(self, value: object) -> bool:
        return value is None or self.inner.allows(value)

    def schema(self) -> Json:
        return {"oneOf": [self.inner.schema(), {"type": "null"}]}

    def __str__(self) -> str:
        return f"{self.inner}, or null"


@dataclass(frozen=True)
class ListOf:
    item: Values
    length: Between | None = None

    def allows(self, value: object) -> bool:
        return (
            isinstance(value, list)
            and (self.length is None or self.length.allows(len(value)))
            and all(map(self.item.allows, value))
        )

    def schema(self) -> Json:
        length = self.length
        bounds = {"minItems": length.least, "maxItems": length.most} if length else {}
        return {"type": "array", "items": self.item.schema(), **bounds}

    def __str__(self) -> str:
        count = f"{self.length.least} to {self.length.most} " if self.length else ""
        return f"a list of {count}items, each {self.item}"


@dataclass(frozen=True)
class MapOf:
    """Any of `keys`. An option's are merged over the preset's."""

    keys: tuple[str, ...]
    item: Values

    def allows(self, value: object) -> bool:
        return isinstance(value, dict) and all(
            key in self.keys and self.item.allows(item) for key, item in value.items()
        )

    def schema(self) -> Json:
        return {
            "type": "object",
            "properties": {key: self.item.schema() for key in self.keys},
            "additionalProperties": False,
        }

    def __str__(self) -> str:
        return f"an object with any of the keys {', '.join(self.keys)}, each {self.item}"


@dataclass(frozen=True)
class DictOf:
    item: Values

    def allows(self, value: object) -> bool:
        return type(value) is dict and all(map(self.item.allows, value.values()))

    def schema(self) -> Json:
        return {"type": "object", "additionalProperties": self.item.schema()}

    def __str__(self) -> str:
        return f"an object whose values are each {self.item}"


@dataclass(frozen=True)
class AnyObject:
    """An object. `union` names the spec's union of every game's moves, events or tables."""

    union: str | None = None

    def allows(self, value: object) -> bool:
        return type(value) is dict

    def schema(self) -> Json:
        return {"type": "object"}

    def __str__(self) -> str:
        return "an object"
