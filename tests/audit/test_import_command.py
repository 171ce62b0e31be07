import gzip
import json

import orjson
import pytest

from cardledger.domain.times import parse_time
from cardledger.service.store import keys
from tests.audit.records import NOON, servers_record

pytestmark = pytest.mark.xdist_group("archive")

RECORD = servers_record()
LOG = keys.own("log", RECORD["id"])


def contents(redis):
    return {key: redis.dump(key) for key in redis.scan_iter("cardledger:{*")}


@pytest.fixture
def exported(run, tmp_path):
    def exported():
        assert run("export", tmp_path / "out").exit_code == 0
        return [orjson.loads(path.read_bytes()) for path in sorted((tmp_path / "out").iterdir())]

    return exported


@pytest.mark.usefixtures("redis")
@pytest.mark.parametrize(
    "save",
    [
        lambda record: gzip.compress(json.dumps(record, indent=2, sort_keys=True).encode("utf-16")),
        lambda record: json.dumps(record).replace('"seq": 2', '"seq": 2.0').encode(),
        lambda record: {**record, "seed": record["seed"].upper(), "note": "mine"},
    ],
)
def test_a_record_is_stored_the_same_however_it_was_saved(run, write, exported, save):
    result = run("import", write(save(RECORD)))
    assert (result.exit_code, result.output) == (0, "1 file: imported 1.\n")
    assert exported() == [RECORD]


@pytest.mark.usefixtures("redis")
def test_a_record_may_come_from_standard_input_and_have_no_names(run, exported):
    nameless = {name: value for name, value in RECORD.items() if name != "names"}
    assert run("import", "-", stdin=orjson.dumps(nameless)).exit_code == 0
    assert exported() == [{**RECORD, "names": [None, None]}]


@pytest.mark.parametrize(
    ("content", "code", "reason"),
    [
        (b"{", 2, "UNREADABLE. It is not valid JSON"),
        ({**RECORD, "format_version": 3}, 2, "Upgrade it."),
        ({**RECORD, "entries": RECORD["entries"][:-1]}, 1, "INCOMPLETE at entry 5"),
        ({**RECORD, "entries": RECORD["entries"][::2]}, 1, "FALSE at entry 2"),
        (servers_record(game_id="example"), 1, 'REFUSED. Its id, "example", is not one'),
        (servers_record(game_id=RECORD["id"] + "\n"), 1, "is not one that a server gives"),
        (servers_record(game_id="00}" + "\x1b" * 100_000), 1, "is not one that a server gives"),
        (servers_record(game_id="10" + "a" * 22), 1, "needs 17 tags, and this deployment has 16"),
        (servers_record(ended=parse_time("2999-01-01T00:00Z")), 1, "which is in the future"),
        ({**RECORD, "names": ["Ada", "x" * 65]}, 1, "Seat 1's name is not 1 to 64 characters"),
        ({**RECORD, "names": [""]}, 1, "Seat 0's name"),
        (json.dumps({**RECORD, "names": ["\ud83c"]}).encode(), 1, "Seat 0's name"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_gets_one_short_line_and_stores_nothing(
    run, write, redis, content, code, reason
):
    result = run("import", write(content))
    [line] = result.stderr.splitlines()
    assert result.exit_code == code
    assert reason in line
    assert line.isprintable()
    assert len(line) < 400
    assert contents(redis) == {}


@pytest.mark.usefixtures("redis")
def test_it_goes_on_past_a_bad_file(run, write, exported, tmp_path):
    longest_names = servers_record(1, names=["🂡" * 64, "<b>\x1b"])
    for number, content in enumerate([b"{", RECORD, RECORD, servers_record(game_id="x")]):
        write(content, f"in/{number}.json")
    result = run("import", tmp_path / "in", write(longest_names))
    assert result.stdout == "5 files: imported 2, already there 1, refused 1, unreadable 1.\n"
    assert result.exit_code == 2
    assert exported() == [RECORD, longest_names]


@pytest.mark.parametrize(
    ("again", "code", "said"),
    [
        ({**RECORD, "names": ["Eve", "Eve"]}, 0, "already there 1"),
        (servers_record(ended=NOON + 1), 1, "is here with a different history"),
    ],
    ids=["same", "other"],
)
def test_a_game_is_never_overwritten(run, write, redis, again, code, said):
    run("import", write(RECORD))
    before = contents(redis)
    result = run("import", write(again))
    assert result.exit_code == code
    assert said in result.output
    assert contents(redis) == before


@pytest.mark.parametrize(
    "damage", [("XDEL", LOG, "2-0"), ("DEL", LOG), ("DEL", keys.own("game", RECORD["id"]))]
)
def test_a_damaged_game_is_neither_overwritten_nor_taken_for_whole(run, write, redis, damage):
    run("import", write(RECORD))
    redis.execute_command(*damage)
    before = contents(redis)
    result = run("import", write(RECORD))
    assert result.exit_code == 1
    assert "is here, but damaged" in result.stderr
    assert contents(redis) == before


def test_the_tags_are_those_that_the_servers_use(run, write, redis, exported):
    redis.set(keys.TAG_COUNT, 4)
    assert "this deployment has 4" in run("import", write(servers_record(4))).stderr
    assert redis.get(keys.TAG_COUNT) == b"4"
    redis.set(keys.TAG_COUNT, 256)
    record = servers_record(game_id="ff" + "a" * 22)
    assert run("import", write(record)).exit_code == 0
    assert exported() == [record]


def test_an_import_into_a_new_redis_notes_its_tags(run, write, redis, monkeypatch):
    monkeypatch.setenv("CARDLEDGER_TAGS", "32")
    assert run("import", write(servers_record(game_id="1f" + "a" * 22))).exit_code == 0
    assert redis.get(keys.TAG_COUNT) == b"32"


def test_a_full_redis_ends_the_run_and_keeps_no_part_of_the_game(run, write, redis):
    redis.set(keys.TAG_COUNT, 16)
    redis.config_set("maxmemory", 1)
    try:
        result = run("import", write(RECORD), write(servers_record(1), "next.json"))
    finally:
        redis.config_set("maxmemory", 0)
    assert (result.exit_code, result.stdout) == (2, "2 files: not reached 2.\n")
    assert "maxmemory" in result.stderr
    assert contents(redis) == {}
