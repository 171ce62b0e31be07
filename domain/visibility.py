"""Who may see which field of an event. What is not listed is hidden."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardledger.domain.declarations import BadDeclaration, Shape
from cardledger.domain.markers import Everyone, SeenBy
from cardledger.domain.values import Between, Whole


@dataclass(frozen=True)
class Shown:
    """`public` fields go to everyone, `private` ones to the seats named by the `owners` fields."""

    public: tuple[str, ...]
    private: tuple[str, ...] = ()
    owners: tuple[str, ...] = ("seat",)

    @cached_property
    def to_anyone(self) -> tuple[str, ...]:
        return ("type", *self.public)


_NOTHING = Shown(public=())


def shown_of(event: Shape) -> Shown:
    """What an event's `Public` and `SeenBy` markers say."""
    marks = {name: field.seen_by for name, field in event.fields.items()}
    public = tuple(name for name, mark in marks.items() if isinstance(mark, Everyone))
    private = {name: mark for name, mark in marks.items() if isinstance(mark, SeenBy)}
    for inner in event.nested():
        if any(field.seen_by for field in inner.fields.values()):
            raise BadDeclaration(
                f"{inner.name} is inside {event.name}, where it is shown or hidden as a whole. "
                "Take Public and SeenBy off its fields, or make them fields of the event."
            )
    if not private:
        return Shown(public)
    audience, *others = set(private.values())
    if others:
        raise BadDeclaration(f"{event.name} has two different SeenBy. Make it two events.")
    for owner in audience.owners:
        field = event.fields.get(owner)
        if not (field and field.required and isinstance(field.values, Whole | Between)):
            raise BadDeclaration(f'{event.name} is SeenBy "{owner}", which is not a seat of its.')
    return Shown(public, tuple(private), audience.owners)


def redact(event: Mapping[str, Any], seat: int | None, visibility: Mapping[str, Shown]) -> Any:
    """The event as `seat` may know it. A spectator's seat is None."""
    shown = visibility.get(event["type"], _NOTHING)
    names = shown.to_anyone
    if shown.private and seat in map(event.__getitem__, shown.owners):
        names += shown.private
    if tuple(event) == names:
        return {**event}
    return {name: event[name] for name in names if name in event}
