"""The portable profile. `tests/support/contract.py` also holds every test's replies to it."""

from copy import deepcopy

import pytest
import yaml
from click.testing import CliRunner
from jsonschema_rs import ValidationError

from cardledger.commands.openapi import command
from cardledger.service.api.portable.document import portable
from cardledger.service.api.schemas.base import ref
from tests.support.contract import PORTABLE, SPEC
from tests.support.portable import strict_validator

FULL, MODELS = SPEC["components"]["schemas"], PORTABLE["components"]["schemas"]
UNIONS = [name for name, schema in FULL.items() if "oneOf" in schema]
STRING, NUMBER = {"type": "string"}, {"type": "integer"}


def shape(schema):
    return {key: value for key, value in schema.items() if key != "description"}


def parts(schema):
    yield schema
    inside = [schema.get("items"), schema.get("additionalProperties"), *schema.get("allOf", ())]
    for inner in (*inside, *schema.get("properties", {}).values()):
        if isinstance(inner, dict):
            yield from parts(inner)


def test_the_command_prints_it():
    printed = CliRunner().invoke(command, ["--profile", "portable"]).stdout
    assert yaml.load(printed, yaml.CSafeLoader) == PORTABLE


def test_it_has_every_operation_parameter_and_status():
    def outline(spec):
        return {
            (path, method, it["operationId"]): (
                [parameter.get("name") or parameter["$ref"] for parameter in it["parameters"]],
                list(it["responses"]),
                it["security"],
            )
            for path, methods in spec["paths"].items()
            for method, it in methods.items()
        }

    assert outline(PORTABLE) == outline(SPEC)


def test_it_has_nothing_that_a_later_version_could_contradict():
    used = {keyword for model in MODELS.values() for part in parts(model) for keyword in part}
    assert used == {
        *("type", "format", "nullable", "description", "required"),
        *("properties", "items", "additionalProperties", "$ref", "allOf"),
    }
    for union in UNIONS:
        assert MODELS[union]["required"] in (["type"], ["game"], ["kind"]), union
    assert "required" not in MODELS["TablePlayer"]


def test_a_name_has_one_type_in_all_the_members_of_a_union():
    """A client that is in use would fail to read a new member that gave it another."""
    untyped = {
        f"{name}.{field}"
        for name, model in MODELS.items()
        for field, schema in model.get("properties", {}).items()
        if not all(map(shape, parts(schema)))
    }
    assert untyped == {"OptionRules.enum"}


@pytest.mark.parametrize("union", UNIONS)
def test_the_example_of_each_member_fits_the_flat_object(union):
    flat = strict_validator(PORTABLE, union)
    for member in FULL[union]["oneOf"]:
        flat.validate(FULL[member["$ref"].rpartition("/")[2]]["examples"][0])


def test_options_are_typed_wherever_they_stand():
    for name in ("NewGame", "View", "Event"):
        assert ref("GameOptions") in parts(MODELS[name]["properties"]["options"])
    each_games = {*FULL["GoFishOptions"]["properties"], *FULL["HandAndFootOptions"]["properties"]}
    assert MODELS["GameOptions"]["properties"].keys() == each_games


def test_descriptions_say_what_the_shapes_no_longer_do():
    assert "- `asked` (seat, target, rank): " in MODELS["Event"]["description"]
    assert (
        "`waiting`, `playing`, `finished`" in MODELS["View"]["properties"]["status"]["description"]
    )
    hand_size = MODELS["GameOptions"]["properties"]["hand_size"]["description"]
    assert "In `go_fish`: " in hand_size
    assert "In `hand_and_foot`: " in hand_size


def test_the_time_returned_in_the_longest_turn_fits():
    event = {"type": "time_returned", "seat": 0, "ms": 30 * 24 * 3600 * 1000}
    strict_validator(PORTABLE, "Event").validate(event)


@pytest.mark.parametrize("wrong", [{"seat": "all"}, {"seat": None}, {"seat": 2**31}, {"mood": 1}])
def test_these_tests_notice_what_the_profile_does_not_describe(wrong):
    with pytest.raises(ValidationError):
        strict_validator(PORTABLE, "Event").validate({"type": "asked", **wrong})


def test_lists_are_written_as_dart_needs_them():
    assert MODELS["Move"]["properties"]["melds"]["allOf"] == [ref("ListOfMeldItem")]
    assert MODELS["CreatedGame"]["properties"]["seat_tokens"]["items"]["format"] == "or-null"


def test_it_has_no_model_that_swift_would_misread():
    assert "Result" not in MODELS
    assert [name for name in MODELS if name.startswith("ListOfListOf")] == []


def flattened(*schemas, **others):
    """The models, once there is a union `Mixed` whose members each have an `it` of one schema."""
    spec = deepcopy(SPEC)
    members = {
        f"Member{n}": {"properties": {"type": {**STRING, "const": f"m{n}"}, "it": schema}}
        for n, schema in enumerate(schemas)
    }
    spec["components"]["schemas"] |= (
        {"Mixed": {"oneOf": list(map(ref, members))}} | members | others
    )
    return portable(spec)["components"]["schemas"]


@pytest.mark.parametrize(
    ("one", "other", "both"),
    [
        (ref("Card"), {"type": ["string", "null"]}, {**STRING, "nullable": True}),
        (NUMBER, {"type": "number"}, {"type": "number", "format": "double"}),
        (NUMBER, {**NUMBER, "maximum": 2**40}, {**NUMBER, "format": "int64"}),
        (STRING, {**STRING, "format": "date-time"}, STRING),
        (STRING, {"type": ["integer", "null"]}, {}),
        (ref("Seat"), NUMBER, {}),
        (ref("Seat"), {"type": "object"}, {"type": "object", "additionalProperties": True}),
        (ref("Seat"), {"type": "null"}, {"allOf": [ref("Seat")], "nullable": True}),
        (
            {"type": "array", "items": STRING},
            {"type": "array", "items": NUMBER},
            {"type": "array", "items": {}},
        ),
    ],
)
def test_a_field_of_two_members_fits_both(one, other, both):
    assert shape(flattened(one, other)["Mixed"]["properties"]["it"]) == both


def test_two_objects_in_one_place_make_a_model_whose_name_is_free():
    taken = {"type": "object", "properties": {"mine": STRING}}
    models = flattened(ref("Seat"), ref("Result"), MixedSeat=taken)
    assert models["MixedSeat"]["properties"].keys() == {"mine"}
    assert models["Mixed"]["properties"]["it"] == ref("AnyMixedSeat")
    assert models["AnyMixedSeat"]["properties"].keys() >= {"kind", "winners"}
