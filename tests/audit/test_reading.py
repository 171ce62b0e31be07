import gzip
import json
import re

import orjson
import pytest

from cardledger.audit.files import read_record
from cardledger.audit.parsing import MOST_BYTES, MOST_CONTAINERS, MOST_NESTING, MOST_VALUES
from tests.audit.records import eventful_record, rechained

RECORD = eventful_record("go_fish")
TEXT = json.dumps(RECORD, ensure_ascii=False, indent=2)
DATA = TEXT.encode()


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1).encode()


def with_creation(**fields):
    record = eventful_record("go_fish")
    record["entries"][0]["events"][0].update(fields)
    return orjson.dumps(rechained(record))


def nested(levels):
    """A record whose `names` take it to this depth."""
    return edited('"Ada"', "[" * (levels - 2) + "]" * (levels - 2))


SAME = {
    "pretty": lambda: DATA,
    "sorted keys, escaped": lambda: json.dumps(RECORD, sort_keys=True).encode(),
    "CRLF": lambda: DATA.replace(b"\n", b"\r\n"),
    "BOM": lambda: TEXT.encode("utf-8-sig"),
    "UTF-16": lambda: TEXT.encode("utf-16"),
    "UTF-16 BE with no BOM": lambda: TEXT.encode("utf-16-be"),
    "gzip of UTF-16": lambda: gzip.compress(TEXT.encode("utf-16")),
    "gzip in parts": lambda: gzip.compress(DATA[:99]) + gzip.compress(DATA[99:]) + bytes(512),
    "large, with the format escaped": lambda: edited("-record", "\\u002drecord") + b" " * 2**20,
    "7.0": lambda: re.sub(r'(?<=": )(\d+)', r"\1.0", TEXT).encode(),
    "70e-1": lambda: edited('"seq": 7,', '"seq": 70e-1,'),
    "-0.0": lambda: edited('"seat": 0,', '"seat": -0.0,'),
}

UNREADABLE = [
    ("empty", lambda: b" \n"),
    ("not valid JSON", lambda: DATA[:5000]),
    ("not valid JSON: Extra data", lambda: DATA + DATA),
    ("holds NaN", lambda: edited('"seat": null', '"seat": NaN')),
    # orjson would write infinity as null, which is the honest value here.
    ("1e999, which is too large", lambda: edited('"seat": null', '"seat": 1e999')),
    ("thousands of digits", lambda: edited('"seq": 7', '"seq": ' + "7" * 100_000)),
    ('key "seq" twice', lambda: edited('"seq": 7,', '"seq": 8, "seq": 7,')),
    ("not UTF-8 or UTF-16", lambda: TEXT.encode("latin-1")),
    ("not a record", lambda: b"[1, 2]"),
    ("not a record", lambda: b'{"name": "left-pad"}'),
    ("not a record", lambda: b"[" + b"0.1," * 2**19 + b"0]"),
    ("reads up to 2", lambda: edited('"format_version": 1', '"format_version": 3')),
    ("not a version", lambda: edited('"format_version": 1', '"format_version": true')),
    ("no seed", lambda: edited('"seed": "00', '"seed": "')),
    ("no id", lambda: edited('"id": "g1"', '"id": 1')),
    ("no list of entries", lambda: edited('"entries"', '"moves"')),
    ("rules_version is 3", lambda: with_creation(rules_version=3)),
    ('"rummy" is unknown', lambda: with_creation(game="rummy")),
    ("cut short", lambda: gzip.compress(DATA)[:-9]),
    ("damaged", lambda: gzip.compress(DATA)[:-8] + bytes(8)),
    ("16 members", lambda: gzip.compress(b"") * 1000),
    ("64 MiB", lambda: bytes(MOST_BYTES + 1)),
    ("64 MiB", lambda: gzip.compress(bytes(2**23), 1) * 9),
    ("32 levels", lambda: nested(MOST_NESTING + 1)),
    ("32 levels", lambda: b'{"a":' * 100_000),
    ("3,000,000 lists", lambda: b"[" + b"{}," * MOST_CONTAINERS + b"0]"),
    ("8,000,000 values", lambda: b"[" + b"0," * MOST_VALUES + b"0,0]"),
]


@pytest.mark.parametrize("form", SAME)
def test_a_record_is_the_same_however_it_was_saved(write, form):
    read = read_record(write(SAME[form]()))
    assert json.dumps(read, sort_keys=True) == json.dumps(RECORD, sort_keys=True)


@pytest.mark.parametrize(("why", "content"), UNREADABLE, ids=[why for why, _ in UNREADABLE])
def test_what_is_no_record_gets_one_line_and_exit_2(run, why, content):
    result = run("verify", stdin=content())
    [line] = result.output.splitlines()
    assert result.exit_code == 2
    assert why in line


def test_nesting_may_reach_the_limit(run):
    assert run("verify", stdin=nested(MOST_NESTING)).exit_code == 0


def test_brackets_inside_strings_are_not_nesting(run):
    names = ["\\", "[" * 99, '"' + "{" * 99]
    assert run("verify", stdin=orjson.dumps({**RECORD, "names": names})).exit_code == 0


@pytest.mark.parametrize("value", ["7.5", '"7"', "1e300", "7" * 40, '"\\ud800"'])
@pytest.mark.parametrize("field", ['"seq": 7', '"by": "player"'])
def test_a_value_that_is_really_another_fails_naming_the_entry(run, field, value):
    result = run("verify", stdin=edited(field, f"{field.split(':')[0]}: {value}"))
    assert result.exit_code == 1
    assert f"FALSE at entry {7 if 'seq' in field else 2}." in result.output
