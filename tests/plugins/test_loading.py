"""A plug-in that is broken, or that clashes, stops every command with one line."""

import subprocess
import sys

import pytest

from tests.support.plugins import offering
from tests.support.processes import clean_environment

START = """
from dataclasses import replace
from typing import Literal, TypedDict
from cardledger.kit import *
from crazy_eights import CRAZY_EIGHTS as GAME, bots, shapes
"""
GAMES, BOTS = "cardledger.games", "cardledger.bots"

BROKEN = {
    "can't be loaded: ModuleNotFoundError: No module named 'nothing'": (GAMES, "import nothing"),
    "can't be loaded: ValueError: two lines": (GAMES, "raise ValueError('two\\nlines')"),
    "mine:IT is not a Game": (GAMES, "IT = 7"),
    "a game called go_fish already": (GAMES, "IT = replace(GAME, name='go_fish')"),
    "is not a name like crazy_eights": (GAMES, "IT = replace(GAME, name='Crazy 8s')"),
    'its move "draw" differs from that of Hand and Foot': (
        GAMES,
        "Draw = TypedDict('Draw', {'type': Literal['draw'], 'count': int})\n"
        "IT = replace(GAME, moves=shapes.Play | Draw)",
    ),
    'its event "asked" differs from that of Go Fish': (
        GAMES,
        "Asked = TypedDict('Asked', {'type': Literal['asked']})\n"
        "IT = replace(GAME, events=shapes.Event | Asked)",
    ),
    'can\'t be "undo", which every game has already': (
        GAMES,
        "IT = replace(GAME, moves=TypedDict('Undo', {'type': Literal['undo']}))",
    ),
    "Bid.amount can't be a float": (
        GAMES,
        "IT = replace(GAME, moves=TypedDict('Bid', {'type': Literal['bid'], 'amount': float}))",
    ),
    "go_fish has a level hard already": (BOTS, "IT = Bot('hard', bots.hard, ['go_fish'])"),
    "a level can't be called 'random'": (BOTS, "IT = Bot('random', bots.hard)"),
}


def run(tmp_path, group, source, *command):
    (tmp_path / "mine.py").write_text(START + source)
    path = offering(tmp_path, {group: {"mine": "mine:IT"}})
    return subprocess.run(
        [sys.executable, "-m", "cardledger", *command],
        env=clean_environment(port=0, data_dir=tmp_path / "data") | {"PYTHONPATH": path},
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=60,
    )


@pytest.mark.parametrize("why", BROKEN)
def test_each_fault_gets_one_line_that_names_the_package(tmp_path, why):
    done = run(tmp_path, *BROKEN[why], "openapi")
    [line] = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (2, "")
    assert line.startswith("Error: The plug-in mine of my-plugin ")
    assert why in line


@pytest.mark.parametrize("command", ["serve", "worker", "verify x.json", "arena", "--help"])
def test_every_command_says_the_same(tmp_path, command):
    done = run(tmp_path, GAMES, "IT = 7", *command.split())
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1), done.stderr


def test_two_games_may_share_a_move_of_one_shape_and_the_spec_keeps_the_words_of_both(tmp_path):
    source = """
class Draw(TypedDict):
    "Mine: take a card."
    type: Literal["draw"]
IT = replace(GAME, moves=shapes.Play | Draw)
"""
    spec = " ".join(run(tmp_path, GAMES, source, "openapi").stdout.split())
    assert "two cards from the stock. Mine: take a card." in spec


def test_a_level_for_every_game_plays_ours_in_the_arena(tmp_path):
    source = "IT = Bot('first', lambda view, _log, _rng: view['legal_moves'][0])"
    done = run(tmp_path, BOTS, source, "arena", "go_fish", "first", "easy", "--games", "4")
    assert (done.returncode, "first" in done.stdout) == (0, True), done.stderr
