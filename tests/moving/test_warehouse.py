"""Exporting, importing and rebuilding with an archive, and the queries in docs/statistics.md."""

import os
import pty
import re
import subprocess
import sys
import termios
from pathlib import Path
from random import Random

import duckdb
from sqlalchemy import delete, inspect, text

from cardledger.service.history.read_models.statistics import player_stats
from tests.support.clients import KINGS
from tests.support.sites import across_engines, person

PAGE = (Path(__file__).parents[2] / "docs" / "statistics.md").read_text()
ON_TABLES, ON_EXPORTS = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)


def numbers(api):
    stats = [api.get("/v1/stats", player_id=who).ok() for who in ("ada", "bob", "cy")]
    return stats, api.get("/v1/leaderboard", game="go_fish", pool="cup").ok()["players"]


def test_an_export_of_both_stores_makes_the_same_numbers_elsewhere(old, new, tmp_path):
    pairs = [("ada", "bob"), ("bob", "cy"), ("cy", "ada"), ("ada", "cy"), ("bob", "ada")]
    for number, pair in enumerate(pairs):
        last = old.won_by(*pair, rated=True, pool="cup", metadata={"round": number})
        (old.deployment.archive if number < 3 else old.deployment.work)()
    path = tmp_path / "games.jsonl.gz"
    assert old.run("export", path, "--with-players").output == "5 games: exported 5.\n"
    assert (
        old.run("export", tmp_path / "cy", "--player-id", "cy").output == "3 games: exported 3.\n"
    )
    before = numbers(old.api)
    assert old.run("import", path).output == "5 records: already there 5.\n"
    old.deployment.work()
    assert numbers(old.api) == before

    assert new.run("import", path).output == "5 records: imported 5.\n"
    api = new.serve()
    new.deployment.archive()
    assert numbers(api) == before
    assert last.via(api).view()["metadata"] == {"round": 4}
    assert len(api.get("/v1/games", player_id="ada").ok()["games"]) == 4


def test_an_old_export_brings_no_erased_player_into_the_archive(old, tmp_path):
    deleted, _ = (old.won_by("ada", "bob", rated=True, pool="cup") for _ in range(2))
    old.deployment.archive()
    old.run("export", tmp_path / "games.jsonl.gz", "--with-players")
    old.api.delete(deleted.path).ok()
    old.api.delete("/v1/players/ada").ok()
    result = old.run("import", tmp_path / "games.jsonl.gz")
    assert result.output == "2 records: imported 1, already there 1.\n"
    old.deployment.archive()
    (ada, bob, _), board = numbers(old.api)
    assert (ada, bob["games"][0]["played"]) == ({"games": [], "ratings": []}, 2)
    assert [it["name"] for it in board] == ["Bob"]
    assert deleted.record()["names"] == [None, "Bob"]


def test_rebuild_shows_progress_and_mends_the_numbers(old):
    old.won_by("ada", "bob", rated=True, pool="cup")
    old.deployment.archive()
    before = numbers(old.api)
    old.database.write(lambda connection: connection.execute(delete(player_stats)))
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    arguments = [sys.executable, "-m", "cardledger", "rebuild", *old.flags[2:]]
    output = subprocess.check_output(arguments, stderr=terminal, text=True)
    os.close(terminal)
    assert b"0/1" in os.read(screen, 4096)
    os.close(screen)
    assert (output, numbers(old.api)) == ("Rebuilt from 1 game.\n", before)


@across_engines
def test_the_documented_tables_and_queries(old):
    old.won_by("u-17", "bob")
    old.won_by("bob", "u-17")
    game = old.api.create("go_fish")
    game.play_out(Random(2))
    old.deployment.archive()
    with old.database.transaction(writes=False) as connection:
        daily, by_seat, head_to_head = (
            connection.execute(text(query)).all() for query in ON_TABLES.split(";")[:-1]
        )
        described = re.findall(r"^\| `(\w+)` \|.*\|(.*)\|$", PAGE, re.MULTILINE)
        assert len(described) == 5
        for table, columns in described:
            present = {it["name"] for it in inspect(connection).get_columns(table)}
            assert set(re.findall(r"`(\w+)`", columns)) <= present
    assert sum(row.games for row in daily if row.reason == "resigned") == 2
    winners = game.view()["result"]["winners"]
    assert by_seat == [("go_fish", seat, 100 * (seat in winners)) for seat in (0, 1)]
    assert head_to_head == [("bob", 2, 1)]


def test_duckdb_reads_an_export(old, tmp_path, monkeypatch):
    fish = old.api.create("go_fish", person("ada"), person("bob"))
    fish.play_out(Random(1))
    foot = old.api.hand_and_foot(person("cy"), person("bob"))
    foot.play(0, {"type": "draw"}, KINGS, {"type": "undo"}, {"type": "resign"})
    old.deployment.archive()
    monkeypatch.chdir(tmp_path)
    assert old.run("export", "games.jsonl.gz", "--with-players").exit_code == 0
    asks = [sum(it["seat"] == seat for it in fish.log() if it["move"]) for seat in (0, 1)]
    with duckdb.connect(config={"autoinstall_known_extensions": False}) as warehouse:
        assert warehouse.sql("SELECT id FROM 'games.jsonl.gz'").fetchall() == [
            (fish.id,),
            (foot.id,),
        ]
        assert warehouse.execute(ON_EXPORTS).fetchall() == [
            ("ada", "ask", asks[0]),
            ("bob", "ask", asks[1]),
            *(("cy", move, 1) for move in sorted(["draw", KINGS["type"], "resign", "undo"])),
        ]
