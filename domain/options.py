"""House rules. One declaration validates an option, gives its defaults and describes it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypeAlias

from cardledger.domain.declarations import BadDeclaration, Field, shape_of
from cardledger.domain.markers import Default, Needs, Title
from cardledger.domain.notation import listed
from cardledger.domain.refusal import InvalidRequest
from cardledger.domain.shapes import Options
from cardledger.domain.values import ListOf, MapOf, Values

# Those of a game that names none of its own.
PRESETS = ("family", "traditional")

# An option for any game, which passes its value to `Draft.first_seat`.
Starter: TypeAlias = Annotated[
    Literal["seat_0", "drawn"],
    Title("Who starts"),
    Default("seat_0"),
    "The first seat, or one that is drawn by the shuffle.",
]


@dataclass(frozen=True)
class Option:
    """A house rule. Each preset's default is a value, or a function of the number of players."""

    name: str
    values: Values
    explanation: str
    family: object | Callable[[int], object]
    traditional: object | Callable[[int], object]
    other_presets: Mapping[str, object] = field(default_factory=dict, hash=False)
    title: str = ""
    needs: Needs | None = None

    def __post_init__(self) -> None:
        if not self.title:
            object.__setattr__(self, "title", self.name.replace("_", " ").capitalize())

    @property
    def by_preset(self) -> dict[str, object]:
        return {"family": self.family, "traditional": self.traditional, **self.other_presets}

    def default(self, preset: str, players: int) -> Any:
        default = self.by_preset[preset]
        return default(players) if callable(default) else deepcopy(default)

    def resolve(self, chosen: Mapping[str, object], preset: str, players: int) -> object:
        default = self.default(preset, players)
        value = chosen.get(self.name, default)
        if not self.values.allows(value):
            why, within = _fault_in(value, self.values)
            raise impossible(self.name, why, *within)
        is_merged = isinstance(value, dict) and isinstance(default, dict)
        return deepcopy(default | value if is_merged else value)


def options_in(
    declared: type, presets: Sequence[str] = PRESETS, based_on: Mapping[str, str] | None = None
) -> tuple[Option, ...]:
    """The options of a `TypedDict` in which each field has a `Default` and an explanation.

    Where a `Default` leaves a preset out, it follows any preset that it is `based_on`.
    """
    fields = shape_of(declared).fields
    return tuple(_option(name, fields[name], presets, based_on or {}) for name in fields)


def _option(name: str, field: Field, presets: Sequence[str], based_on: Mapping[str, str]) -> Option:
    if field.default is None or not field.about or set(field.default.by_preset) - set(presets):
        raise BadDeclaration(
            f"The option {name} needs a sentence that explains it, and a Default, "
            f"which may differ for {listed(presets, 'or')}."
        )
    given, defaults = field.default.by_preset, dict.fromkeys(PRESETS, field.default.value)
    for preset in presets:
        base = defaults[based_on[preset]] if preset in based_on else field.default.value
        defaults[preset] = given.get(preset, base)
    family, traditional = map(defaults.pop, PRESETS)
    title = field.title.text if field.title else ""
    return Option(
        name, field.values, field.about, family, traditional, defaults, title, field.needs
    )


def impossible(option: str, why: str, *within: str | int) -> InvalidRequest:
    """`within` leads to the key or item that is to blame."""
    name = ".".join(map(str, (option, *within)))
    return InvalidRequest(("options", option, *within), f"The option {name} {why}.")


def _fault_in(value: object, values: Values) -> tuple[str, list[str | int]]:
    """Why a value is not allowed, and the way to the part of it that is wrong."""
    parts: Iterable[tuple[str | int, object]]
    if isinstance(values, MapOf) and isinstance(value, dict):
        for key in value:
            if key not in values.keys:
                return f"does not exist. The keys are {', '.join(values.keys)}", [key]
        parts = value.items()
    elif isinstance(values, ListOf) and isinstance(value, list):
        parts = enumerate(value)
    else:
        return f"must be {values}", []
    for step, part in parts:
        if not values.item.allows(part):
            why, within = _fault_in(part, values.item)
            return why, [step, *within]
    return f"must be {values}", []


def resolve_options(
    declared: Sequence[Option],
    chosen: Mapping[str, object],
    preset: str,
    players: int,
    presets: Sequence[str] = PRESETS,
) -> Options:
    """Every option's value: the chosen one, or else the preset's."""
    if preset not in presets:
        raise InvalidRequest(("preset",), f"The preset must be {listed(presets, 'or')}.")
    names = [option.name for option in declared]
    for name in chosen:
        if name not in names:
            raise impossible(name, f"does not exist. This game has {', '.join(names)}")
    resolved = {option.name: option.resolve(chosen, preset, players) for option in declared}
    for option in declared:
        if option.needs and not option.needs.holds(resolved):
            plain = option.default(presets[0], players)
            if chosen.get(option.name, plain) != plain:
                raise impossible(option.name, f"needs {option.needs.what}")
            resolved[option.name] = plain
    return resolved
