"""Files with a record on each line, and the players that an export can carry."""

import gzip
import json

import orjson
import pytest

from cardledger.audit import lines
from cardledger.service.application import archive, endings
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.schedule import Lifetimes
from cardledger.service.store.backend import Backend
from cardledger.service.store.erasures import ERASURES
from cardledger.service.store.store import Store
from tests.audit.records import NOON, servers_record

pytestmark = pytest.mark.xdist_group("archive")

# They finish in the opposite order to their ids.
RECORDS = [servers_record(3 - number, ended=NOON + number) for number in range(3)]
EXTRAS = {"metadata": {"club": "é", "n": [1, 2.5]}, "rated": True, "pool": "cup", "practice": False}
WITH_PLAYERS = [
    {**record, "player_ids": ids, **EXTRAS}
    for record, ids in zip(RECORDS, (["ada", "zoe"], [None, "zoe"], ["ada", "cy"]), strict=True)
]


def as_lines(records):
    return b"".join(orjson.dumps(record) + b"\n" for record in records)


def records_of(packed):
    return list(map(orjson.loads, gzip.decompress(packed).splitlines()))


TEXT = as_lines(RECORDS)


@pytest.fixture
def exported(run, redis):
    def exported(*flags):
        result = run("export", "-", "--format", "jsonl.gz", *flags)
        assert result.exit_code == 0, result.stderr
        return records_of(result.stdout_bytes)

    return exported


@pytest.fixture
def erase(archive_redis):
    commands = CommandHandler(Store(Backend.at(archive_redis.url)), Lifetimes())
    return lambda player_id: endings.erase_player(commands, player_id)


@pytest.mark.parametrize("chunk_bytes", [61, lines.CHUNK_BYTES])
@pytest.mark.parametrize(
    "content",
    [
        TEXT.rstrip(),
        b"\xef\xbb\xbf" + TEXT.replace(b"\n", b"\r\n \r\n"),
        TEXT.decode().encode("utf-16"),
        gzip.compress(TEXT) + b"\0" * 9,
        b"".join(gzip.compress(TEXT[at : at + 200]) for at in range(0, len(TEXT), 200)),
    ],
    ids=["bare", "windows", "utf-16", "gzip", "joined"],
)
def test_each_line_is_verified_however_the_file_was_saved(
    run, write, monkeypatch, content, chunk_bytes
):
    monkeypatch.setattr(lines, "CHUNK_BYTES", chunk_bytes)
    for result in (run("verify", write(content, "g.jsonl.gz")), run("verify", stdin=content)):
        assert result.exit_code == 0
        assert "3 records: holds 3." in result.output


def test_a_bad_line_is_named_and_spoils_no_other(run, write):
    forged = {**RECORDS[0], "entries": RECORDS[0]["entries"][::2]}
    path = write(b"\n{\xff}\n" + as_lines([forged, RECORDS[1]]), "g.jsonl")
    found = map(json.loads, run("verify", "--json", path).output.splitlines())
    assert [(it["line"], it["status"]) for it in found] == [
        (2, "unreadable"),
        (3, "false"),
        (4, "holds"),
    ]
    assert f"{path}, line 3: FALSE at entry 2" in run("verify", path).output


@pytest.mark.parametrize(
    ("content", "name", "reason"),
    [
        (gzip.compress(TEXT)[:-4], "g.jsonl.gz", "line 4: UNREADABLE. Its gzip data is cut short"),
        (gzip.compress(TEXT) + b"junk", "g.jsonl.gz", "Its gzip data is damaged"),
        (gzip.compress(b"") * 99, "g.jsonl.gz", "too many empty members"),
        (gzip.compress(b" " * 2**26 + b"{", 1), "g.jsonl.gz", "longer than the limit of 64 MiB"),
        (json.dumps(RECORDS, indent=1).encode(), "g.jsonl", "1 record: unreadable 1"),
        (b"", "g.jsonl", "It is empty"),
        (TEXT, "g.json", "end its name with .jsonl"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_to_its_end_says_why(run, write, content, name, reason):
    result = run("verify", write(content, name))
    assert result.exit_code == 2
    assert reason in result.output


def test_an_export_of_no_games_holds_but_bears_out_no_head(run, redis, tmp_path):
    path = tmp_path / "none.jsonl.gz"
    assert run("export", path).output == "0 games.\n"
    for command in ("verify", "import"):
        result = run(command, path)
        assert (result.exit_code, result.output) == (0, "0 records.\n")
    assert run("verify", path, "--head", "0" * 64).exit_code == 1


def test_players_go_in_and_come_out_only_when_asked_for(run, exported):
    assert run("import", "-", stdin=as_lines(WITH_PLAYERS)).output == "3 records: imported 3.\n"
    assert exported() == RECORDS
    assert exported("--with-players") == WITH_PLAYERS
    assert exported("--player-id", "ada") == RECORDS[::2]
    assert exported("--player-id", "ada", "--since", "2026-01-01T12:00:00.001") == RECORDS[2:]
    assert exported("--player-id", "nobody") == []


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"player_ids": ["ada"]}, "not a list of 2"),
        ({"player_ids": ["ada", 17]}, "Seat 1's player id is not a string"),
        ({"player_ids": ["ada", "ada"]}, "of an earlier seat"),
        ({"metadata": "{}"}, "not a JSON object"),
        ({"metadata": {"a": "x" * 4096}}, "at most 4096 bytes"),
        ({"metadata": {"a": 2**70}}, "can't be stored"),
        ({"rated": "yes"}, "not true or false"),
        ({"practice": 1}, "Its `practice` is not true or false"),
        ({"practice": True}, "has no stacked deck"),
        ({"pool": ""}, "Its `pool`"),
    ],
)
def test_players_that_a_new_game_could_not_have_are_refused(run, write, exported, change, reason):
    result = run("import", write(json.dumps(WITH_PLAYERS[0] | change).encode(), "g.jsonl"))
    assert result.exit_code == 1
    assert "g.jsonl, line 1: REFUSED. " in result.stderr
    assert reason in result.stderr
    assert exported() == []


def test_an_import_does_not_bring_back_an_erased_player(run, write, exported, erase, redis):
    run("import", write(WITH_PLAYERS[0]))
    erase("ada")
    result = run("import", write(as_lines(WITH_PLAYERS), "g.jsonl"))
    assert result.output == "3 records: imported 2, already there 1.\n"
    first_seats = [(it["player_ids"][0], it["names"][0]) for it in exported("--with-players")]
    assert first_seats == [(None, None), (None, "Ada"), (None, None)]
    assert exported("--player-id", "ada") == []


def test_a_player_who_played_on_after_an_erasure_is_imported(run, write, exported, erase, redis):
    erase("ada")
    redis.hset(ERASURES, redis.hkeys(ERASURES)[0], NOON + 1)
    run("import", write(as_lines(WITH_PLAYERS), "g.jsonl"))
    assert exported("--player-id", "ada") == RECORDS[2:]


def test_an_erasure_that_crosses_an_import_still_holds(run, write, exported, erase, monkeypatch):
    def add_after_an_erasure(store, entries, info, add=Store.add_whole_game):
        erase("ada")
        add(store, entries, info)

    monkeypatch.setattr(archive.Store, "add_whole_game", add_after_an_erasure)
    assert run("import", write(WITH_PLAYERS[0])).exit_code == 0
    [record] = exported("--with-players")
    assert (record["player_ids"], record["names"]) == ([None, "zoe"], [None, "Zoë"])


def test_an_export_that_is_cut_short_is_never_taken_for_whole(run, write, redis, monkeypatch):
    def interrupted(store, game_id, verified=archive.verified_record, **more):
        if game_id == RECORDS[2]["id"]:
            raise KeyboardInterrupt
        return verified(store, game_id, **more)

    path = write(TEXT, "g.jsonl.gz")
    run("import", path)
    monkeypatch.setattr("cardledger.commands.export.verified_record", interrupted)
    assert run("export", path).exit_code == 130
    assert (path.read_bytes(), list(path.parent.iterdir())) == (TEXT, [path])
    piped = run("export", "-", "--format", "jsonl.gz").stdout_bytes
    assert run("verify", stdin=piped).exit_code == 2
