"""Follows docs/adding-a-game.md on a copy of the source."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import yaml
from openapi_spec_validator import validate

from tests.support.processes import Server

ROOT = Path(__file__).parents[2]


def follow_the_page(copy):
    for package in ("cardledger", "domain", "service", "workers"):
        shutil.copytree(ROOT / package, copy / package)
    page = (ROOT / "docs/adding-a-game.md").read_text()
    steps = re.findall(r"^```(python|diff) (\S+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert [kind for kind, _, _ in steps] == ["python", "python", "diff"]
    for kind, name, text in steps:
        path = copy / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text if kind == "python" else patched(path.read_text(), text))


def patched(source, diff):
    lines = diff.splitlines()
    before, after = ("\n".join(it[1:] for it in lines if not it.startswith(s)) for s in "+-")
    assert before in source
    return source.replace(before, after)


def test_a_third_game_is_played_documented_verified_and_replayed(tmp_path, monkeypatch):
    follow_the_page(tmp_path / "source")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "source"))
    new_game = {
        "game": "high_card",
        "seats": [{"kind": "human"}, {"kind": "bot"}],
        "options": {"hand_size": 2},
        "stacked_decks": [["KH", "4C", "2D", "9S"]],
    }
    with Server(tmp_path) as server:
        created = server.client().post("/v1/games", json=new_game).json()
        seat, game = server.client(created["seat_tokens"][0]), f"/v1/games/{created['id']}"
        refusal = seat.post(f"{game}/moves", json={"type": "play", "card": "9S"}).json()
        seat.post(f"{game}/moves", json={"type": "play", "card": "KH"})
        view = seat.get(f"{game}/events", params={"after": 2, "wait": 30}).json()["view"]
        (tmp_path / "record.json").write_text(seat.get(f"{game}/record").text)
        spec = yaml.safe_load(seat.get("/openapi.yaml").text)

    assert refusal["code"] == "card_not_held"
    assert view["result"] == {"winners": [0], "scores": [13, 9], "reason": "completed"}
    validate(spec)
    assert {"PlayMove", "CardPlayedEvent", "HighCardTable"} <= spec["components"]["schemas"].keys()
    for command, expected in (("verify", "holds"), ("replay", "9S")):
        run = [sys.executable, "-m", "cardledger", command, "record.json"]
        assert expected in subprocess.check_output(run, cwd=tmp_path, text=True)
