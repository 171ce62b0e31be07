"""A bot's version stands for its play, on any Python."""

import builtins
import os
import re
import subprocess
from dataclasses import astuple
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

import orjson
import pytest

from cardledger.domain.game import LEVELS
from cardledger.domain.games import GAMES
from cardledger.domain.go_fish.bots import hard as fish
from cardledger.domain.hand_and_foot.bots import (
    easy,
    going_out,
    judgement,
    normal,
    outlook,
    weights,
)
from cardledger.domain.ledger.chain import canonical
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match import hosting
from cardledger.domain.match.bots import bot_move
from cardledger.domain.match.setup import Setup
from tests.support.redis_builds import TOOLS

pytestmark = pytest.mark.xdist_group("bot_versions")

ROOT = Path(__file__).parents[2]
# When a bot's play changes, give it the next release's version, and add a line. Never edit the
# line of a released version: `verify --bots` would call that release's honest records false.
PLAY = {
    ("go_fish", "easy", "0.2.0"): "99f0b703b7e7c1f3",
    ("go_fish", "normal", "0.2.0"): "5312421d422f7ee2",
    ("go_fish", "hard", "0.2.0"): "51b1a015ad18b606",
    ("hand_and_foot", "easy", "0.2.0"): "e764e270ca8c79bb",
    ("hand_and_foot", "normal", "0.2.0"): "08c18983bc471c2b",
    ("hand_and_foot", "hard", "0.2.0"): "472b3b4fead5aefc",
}
# Some of these decide so seldom that a change could miss every game below.
FIGURES = {
    ("go_fish", "hard"): (fish.IN_A_DUEL, fish.IN_A_CROWD, fish.ON_AN_EMPTY_STOCK, fish.FREE_HIT),
    ("hand_and_foot", "easy"): easy.MOST_CARDS_FOR_A_YES,
    ("hand_and_foot", "normal"): (normal.WORTH_A_TURN, normal.RED_THREE_WORTH, normal.WILD_WORTH),
    ("hand_and_foot", "hard"): (
        astuple(weights.TUNED),
        going_out.CLEAR_MARGIN,
        judgement.THREAT_TO_SHED_WILDS,
        outlook.LEAST_THREAT,
    ),
}
ONE_ROUND = {"minimums": [50]}
ASKING = {"teams": True, "ask_partner": True, "natural_books": 1, "unnatural_books": 1}
# Players, preset, options and rules_version.
TABLES = {
    "go_fish": [
        (2, "family", {}, 2),
        (2, "traditional", {}, 1),
        (2, "family", {"must_hold": False}, 2),
        (3, "family", {"book_size": 2, "next_turn": "asked"}, 2),
        (4, "traditional", {"must_hold": False}, 2),
        (5, "family", {}, 2),
    ],
    "hand_and_foot": [
        (2, "family", {"minimums": [50, 120]}, 2),
        (3, "family", ONE_ROUND, 1),
        (2, "traditional", {"minimums": [50, 90]}, 2),
        (4, "classic", {"minimums": [50, 90], "teams": True}, 2),
        (4, "family", {"minimums": [50, 90], **ASKING}, 2),
        (2, "family", {**ONE_ROUND, "book_bonuses": {"7": 1500}, "wild_books": 1}, 2),
    ],
}
DEALS = {"easy": 1, "normal": 2, "hard": 3}
each_bot = pytest.mark.parametrize(("game", "level"), [(g, it) for g in TABLES for it in LEVELS])


def self_play(game, level, table, deal, meddle=lambda _ledger: None):
    players, preset, options, rules = table
    seats = [{"kind": "bot", "level": level}] * players
    setup = Setup.of(game, seats, preset=preset, options=options, rules_version=rules)
    ledger = Ledger(setup, sha256(b"%d %d" % (players, deal)).digest())
    while ledger.match.turn:
        meddle(ledger)
        decision, failure = bot_move(ledger.match, ledger.seed, ledger.log, level)
        assert failure is None
        ledger.append(decision)
    return ledger.record()


@cache
def records_of(game, level):
    return [self_play(game, level, it, deal) for it in TABLES[game] for deal in range(DEALS[level])]


@each_bot
def test_a_bots_play_does_not_change_while_its_version_stays(game, level):
    moves = [entry["move"] for record in records_of(game, level) for entry in record["entries"]]
    digest = sha256(
        canonical({"moves": moves, "figures": repr(FIGURES.get((game, level)))})
    ).hexdigest()[:16]
    assert PLAY.get((game, level, GAMES[game].bots[level].version)) == digest


@each_bot
def test_a_server_cannot_steer_a_bot_by_entries_or_times_of_its_own(game, level):
    """It knows the deck, and could otherwise throw the dice again until it liked the move."""

    def meddle(ledger):
        ledger.now += 1234
        for _ in range(ledger.match.version % 3 + 1):
            ledger.append(hosting.announce_token(ledger.match, 0, revoked=False))

    def moves(record):
        return [entry["move"] for entry in record["entries"] if entry["move"]]

    steered = self_play(game, level, TABLES[game][0], 0, meddle)
    assert moves(steered) == moves(records_of(game, level)[0])


@each_bot
def test_a_bots_version_is_a_release_that_can_be_installed(game, level):
    def numbers(text):
        return [int(number) for number in text.split(".")[:3]]

    assert numbers(GAMES[game].bots[level].version) <= numbers(version("cardledger"))


@each_bot
def test_no_bot_adds_floats_with_sum_whose_rounding_changed_in_python_3_12(
    game, level, monkeypatch
):
    def whole_sum(values, start=0, real=sum):
        total = real(values, start)
        assert not isinstance(total, float)
        return total

    monkeypatch.setattr(builtins, "sum", whole_sum)
    for table in TABLES[game][1:3]:
        self_play(game, level, table, 0)


def test_no_bot_uses_the_platforms_maths_or_randomness_that_python_may_change():
    files = list(ROOT.glob("domain/*/bots/*.py"))
    source = "".join(file.read_text() for file in files)
    imported = ", ".join(re.findall(r"from (?:math|statistics|random) import (.*)", source))
    assert set(imported.split(", ")) <= {"Random", "fmean", "fsum", "inf", "prod"}
    assert set(re.findall(r"rng\.(\w+)", source)) == {"choice", "random"}
    assert not re.findall(r"[\w)\]] ?\*\*|\bpow\(|^import (?:math|random)", source, re.MULTILINE)


_CHECK = """
import json, sys, cardledger
verdicts = [cardledger.verify(record, bots=True) for record in json.load(sys.stdin)]
print(json.dumps([sys.version_info[1], [it.reason or it.bots.checked for it in verdicts]]))
"""


def test_records_come_out_the_same_on_the_newest_python_with_keys_and_hashes_in_another_order():
    python = TOOLS / "python-newest/bin/python"
    if not python.exists():
        reason = f"There is no {python}. scripts/test installs it with micromamba or conda."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    records = [it for game in TABLES for level in LEVELS for it in records_of(game, level)[::2]]
    run = subprocess.run(
        [python, "-B", "-c", _CHECK],
        input=orjson.dumps(records, option=orjson.OPT_SORT_KEYS),
        env={"PYTHONPATH": str(ROOT), "PYTHONHASHSEED": "1"},
        stdout=subprocess.PIPE,
        check=True,
    )
    minor, checked = orjson.loads(run.stdout)
    assert minor >= 14
    assert checked == [len(record["entries"]) - 1 for record in records]
