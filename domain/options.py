"""House rules. One declaration validates an option, gives its defaults and describes it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from cardledger.domain.refusal import InvalidRequest
from cardledger.domain.shapes import Json, Options

PRESETS = ("family", "traditional")


class Values(Protocol):
    """The values that an option may take. `str()` says them in words."""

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
class ListOf:
    item: Values
    length: Between

    def allows(self, value: object) -> bool:
        return (
            isinstance(value, list)
            and self.length.allows(len(value))
            and all(map(self.item.allows, value))
        )

    def schema(self) -> Json:
        return {
            "type": "array",
            "items": self.item.schema(),
            "minItems": self.length.least,
            "maxItems": self.length.most,
        }

    def __str__(self) -> str:
        return f"a list of {self.length.least} to {self.length.most} items, each {self.item}"


@dataclass(frozen=True)
class MapOf:
    """Any of `keys`, merged over the preset's."""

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
class Option:
    """A house rule. Each preset's default is a value, or a function of the number of players."""

    name: str
    values: Values
    explanation: str
    family: object | Callable[[int], object]
    traditional: object | Callable[[int], object]

    def default(self, preset: str, players: int) -> Any:
        default = {"family": self.family, "traditional": self.traditional}[preset]
        return default(players) if callable(default) else default

    def resolve(self, chosen: Mapping[str, object], preset: str, players: int) -> object:
        default = self.default(preset, players)
        value = chosen.get(self.name, default)
        if not self.values.allows(value):
            raise impossible(self.name, f"must be {self.values}")
        return {**default, **value} if isinstance(value, dict) else value


def impossible(option: str, why: str) -> InvalidRequest:
    return InvalidRequest(("options", option), f"The option {option} {why}.")


def resolve_options(
    declared: Sequence[Option], chosen: Mapping[str, object], preset: str, players: int
) -> Options:
    """Every option's value: the chosen one, or else the preset's."""
    names = [option.name for option in declared]
    for name in chosen:
        if name not in names:
            raise impossible(name, f"does not exist. This game has {', '.join(names)}")
    return {option.name: option.resolve(chosen, preset, players) for option in declared}
