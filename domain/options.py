"""House rules. One declaration validates an option, gives its defaults and describes it."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from cardledger.domain.declarations import BadDeclaration, shape_of
from cardledger.domain.refusal import InvalidRequest
from cardledger.domain.shapes import Options
from cardledger.domain.values import Values

PRESETS = ("family", "traditional")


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
        return default(players) if callable(default) else deepcopy(default)

    def resolve(self, chosen: Mapping[str, object], preset: str, players: int) -> object:
        default = self.default(preset, players)
        value = chosen.get(self.name, default)
        if not self.values.allows(value):
            raise impossible(self.name, f"must be {self.values}")
        is_merged = isinstance(value, dict) and isinstance(default, dict)
        return deepcopy(default | value if is_merged else value)


def options_in(declared: type) -> tuple[Option, ...]:
    """The options of a `TypedDict` in which each field has a `Default` and an explanation."""
    options = []
    for name, field in shape_of(declared).fields.items():
        if field.default is None or not field.about or set(field.default.by_preset) - set(PRESETS):
            raise BadDeclaration(
                f"The option {name} needs a sentence that explains it, and a Default, "
                f"which may differ for {' or '.join(PRESETS)}."
            )
        defaults = dict.fromkeys(PRESETS, field.default.value) | field.default.by_preset
        options.append(Option(name, field.values, field.about, **defaults))
    return tuple(options)


def impossible(option: str, why: str) -> InvalidRequest:
    return InvalidRequest(("options", option), f"The option {option} {why}.")


def resolve_options(
    declared: Sequence[Option], chosen: Mapping[str, object], preset: str, players: int
) -> Options:
    """Every option's value: the chosen one, or else the preset's."""
    if preset not in PRESETS:
        raise InvalidRequest(("preset",), f"The preset must be {' or '.join(PRESETS)}.")
    names = [option.name for option in declared]
    for name in chosen:
        if name not in names:
            raise impossible(name, f"does not exist. This game has {', '.join(names)}")
    return {option.name: option.resolve(chosen, preset, players) for option in declared}
