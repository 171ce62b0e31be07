"""Who may see which field of an event. What is not listed is hidden."""

from collections.abc import Mapping
from dataclasses import dataclass

from cardledger.domain.shapes import Event


@dataclass(frozen=True)
class Shown:
    """`public` fields go to everyone, `private` ones to the seats named by the `owners` fields."""

    public: tuple[str, ...]
    private: tuple[str, ...] = ()
    owners: tuple[str, ...] = ("seat",)


# Cards that come to one seat face down.
FACE_DOWN = Shown(public=("seat", "count"), private=("cards",))

_NOTHING = Shown(public=())


def redact(event: Event, seat: int | None, visibility: Mapping[str, Shown]) -> Event:
    """The event as `seat` may know it. A spectator's seat is None."""
    shown = visibility.get(event["type"], _NOTHING)
    names = shown.public
    if shown.private and any(event[owner] == seat for owner in shown.owners):
        names += shown.private
    return {name: event[name] for name in ("type", *names) if name in event}
