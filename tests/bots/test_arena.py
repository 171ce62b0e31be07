"""`cardledger arena`."""

import os
import re
import signal
import subprocess
import sys
from collections import Counter

import pytest
from click.testing import CliRunner

from cardledger.arena import contest
from cardledger.arena.play import play_game
from cardledger.arena.tally import interval, percentile
from cardledger.cli import main
from cardledger.domain.games import GAMES
from tests.support.processes import eventually
from tests.support.tables import undo


def arena(words, jobs=1):
    return CliRunner().invoke(main, ["arena", "--jobs", str(jobs), *words.split()])


def win_rates(result):
    assert result.exit_code == 0, result.output
    return [float(rate) for rate in re.findall(r"([\d.]+)% +[\d.]+% to", result.output)]


def without_times(result):
    return re.sub(r" +[\d.]+ ms", "", result.output)


@pytest.mark.parametrize(
    "words",
    [
        "go_fish normal easy --games 100",
        "go_fish hard normal --games 300",
        "hand_and_foot easy random --games 10 --option minimums=[50]",
        "hand_and_foot normal easy --games 30",
        "hand_and_foot hard normal --games 30",
    ],
)
def test_each_level_beats_the_one_below(words):
    challenger, rival = win_rates(arena(words))
    assert challenger > 53
    assert challenger + rival == pytest.approx(100, abs=0.11)


def test_the_seed_decides_the_results_and_the_number_of_processes_does_not():
    words = "go_fish normal random --games 40 --seed"
    first = without_times(arena(f"{words} 1"))
    assert without_times(arena(f"{words} 1", jobs=2)) == first
    assert without_times(arena(f"{words} 2")).splitlines()[2:] != first.splitlines()[2:]


@pytest.mark.parametrize(
    ("words", "line_ups"),
    [
        ("go_fish", ["ne", "en"]),
        ("go_fish --players 3", ["nee", "ene", "een"]),
        ("hand_and_foot --players 4 --preset traditional --option minimums=[50]", ["nene", "enen"]),
    ],
)
def test_each_deal_is_played_from_every_side(words, line_ups, monkeypatch):
    games = []

    def watched(setup, levels, deal):
        played = play_game(setup, levels, deal)
        deck = played.ledger.log[0]["events"][1]["deck"]
        games.append(("".join(level[0] for level in levels), deck))
        return played

    monkeypatch.setattr(contest, "play_game", watched)
    assert arena(f"{words} normal easy --games 1").exit_code == 0
    assert games == [(line_up, games[0][1]) for line_up in line_ups]


def test_a_tie_is_split_between_the_winners():
    ranks = ["JOKER", "BLACK_3", "RED_3", "A", "2", *map(str, range(4, 11)), "J", "Q", "K"]
    points = ",".join(f'"{rank}":0' for rank in ranks)
    options = [f"card_points={{{points}}}", "natural_bonus=0", "unnatural_bonus=0", "minimums=[0]"]
    result = arena(f"hand_and_foot hard easy --games 4 --option {' --option '.join(options)}")
    assert win_rates(result) == [50, 50]
    assert "Ties: 4," in result.output


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("poker hard easy", "'poker' is not one of"),
        ("go_fish hard expert", "'expert' is not one of"),
        ("go_fish hard easy --games 0", "--games"),
        ("go_fish hard easy --jobs 0", "--jobs"),
        ("go_fish hard easy --players 7", "--players"),
        ("go_fish hard easy --option hand_size", "is not NAME=VALUE"),
        ("go_fish hard easy --option jokers=2", "jokers does not exist"),
        ("go_fish hard easy --option hand_size=many", "must be a whole number from 1 to 8"),
        ("hand_and_foot hard easy --option teams=true", "needs 4, 6 or 8 players"),
    ],
)
def test_a_bad_flag_is_refused_with_its_cause(words, cause):
    result = arena(words)
    assert result.exit_code == 2
    assert cause in result.stderr


def test_a_failing_strategy_is_counted_and_fails_the_run(monkeypatch):
    monkeypatch.setitem(GAMES["go_fish"].bots, "hard", lambda *_: 1 / 0)
    result = arena("go_fish hard easy --games 2")
    assert result.exit_code == 1
    assert re.search(r"Fallback moves: [1-9]", result.stdout)
    assert "ZeroDivisionError" in result.stderr


def test_a_bot_that_goes_round_in_circles_stops_the_run(monkeypatch):
    def meld_and_undo(view, _log, _rng):
        return undo() if undo() in view["legal_moves"] else view["legal_moves"][0]

    monkeypatch.setitem(GAMES["hand_and_foot"].bots, "hard", meld_and_undo)
    result = arena("hand_and_foot hard easy --games 2")
    assert result.exit_code == 1
    assert "hard made 100 moves in one turn" in result.stderr


def is_gone(group):
    try:
        os.killpg(group, 0)
    except ProcessLookupError:
        return True
    return False


def test_ctrl_c_stops_every_process_and_reports_the_games_so_far():
    # The progress bar shows that play has begun, and needs a terminal of some width.
    termios = pytest.importorskip("termios")
    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    words = "-m cardledger arena go_fish easy easy --games 20000 --jobs 2"
    with subprocess.Popen(
        [sys.executable, *words.split()],
        stdout=subprocess.PIPE,
        stderr=terminal,
        text=True,
        start_new_session=True,
        # A test run in the background inherits a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb" [1-9]\d*/20000", shown):
            shown += os.read(screen, 4096)
        os.killpg(process.pid, signal.SIGINT)
        while b"Stopped after" not in shown:
            shown += os.read(screen, 4096)
        assert "95% interval" in process.communicate()[0]
    os.close(screen)
    assert process.returncode == 130
    assert b"Traceback" not in shown
    # From Python 3.14, a pool has a fork server, which ends when it sees its parent go.
    eventually(lambda: is_gone(process.pid), 0 if sys.version_info < (3, 14) else 30)


@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))],
)
def test_the_interval_is_wilsons(wins, games, expected):
    assert interval(wins, games) == pytest.approx(expected, abs=1e-4)


def test_a_percentile_is_a_value_that_was_seen():
    times = Counter({1: 98, 7: 1, 900: 1})
    assert [percentile(times, percent) for percent in (50, 99, 100)] == [1, 7, 900]
