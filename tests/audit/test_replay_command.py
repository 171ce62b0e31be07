from random import Random

import pytest

from cardledger.domain.games import GAMES
from tests.audit.records import aborted, eventful_record, first_with, new_ledger, play_one

ADAS = "KC KD KH KS 4C 5C 6C", "7C 8C 9C 10C JC"
BOS = "AD 4D 5D 6D 7D 8D 9D", "AH 4H 5H 6H 7H"


@pytest.fixture
def path(write):
    deck = " ".join([*ADAS, *BOS, "QS JOKER"]).split()
    ledger = new_ledger("hand_and_foot", stacked_decks=[deck])
    ledger.play(0, {"type": "draw"})
    ledger.play(0, {"type": "meld", "melds": [{"rank": "K", "cards": deck[:3]}]})
    ledger.play(0, {"type": "meld", "melds": [{"rank": "K", "cards": ["KS"]}]})
    ledger.play(0, {"type": "undo", "scope": "move"})
    ledger.play(0, {"type": "discard", "card": "4C"})
    return write(aborted(ledger, ["Ada", "Bo"]))


def lines_of(result):
    return [line.strip() for line in result.stdout.splitlines()]


def test_a_game_is_told_with_all_hands_and_its_undone_moves_marked(run, path):
    lines = lines_of(run("replay", path))
    assert lines[lines.index("Ada is dealt 4C 5C 6C KC KD KH KS.") + 1 :] == [
        "Foot: 7C 8C 9C 10C JC",
        "Bo is dealt AD 4D 5D 6D 7D 8D 9D.",
        "Foot: AH 4H 5H 6H 7H",
        "It is Ada's turn, holding 4C 5C 6C KC KD KH KS.",
        "2  2026-01-01T12:00:00.000Z, by player",
        "Ada draws QS JOKER.",
        "3  2026-01-01T12:00:00.000Z, by player",
        "Ada melds kings: KC KD KH.",
        "Ada opens with 30 points.",
        "4  2026-01-01T12:00:00.000Z, by player, undone by entry 5",
        "[undone] Ada adds KS to the kings.",
        "5  2026-01-01T12:00:00.000Z, by player",
        "Ada takes back entry 4.",
        "6  2026-01-01T12:00:00.000Z, by player",
        "Ada discards 4C.",
        "It is Bo's turn, holding AD 4D 5D 6D 7D 8D 9D.",
        "7  2026-01-01T12:00:00.000Z, by server",
        "The game is aborted. Nobody wins.",
        "Scores: Ada 0, Bo 0.",
    ]


def test_go_fish_is_told_with_both_hands_at_each_ask(run, write):
    deck = ["7C", "7D", "2C", "3C", "4C", "7H", "7S", "9C", "10C", "JC", "KD"]
    ledger = new_ledger(stacked_decks=[deck])
    ledger.play(0, {"type": "ask", "rank": "7"})
    ledger.play(0, {"type": "ask", "rank": "2"})
    told = " ".join(lines_of(run("replay", write(aborted(ledger, ["Ada", "Bo"])))))
    assert "Ada asks Bo for 7s. Ada holds 2C 3C 4C 7C 7D. Bo holds 7H 7S 9C 10C JC." in told
    assert "Bo gives 7H 7S to Ada. Ada lays a book of 7s: 7C 7D 7H 7S." in told
    assert 'Bo says "Go fish". Ada draws KD. It is Bo\'s turn.' in told
    table = lines_of(run("replay", write(ledger.record(["Ada", "Bo"])), "--at", 3))
    assert table[-7:-4] == ["Ada", "Hand: 2C 3C 4C KD", "Books: 7s"]


def test_a_forfeit_by_timeouts_is_not_called_a_resignation(run, write):
    def told(ledger):
        return " ".join(lines_of(run("replay", write(ledger.record(["Ada", "Bo"])))))

    dawdled, rng = new_ledger("hand_and_foot", turn_seconds=60), Random(1)
    while turn := dawdled.match.turn:
        dawdled.now += 60_000 * (turn.seat == 0)
        play_one(dawdled, rng, "timeout" if turn.seat == 0 else None)
    assert "Ada forfeits, after 3 timeouts in a row. The game ends by forfeit." in told(dawdled)
    assert "resign" not in told(dawdled)

    conceded = new_ledger()
    conceded.play(0, {"type": "resign"})
    assert "Ada resigns. The game ends by resignation. Bo wins." in told(conceded)


@pytest.mark.parametrize(
    ("at", "kings", "hand"), [(4, "KC KD KH KS", "QS JOKER"), (5, "KC KD KH", "QS KS JOKER")]
)
def test_at_shows_the_table_as_it_was_even_at_an_undone_entry(run, path, at, kings, hand):
    lines = lines_of(run("replay", path, "--at", at))
    assert f"Meld of kings: {kings}" in lines
    assert f"Ada's hand: 4C 5C 6C {hand}" in lines
    assert "Bo's foot: AH 4H 5H 6H 7H" in lines


@pytest.mark.parametrize("game", GAMES)
def test_at_works_before_the_deal_and_at_the_end(run, write, game):
    record = eventful_record(game)
    assert "No cards have been dealt." in run("replay", write(record), "--at", 1).output
    last = len(record["entries"])
    assert f"entry {last}. The game is over." in run("replay", write(record), "--at", last).output


@pytest.mark.parametrize(("at", "why"), [(0, "not in the range"), (8, "The last entry is 7.")])
def test_at_must_be_an_entry(run, path, at, why):
    result = run("replay", path, "--at", at)
    assert result.exit_code == 2
    assert why in result.stderr


def test_a_score_sheet_adds_up(run, write):
    record = eventful_record("hand_and_foot")
    side = first_with(record, "round_scored")[1]["sides"][0]
    lines = lines_of(run("replay", write(record)))
    start = next(number for number, line in enumerate(lines) if line.startswith("Melded cards"))
    *parts, total = [int(line.split()[-1]) for line in lines[start : start + 6]]
    assert sum(parts) == total == side["total"]
    assert lines[start - 1] == "Left with: " + " ".join(side["cards_left"])


def test_a_false_record_is_told_only_up_to_its_bad_entry(run, path):
    forged = path.read_bytes().replace(b'"card":"4C"', b'"card":"5C"')
    result = run("replay", "-", stdin=forged)
    assert result.exit_code == 1
    assert lines_of(result)[-1] == "Ada takes back entry 4."
    assert "FALSE at entry 6." in result.stderr


def test_an_unreadable_file_gets_one_line_and_exit_2(run, write):
    result = run("replay", write(b"{"))
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)


@pytest.mark.parametrize("names", [None, 7, "Ada", {"0": "Ada"}, [], [[], {}, 1, "Extra"], [" "]])
def test_names_may_be_anything(run, write, names):
    result = run("replay", write({**eventful_record("go_fish"), "names": names}))
    assert result.exit_code == 0
    assert "Seat 0 asks Seat" in result.output
