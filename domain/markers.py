"""What a `TypedDict` can say of its fields, beyond their types.

    class CardsGiven(TypedDict):
        type: Literal["cards_given"]
        seat: Public[int]
        to: Public[Annotated[int, "The seat that asked."]]
        cards: Annotated[list[Card], SeenBy("seat", "to")]

In `Annotated`, a string describes the field, and anything from `values.py` narrows it. A field of
an event that is neither `Public` nor `SeenBy` is shown to nobody until the game is over.
Either covers all that is inside its field.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, TypeAlias, TypeVar

from cardledger.domain.values import Timestamp

_T = TypeVar("_T")
_Declared = TypeVar("_Declared", bound=type)


@dataclass(frozen=True, init=False)
class SeenBy:
    """Shown only to the seats that these other fields of the event hold."""

    owners: tuple[str, ...]

    def __init__(self, owner: str, *others: str) -> None:
        object.__setattr__(self, "owners", (owner, *others))


@dataclass(frozen=True)
class Everyone:
    pass


Public: TypeAlias = Annotated[_T, Everyone()]
Instant: TypeAlias = Annotated[str, Timestamp()]


@dataclass(frozen=True)
class Length:
    """How many items a list may have."""

    least: int
    most: int


class Default:
    """An option's value, and any other that it has under a preset.

    Each may be a function of the number of players.
    """

    def __init__(self, value: object, **by_preset: object) -> None:
        self.value = value
        self.by_preset = by_preset


@dataclass(frozen=True)
class Title:
    """An option's label on a form."""

    text: str


@dataclass(frozen=True)
class Needs:
    """An option that means nothing unless each of some others has one of its `values`.

    `what` says so in words. Otherwise a preset's value gives way to the first preset's, and any
    other choice is refused.
    """

    what: str
    values: Mapping[str, Sequence[object]] = field(hash=False)

    def holds(self, options: Mapping[str, object]) -> bool:
        return all(options[name] in values for name, values in self.values.items())


def example(**fields: object) -> Callable[[_Declared], _Declared]:
    """The example that the spec shows. Its tag is filled in."""
    return _noting("__example__", fields)


def published_as(name: str) -> Callable[[_Declared], _Declared]:
    """Its name in the spec, which is otherwise its game's and then its class's."""
    return _noting("__published_as__", name)


def _noting(attribute: str, value: object) -> Callable[[_Declared], _Declared]:
    def decorate(declared: _Declared) -> _Declared:
        setattr(declared, attribute, value)
        return declared

    return decorate
