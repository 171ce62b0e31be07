"""The spec describes itself."""

from jsonschema import Draft202012Validator

from tests.support.contract import SPEC


def test_the_schema_of_the_specs_own_route_fits_the_parsed_spec():
    content = SPEC["paths"]["/openapi.yaml"]["get"]["responses"]["200"]["content"]
    validator = Draft202012Validator(content["text/yaml"]["schema"])
    assert validator.is_valid(SPEC)
    assert not validator.is_valid({"status": "ok"})
