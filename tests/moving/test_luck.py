"""The luck report as a read model, a route and a command."""

import json
from random import Random

import pytest

from cardledger.domain.ledger.luck import PARTS, luck_in
from cardledger.service.history.read_models.luck import game_luck, player_luck
from tests.audit.records import servers_record
from tests.clients.shell import blocks
from tests.support.archived import database_mentions
from tests.support.clients import BOT
from tests.support.databases import ENGINES
from tests.support.sites import command, person

on_each_engine = pytest.mark.parametrize("engines", [(it, it) for it in ENGINES], ids=ENGINES)


def luck(site, player_id="ada", **query):
    return site.api.get("/v1/luck", player_id=player_id, **query).ok()


def dealt(site, *seats, game="hand_and_foot"):
    """Seat 0 draws, and the game is given up."""
    made = site.api.create(game, *seats)
    made.play(0, made.view(0)["legal_moves"][0])
    made.abort()
    return made


def rebuilt(site):
    assert command("rebuild", *site.flags[2:]).exit_code == 0


@on_each_engine
def test_it_follows_deletes_and_erasures_as_a_rebuild_would(old):
    ada, bob = person("ada"), person("bob")
    first = dealt(old, ada, bob)
    old.api.hand_and_foot(ada, bob).abort()
    old.deployment.archive()
    of_one_game, bobs = luck(old), luck(old, "bob")
    wilds, seats = of_one_game["measures"][0], luck_in(first.record()["entries"])
    assert (of_one_game["games"], wilds["got"]) == (1, seats[0]["wilds_dealt"].got)
    assert wilds["expected"] == round(seats[0]["wilds_dealt"].expected / PARTS, 2) > 0
    assert wilds["rivals"].items() <= bobs["measures"][0].items()

    later = [dealt(old, bob, ada), dealt(old, ada, BOT, game="go_fish")]
    old.deployment.archive()
    of_all = luck(old)
    assert (of_all["games"], len(of_all["measures"])) == (3, 7)
    assert [it["name"] for it in luck(old, game="go_fish")["measures"]] == ["lucky_draws"]
    old.api.delete("/v1/players/bob").ok()
    for step in (str, rebuilt):
        step(old)
        assert (luck(old), luck(old, "bob")["games"]) == (of_all, 0)
        assert not database_mentions(old.database, "bob")
    for game in later:
        old.api.delete(game.path).ok()
    assert luck(old) == of_one_game
    old.api.delete(first.path).ok()
    for table in (player_luck, game_luck):
        assert old.database.read(lambda it, table=table: it.execute(table.select()).all()) == []


def test_a_player_may_see_only_their_own(old):
    dealt(old, person("ada"), person("bob"))
    old.deployment.archive()
    token = old.api.player_token("ada")
    assert old.api.get("/v1/luck", by=token).ok() == luck(old)
    assert old.api.get("/v1/luck", by=token, player_id="bob").refusal == (403, "forbidden")
    assert old.api.get("/v1/luck").pointers == ["/player_id"]
    assert old.api.get("/v1/luck", player_id="ada", game="chess").pointers == ["/game"]


def test_the_command_gives_the_routes_report_from_an_export(old, tmp_path):
    dealt(old, person("bob"), person("ada"))
    dealt(old, person("bob"), person("cy"))
    old.api.create("go_fish", person("ada"), person("bob")).play_out(Random(1))
    old.api.go_fish(person("ada"), BOT).abort()
    old.deployment.archive()
    games = tmp_path / "games.jsonl.gz"
    old.run("export", games, "--with-players")
    for who in (["--player-id", "ada"], ["--name", "Ada"]):
        result = command("luck", games, games, *who, "--json")
        assert (result.exit_code, json.loads(result.stdout)) == (0, luck(old))
        assert (
            result.stderr == "8 records: counted 2, left out 1, repeated 3, another player's 2.\n"
        )
    printed = command("luck", games, "--name", "Ada", "--game", "go_fish").stdout.splitlines()
    report = luck(old, game="go_fish")
    assert printed[1].split()[:3] == ["go_fish", "lucky_draws", str(report["measures"][0]["got"])]
    assert printed[-1] == report["summary"]


def test_the_command_counts_no_false_record_and_says_when_it_finds_nobody(tmp_path):
    record = servers_record(names=("Ada", "Ada"))
    (tmp_path / "true.json").write_text(json.dumps(record))
    (tmp_path / "false.json").write_text(json.dumps(record | {"seed": "0" * 64}))
    result = command("luck", tmp_path, "--seat", 1, "--json")
    assert (result.exit_code, json.loads(result.stdout)["games"]) == (1, 1)
    assert "false.json: FALSE at entry 1." in result.stderr
    for who in (["--seat", 2], ["--name", "Ada"], ["--player-id", "ada"]):
        result = command("luck", tmp_path / "true.json", *who)
        assert (result.exit_code, "No record that holds is this" in result.stderr) == (2, True)
    assert command("luck", tmp_path).exit_code == 2


def test_the_pages_measure_for_a_plug_in_runs():
    [example], names = (text for kind, text in blocks("docs/luck.md") if kind == "python"), {}
    exec(example, names)
    events = [
        {"type": "dealt", "deck": ["8C", "9C", "8D", "KH"]},
        {"type": "cards_drawn", "seat": 1, "count": 1},
    ]
    assert list(names["LUCK"].chances(events)) == [(1, "eights", 1, (0.5, 0.25))]
