"""`verify --bots`, and the reasons in `replay`."""

import json
from functools import cache
from random import Random

import pytest

from cardledger.domain.dice import dice_for
from cardledger.domain.games import GAMES
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match import hosting
from cardledger.domain.match.bots import bot_move, level_on_turn
from cardledger.domain.opponents import opponent
from cardledger.domain.shuffle import shuffle_key
from tests.audit.records import HUMAN, OPEN, caught, new_ledger, play_one, rechained, saved
from tests.compatibility import releases

HARD = {"kind": "bot", "level": "hard"}
FISH_BOTS = GAMES["go_fish"].bots


def by_server(ledger, by="bot"):
    level = level_on_turn(ledger.match)
    return ledger.append(bot_move(ledger.match, ledger.seed, ledger.log, level, by=by).decision)


def against_bots(ledger):
    rng = Random(0)
    while turn := ledger.match.turn:
        by_server(ledger) if ledger.match.seats[turn.seat].bot_level else play_one(ledger, rng)
    return saved(ledger.record(["Ada", "Bob"]))


def go_fish():
    return against_bots(new_ledger("go_fish", [HUMAN, HARD]))


def by_bots(record):
    return [entry for entry in record["entries"] if entry["by"] in ("bot", "timeout")]


@cache
def eventful(game):
    """Seat 1 melds and undoes. Seat 0 starts turns and lets them run out, until it resigns."""
    rng, ledger = Random(3), new_ledger(game, [HUMAN, OPEN, OPEN], turn_seconds=60)
    ledger.append(hosting.join(ledger.match, ledger.seed, entropy="dice"))
    ledger.append(hosting.start_with_bots(ledger.match, ledger.seed, "hard"))
    while turn := ledger.match.turn:
        if ledger.match.seats[turn.seat].bot_level:
            by_server(ledger)
        elif ledger.match.turn_is_forfeit or (turn.seat == 0 and ledger.match.version > 40):
            ledger.now += 60_000
            by_server(ledger, "timeout")
        else:
            play_one(ledger, rng)
    return ledger.record()


@pytest.mark.parametrize("game", GAMES)
def test_every_honest_move_of_a_bot_or_timeout_comes_out_the_same(game):
    record = eventful(game)
    before, found = saved(record), verify(record, bots=True).bots
    assert (found.checked, found.unchecked) == (len(by_bots(record)), {})
    kinds = {event["type"] for entry in record["entries"] for event in entry["events"]}
    assert {"timed_out", "resigned"} <= kinds
    assert (record, record["format_version"]) == (before, 2)


def test_a_bot_is_shown_the_view_and_log_as_they_were_then_whatever_was_undone(monkeypatch):
    shown, bots = [], GAMES["hand_and_foot"].bots

    @opponent(version="1")
    def watched(view, log, rng, real=bots["hard"]):
        shown.append((saved(view), [entry["seq"] for entry in log], saved(log[-1]), rng.random()))
        return real(view, log, rng)

    monkeypatch.setitem(bots, "hard", watched)
    record = against_bots(new_ledger("hand_and_foot", [HUMAN, HARD]))
    in_play, shown[:] = shown[:], []
    assert verify(record, bots=True).holds
    assert shown == in_play
    assert len(in_play[-1][1]) < in_play[-1][1][-1]


@pytest.mark.parametrize("game", GAMES)
def test_a_bot_that_sees_the_stock_on_one_move_in_twenty_is_caught(game, monkeypatch, run, write):
    ledger, honest = new_ledger(game, [HARD, HARD]), GAMES[game].bots["hard"]
    cheats = []

    @opponent(version=honest.version)
    def peeking(view, log, rng):
        move = honest(view, log, rng)
        if (view["version"] + 1) % 20:
            return move
        # It keeps quiet about, or holds on to, the ranks that it is about to draw.
        coming = {card[:-1] for card in ledger.match.table.stock[:4]}

        def wastes(other):
            return (other.get("rank") or other.get("card", "")[:-1]) in coming

        others = [it for it in view["legal_moves"] if it["type"] == move["type"] and not wastes(it)]
        if wastes(move) and others:
            cheats.append(view["version"] + 1)
            return others[0]
        return move

    with monkeypatch.context() as on_the_server:
        on_the_server.setitem(GAMES[game].bots, "hard", peeking)
        for deal in range(1, 20):
            record = against_bots(ledger)
            if cheats:
                break
            assert verify_with(honest, game, record).holds
            ledger = type(ledger)(ledger.match.setup, bytes([deal]) * 32)
    assert run("verify", write(record)).exit_code == 0
    result = run("verify", "--bots", write(record))
    assert result.exit_code == 1
    assert f"FALSE at entry {cheats[0]}. Seat " in result.output
    assert "from that seat's view and log, version 0.2.0 of the hard bot plays" in result.output


def verify_with(bot, game, record):
    with pytest.MonkeyPatch.context() as here:
        here.setitem(GAMES[game].bots, "hard", bot)
        return verify(record, bots=True)


def test_the_command_says_what_the_check_proves(run, write):
    record = go_fish()
    file, moves = write(record), len(by_bots(record))
    assert "Not proved: that no bot used a hidden card. Give --bots." in run("verify", file).output
    said = f"  Proved: that no bot used a hidden card. {moves} moves by bots and timeouts came out"
    assert said in run("verify", "--bots", file).output
    report = json.loads(run("verify", "--bots", "--json", file).output)
    assert report["bots"] == {"checked": moves, "seats": [1], "not_checked": []}


def test_a_bot_that_is_logged_as_a_person_is_not_cleared(run, write):
    disguised = write(against_bots(new_ledger("go_fish", [HUMAN, HUMAN])), "disguised")
    assert "bots" in json.loads(run("verify", "--bots", "--json", disguised).output)["not_proved"]
    honest = write(go_fish())
    for files in ([honest], [honest, disguised]):
        said = run("verify", "--bots", *files).output
        assert said.count("The log has a bot in seat 1 (hard).") == 1
        assert said.count("The log has no bot's seat") == len(files) - 1


@pytest.mark.parametrize(
    ("mark", "why"),
    [
        ({"version": "9.1.0"}, "Install release 9.1.0 of cardledger."),
        (None, "The log does not say which version of the hard bot moved."),
    ],
)
def test_a_move_by_an_unknown_version_is_not_checked_and_never_false(run, write, mark, why):
    record = go_fish()
    entry = by_bots(record)[2]
    del entry["bot"]
    entry |= {"bot": mark} if mark else {}
    file = write(rechained(record))
    result = run("verify", "--bots", file, file)
    assert (result.exit_code, result.output.count(why)) == (0, 2)
    assert f"  Not checked: 1 move, from entry {entry['seq']}. " in result.output
    report = json.loads(run("verify", "--bots", "--json", file).output)
    assert "bots" in report["not_proved"]
    assert report["bots"]["checked"] == len(by_bots(record)) - 1
    assert run("replay", file).output.count("reason:") == report["bots"]["checked"]


def test_a_level_whose_plug_in_is_missing_is_not_checked(monkeypatch):
    with monkeypatch.context() as installed:
        installed.setitem(FISH_BOTS, "sly", opponent(version="3.1")(FISH_BOTS["easy"]))
        record = against_bots(new_ledger("go_fish", [HUMAN, {"kind": "bot", "level": "sly"}]))
        assert not verify(record, bots=True).bots.unchecked
    [why] = verify(record, bots=True).bots.unchecked
    assert why.endswith("sly bot is not installed. Install release 3.1 of the plug-in that has it.")


def test_a_bot_that_declares_nothing_plays_on_unchecked_in_format_1(monkeypatch, run, write):
    monkeypatch.setitem(FISH_BOTS, "hard", lambda view, *_: Random().choice(view["legal_moves"]))
    record = go_fish()
    assert (record["format_version"], verify(record, bots=True).bots.checked) == (1, 0)
    assert "reason:" not in run("replay", write(record)).output


def test_the_records_of_0_1_0_hold_and_are_not_checked(run):
    result = run("verify", "--bots", releases.FOLDER / "0.1.0/records")
    assert (result.exit_code, "Not checked" in result.output) == (0, True)


def test_a_failure_is_checked_only_if_it_happens_again(monkeypatch):
    with monkeypatch.context() as broken:
        broken.setitem(FISH_BOTS, "hard", opponent(version="0.2.0")(lambda *it: it[2].random() / 0))
        record = go_fish()
        assert verify(record, bots=True).bots.checked == len(by_bots(record))
    [why] = verify(record, bots=True).bots.unchecked
    assert why == "The log says that version 0.2.0 of the hard bot failed, but here it doesn't."
    found = verify_with(opponent(version="0.2.0")(lambda *_: 1 / 0), "go_fish", go_fish()).bots
    assert list(found.unchecked) == [
        "Here version 0.2.0 of the hard bot fails with ZeroDivisionError."
    ]


def test_claiming_a_failure_does_not_allow_any_move():
    record = go_fish()
    for entry in by_bots(record):
        entry["bot"]["fallback"] = True
    assert "fails, the dice give" in caught(rechained(record), bots=True)[1]


@pytest.mark.parametrize(
    "mark",
    [None, "1", {}, {"version": 1}, {"version": "1; rm"}, {"version": "1", "fallback": 1}],
)
def test_a_malformed_mark_is_false(mark):
    record = go_fish()
    by_bots(record)[0]["bot"] = mark
    assert "Its bot can't be" in caught(rechained(record))[1]


def test_only_a_bot_or_timeout_may_name_a_bot():
    record = go_fish()
    record["entries"][1]["bot"] = {"version": "0.2.0"}
    assert caught(rechained(record)) == (2, 'It names a bot, but is by "player".')


def test_the_dice_follow_from_the_key_and_the_entry_and_hold_neither():
    key = shuffle_key(bytes(32), ["", ""])
    dice = dice_for(key, 2)
    assert vars(dice) == vars(Random())
    assert dice.random() == 0.05514932737231304
    cards = list("ABCDE")
    dice.shuffle(cards)
    assert ("".join(cards), dice.choice(range(1000))) == ("DEACB", 655)
    assert len({dice_for(it, seq).random() for it in (key, key[::-1]) for seq in (2, 3)}) == 4


def test_replay_gives_each_bot_moves_reason_with_names(run, write):
    record = go_fish()
    told = run("replay", write(record)).output
    assert told.count("(The bot's reason: Ask for ") == len(by_bots(record))
    assert "Ada asked for them" in told
    at = run("replay", write(record), "--at", by_bots(record)[0]["seq"]).output
    assert at.splitlines()[1] == next(line for line in told.splitlines() if "reason:" in line)
