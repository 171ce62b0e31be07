"""Crazy Eights, from its entry points, in the API, the spec, the arena, `verify` and `replay`."""

import subprocess
import sys

import pytest
import yaml
from jsonschema import Draft202012Validator
from openapi_spec_validator import validate

from cardledger.service.api.portable.document import portable
from tests.support.playing import ADA, bearer, create, ok, play_to_the_end
from tests.support.plugins import offering, offering_crazy_eights
from tests.support.portable import strict_validator
from tests.support.processes import Server

pytestmark = pytest.mark.xdist_group("crazy eights")

SHOW_OFF = {"kind": "bot", "level": "show_off"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crazy-eights")
    running = Server(folder)
    running.environment["PYTHONPATH"] = offering_crazy_eights(folder / "site")
    with running:
        yield running
    assert "Traceback" not in running.output()
    assert "bot raised" not in running.output()


@pytest.fixture
def client(server):
    with server.client() as opened:
        yield opened


def command(server, *words, **changes):
    program, environment = (
        [sys.executable, "-m", "cardledger", *words],
        server.environment | changes,
    )
    return subprocess.run(program, env=environment, cwd=server.cwd, capture_output=True, text=True)


def test_quick_match_hosts_it_and_draws_its_first_seat(client):
    wish = {"game": "crazy_eights", "players": 3, "player_id": "ada", "bots_after_seconds": 0}
    ticket = ok(client.post("/v1/matchmaking", json=wish))
    view = ok(client.post(f"/v1/games/{ticket['game_id']}/abort", json={}))
    assert (len(view["seats"]), view["options"]["starter"]) == (3, "drawn")


def test_a_game_is_played_described_verified_and_replayed(server, client):
    game = create(client, "crazy_eights", [ADA, SHOW_OFF], preset="traditional")
    view = play_to_the_end(client, game["id"], game["seat_tokens"])
    record = client.get(f"/v1/games/{game['id']}/record")

    spec = yaml.safe_load(client.get("/openapi.yaml").text)
    validate(spec)
    schemas = spec["components"]["schemas"]
    assert {"PlayMove", "CardPlayedEvent", "ReshuffledEvent", "CrazyEightsTable"} <= schemas.keys()
    assert "must_play" in schemas["Problem"]["properties"]["code"]["x-known-values"]
    flat = portable(spec)
    for name, value in (("View", view), ("AuditRecord", record.json())):
        Draft202012Validator({**spec, "$ref": f"#/components/schemas/{name}"}).validate(value)
        strict_validator(flat, name).validate(value)

    (server.cwd / "record.json").write_text(record.text)
    assert "holds" in command(server, "verify", "record.json").stdout
    assert "starts the pile" in command(server, "replay", "record.json").stdout
    without = command(server, "verify", "record.json", PYTHONPATH="")
    assert (without.returncode, "A plug-in" in without.stdout + without.stderr) == (2, True)


def test_its_moves_are_validated_and_its_cards_hidden(client):
    game = create(client, "crazy_eights", [ADA, ADA], stacked_decks=[["8H"]])
    url, seat = f"/v1/games/{game['id']}", bearer(game["seat_tokens"][0])
    refusals = {
        "type: Must be one of: play, draw_card, undo, resign.": {"type": "draw"},
        "suit: Must be one of: C, D, H, S.": {"type": "play", "card": "8H", "suit": "X"},
        "Name a suit with an eight, and only then.": {"type": "play", "card": "8H"},
    }
    for detail, move in refusals.items():
        assert client.post(f"{url}/moves", json=move, headers=seat).json()["detail"] == detail
    assert "8H" in client.get(f"{url}/events", headers=seat).text
    assert "8H" not in client.get(f"{url}/events", headers=bearer(game["seat_tokens"][1])).text


def test_a_level_is_offered_only_for_the_games_that_it_plays(client):
    levels = {it["game"]: it["bot_levels"][3:] for it in ok(client.get("/v1/rules"))["games"]}
    assert levels == {"go_fish": [], "hand_and_foot": [], "crazy_eights": ["show_off"]}
    refused = client.post("/v1/games", json={"game": "go_fish", "seats": [ADA, SHOW_OFF]}).json()
    assert refused["errors"][0]["pointer"] == "/seats/1/level"
    waiting = create(client, "go_fish", [ADA, {"kind": "open"}])
    started = client.post(f"/v1/games/{waiting['id']}/start", json={"level": "show_off"})
    assert started.json()["detail"] == "The levels of Go Fish are easy, normal, hard."


def test_its_bots_meet_in_the_arena(server):
    played = command(server, "arena", "crazy_eights", "hard", "show_off", "--games", "20")
    assert (played.returncode, "Crazy Eights" in played.stdout) == (0, True), played.stderr
    refused = command(server, "arena", "go_fish", "hard", "show_off")
    assert "The levels of Go Fish are" in refused.stderr


SECOND_VERSION = """
from dataclasses import replace
from typing import Literal, TypedDict
from crazy_eights import CRAZY_EIGHTS, shapes

class Play(TypedDict):
    type: Literal["play"]
    place: int

GAME = replace(CRAZY_EIGHTS, rules_version=2, moves=Play | shapes.DrawCard, earlier=[CRAZY_EIGHTS])
"""


def test_a_game_goes_on_under_its_own_rules_when_newer_ones_change_its_moves(tmp_path):
    server = Server(tmp_path)
    server.environment["PYTHONPATH"] = offering_crazy_eights(tmp_path / "first")
    with server, server.client() as client:
        old = create(client, "crazy_eights", [ADA, {"kind": "bot"}])
    points = {"cardledger.games": {"crazy_eights": "second:GAME"}}
    server.environment["PYTHONPATH"] = offering(tmp_path / "second", points)
    (tmp_path / "second/second.py").write_text(SECOND_VERSION)
    with server, server.client() as client:
        new = create(client, "crazy_eights", [ADA, ADA])
        for game, move in ((old, {"place": 0}), (new, {"card": "8H"})):
            url, seat = f"/v1/games/{game['id']}/moves", bearer(game["seat_tokens"][0])
            refused = client.post(url, json={"type": "play", **move}, headers=seat)
            assert refused.json()["code"] == "invalid_request"
        assert play_to_the_end(client, old["id"], old["seat_tokens"])["result"]
