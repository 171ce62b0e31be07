"""`openapi.yaml` is current, valid and complete."""

import re
from pathlib import Path

import pytest
from jsonschema_rs import ValidationError
from openapi_spec_validator import validate

from cardledger.domain.games import GAMES
from cardledger.service.api.spec import spec_yaml
from cardledger.settings import Settings
from tests.support.contract import PROBLEM, SPEC, SPEC_FILE, conforming
from tests.support.random_games import random_game

SCHEMAS = SPEC["components"]["schemas"]
PROBLEMS = {
    code: (name, example["value"])
    for name, response in SPEC["components"]["responses"].items()
    for code, example in response["content"][PROBLEM]["examples"].items()
}
EVENTS = {
    schema["properties"]["type"]["const"]: schema
    for name, schema in SCHEMAS.items()
    if {"$ref": f"#/components/schemas/{name}"} in SCHEMAS["Event"]["oneOf"]
    and name != "UnknownEvent"
}


def test_the_committed_spec_is_the_one_that_is_served(api):
    current = SPEC_FILE.read_text() == spec_yaml() == api.get("/openapi.yaml").body.decode()
    assert current, "Run `cardledger openapi > openapi.yaml`."


def test_the_spec_is_valid_openapi_3_1():
    assert SPEC["openapi"].startswith("3.1.")
    validate(SPEC)


def test_every_schema_has_an_example_that_fits_it():
    for name, schema in SCHEMAS.items():
        if "oneOf" not in schema:
            assert schema["examples"], name
            for example in schema["examples"]:
                conforming(name, example)


def test_every_example_of_a_refusal_is_a_problem_of_its_status():
    for code, (response, example) in PROBLEMS.items():
        conforming("Problem", example)
        assert (example["code"], f"Problem{example['status']}") == (code, response)


def test_every_event_of_the_domain_is_in_the_spec_and_no_other():
    declared = {kind for game in GAMES for kind in GAMES[game].visibility}
    assert declared == EVENTS.keys()


def test_the_spec_says_who_sees_each_field_of_an_event():
    for kind, schema in EVENTS.items():
        for name, field in schema["properties"].items():
            assert name == "type" or "Seen by" in field["description"], (kind, name)
    assert "nobody" in EVENTS["dealt"]["properties"]["deck"]["description"]
    assert "`seat` only" in EVENTS["cards_drawn"]["properties"]["cards"]["description"]


@pytest.mark.parametrize("game", GAMES)
def test_records_under_random_house_rules_fit_the_spec(game):
    short = {"minimums": [30]} if game == "hand_and_foot" else {}
    for seed in range(12):
        assert conforming("AuditRecord", random_game(seed, game, **short).record())["entries"]


def test_the_manual_has_every_route_and_refusal_code_and_the_real_limits():
    manual = Path(SPEC_FILE.parent, "docs/api.md").read_text()
    routes = [f"{method.upper()} {path}" for path, ops in SPEC["paths"].items() for method in ops]
    assert [name for name in (*routes, *PROBLEMS) if f"`{name}`" not in manual] == []
    limits = re.findall(r"\| ([\d,]+)[^|]*\| `CARDLEDGER_(\w+)` \|", manual)
    assert len(limits) == 10
    for figure, setting in limits:
        assert int(figure.replace(",", "")) == getattr(Settings, setting.lower())


def test_event_types_codes_and_reasons_are_open_sets():
    assert {"$ref": "#/components/schemas/UnknownEvent"} in SCHEMAS["Event"]["oneOf"]
    assert "enum" not in SCHEMAS["Problem"]["properties"]["code"]
    assert "enum" not in SCHEMAS["Result"]["properties"]["reason"]


@pytest.mark.parametrize(
    ("component", "novelty"),
    [
        ("View", {"seed": "00"}),
        ("View", {"seats": [{"kind": "human", "name": None, "token": "x"}]}),
        ("Entry", {"events": [{"type": "shuffled"}]}),
        ("Entry", {"events": [{"type": "turn_started", "seat": 0, "cards": []}]}),
        ("Problem", {"code": "unheard_of"}),
    ],
)
def test_these_tests_notice_what_the_spec_does_not_describe(component, novelty):
    with pytest.raises(ValidationError):
        conforming(component, SCHEMAS[component]["examples"][0] | novelty)
