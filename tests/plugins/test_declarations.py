"""What a declaration shows, allows and refuses."""

from dataclasses import replace
from typing import Annotated, Literal, NotRequired, TypedDict

import pytest
from crazy_eights import CRAZY_EIGHTS

from cardledger.domain.declarations import BadDeclaration, shape_of
from cardledger.domain.options import resolve_options
from cardledger.domain.plugins import faults_in
from cardledger.domain.visibility import Shown, shown_of
from cardledger.kit import Card, Default, Public, SeenBy, options_in

Secret = Annotated[Card, SeenBy("seat")]


class Slot(TypedDict):
    position: Public[int]
    card: Card


class Holder(TypedDict):
    card: Secret


class Cap(TypedDict):
    most: int


def event_with(hint):
    return TypedDict("Event", {"type": Literal["event"], "seat": int, "field": hint})


@pytest.mark.parametrize(
    "hint",
    [
        Public[Secret],
        Public[list[Secret]],
        Public[list[Secret | None]],
        Public[dict[str, Secret]],
        Public[Slot],
        Public[list[Holder] | None],
        Public[dict[str, Holder]],
        list[Public[int]],
    ],
)
def test_a_marker_that_would_not_be_obeyed_is_refused(hint):
    with pytest.raises(BadDeclaration, match=r"Public (or|and) SeenBy"):
        shown_of(shape_of(event_with(hint)))


@pytest.mark.parametrize("hint", [Secret, Secret | None, NotRequired[Secret | None]])
def test_a_marker_is_found_inside_an_optional_field(hint):
    assert shown_of(shape_of(event_with(hint))) == Shown((), ("field",))


def test_seen_by_is_refused_outside_events():
    [fault] = faults_in(replace(CRAZY_EIGHTS, moves=event_with(Secret)), [])
    assert "SeenBy hides nothing" in fault


@pytest.mark.parametrize(
    ("hint", "good", "bad"),
    [
        (dict[str, int], {"a": 1}, {"a": True}),
        (dict, {"a": []}, []),
        (Public[int] | None, None, "1"),
        (list[Card | None], ["AS", None], ["1S"]),
        (Cap | None, {"most": 1}, {"most": 1, "least": 0}),
    ],
)
def test_a_field_allows_only_its_values(hint, good, bad):
    values = shape_of(event_with(hint)).fields["field"].values
    assert (values.allows(good), values.allows(bad)) == (True, False)


def test_an_object_can_be_chosen_where_the_default_is_null():
    options = options_in(
        TypedDict("Options", {"cap": Annotated[Cap | None, Default(None), "A cap."]})
    )
    assert resolve_options(options, {"cap": {"most": 2}}, "family", 2) == {"cap": {"most": 2}}


def test_a_changed_game_keeps_a_visibility_that_was_given_and_none_that_was_not():
    stricter = replace(CRAZY_EIGHTS, visibility={"card_played": Shown(("seat",))})
    assert replace(stricter, title="Eights").visibility["card_played"] == Shown(("seat",))

    class Hidden(TypedDict):
        type: Literal["card_played"]
        card: Card

    assert replace(CRAZY_EIGHTS, events=Hidden).visibility["card_played"] == Shown(())
