from dataclasses import replace
from random import Random

import pytest

from cardledger.domain.games import GAMES
from cardledger.domain.ledger.story import scene, story
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match import hosting
from cardledger.domain.match.moves import RESIGN
from cardledger.domain.match.state import LONGEST_TURN_ENTRIES
from cardledger.domain.notation import Notation
from tests.audit.records import (
    BOT,
    HUMAN,
    OPEN,
    aborted,
    caught,
    eventful_record,
    new_ledger,
    play_one,
    rechained,
    saved,
)
from tests.support.random_games import random_game


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(6))
def test_a_game_under_any_house_rules_holds_and_is_told_in_words(game, seed):
    ledger = random_game(seed, game, **({"minimums": [50]} if game == "hand_and_foot" else {}))
    record = saved(ledger.record())
    verdict = verify(record)
    assert (verdict.status, verdict.good_entries) == ("holds", len(ledger.history))
    assert verdict.match.result == ledger.match.result
    assert record == ledger.record()
    lines = story(record["entries"], "ABCDEFGH"[: len(ledger.match.seats)])
    assert [line for line in lines if '"type"' in line] == []


@pytest.mark.parametrize("game", GAMES)
def test_joins_tokens_bots_timeouts_and_resigning_all_hold(game):
    record = eventful_record(game)
    kinds = {event["type"] for entry in record["entries"] for event in entry["events"]}
    assert {"seat_joined", "token_issued", "bot_seated", "timed_out", "resigned"} <= kinds
    assert verify(record).holds


@pytest.mark.parametrize("reason", ["aborted", "abandoned"])
@pytest.mark.parametrize("game", GAMES)
def test_a_game_may_be_called_off_before_the_deal(game, reason):
    ledger = new_ledger(game, [HUMAN, OPEN])
    ledger.append(hosting.call_off(ledger.match, reason))
    assert verify(ledger.record()).holds


def test_a_player_may_resign_out_of_turn():
    ledger = new_ledger()
    ledger.play(1, RESIGN)
    assert verify(ledger.record()).holds


def test_a_late_move_holds_until_a_timeout_has_begun():
    ledger = new_ledger(turn_seconds=1)
    ledger.now += 5000
    play_one(ledger, Random(0))
    assert verify(aborted(ledger)).holds


def test_an_overlong_turn_may_be_played_out_with_no_clock():
    kings = ["KC", "KD", "KH", "KS", "JOKER"]
    ledger = new_ledger("hand_and_foot", stacked_decks=[kings])
    ledger.play(0, {"type": "draw"})
    for _ in range(LONGEST_TURN_ENTRIES // 2):
        ledger.play(0, {"type": "meld", "melds": [{"rank": "K", "cards": kings[1:]}]})
        ledger.play(0, {"type": "undo"}, "timeout" if ledger.match.turn_is_forfeit else "player")
    play_one(ledger, Random(0), "timeout")
    assert verify(aborted(ledger)).holds


def test_a_bot_may_undo():
    kings = ["KC", "KD", "KH", "KS"]
    ledger = new_ledger("hand_and_foot", [BOT, BOT], stacked_decks=[kings])
    ledger.play(0, {"type": "draw"}, "bot")
    ledger.play(0, {"type": "meld", "melds": [{"rank": "K", "cards": kings}]}, "bot")
    ledger.play(0, {"type": "undo"}, "bot")
    assert verify(aborted(ledger)).holds


def test_a_game_with_no_notation_still_verifies_and_replays(monkeypatch):
    monkeypatch.setitem(
        GAMES, "go_fish", replace(GAMES["go_fish"], moves=None, notation=Notation())
    )
    record = eventful_record("go_fish")
    assert verify(record).holds
    assert any('"type":"asked"' in line for line in story(record["entries"], "ABC"))
    assert any(line.startswith("B sees {") for line in scene(record["entries"], 5, "ABC"))
    record["entries"][4]["move"] = {"type": "ask"}
    assert caught(rechained(record)) == (5, 'The rules can\'t read the move {"type":"ask"}.')


def test_a_head_may_be_any_entrys_hash_even_an_undone_ones():
    record = eventful_record("hand_and_foot")
    undone = next(
        e["events"][-1]["seqs"][0] for e in record["entries"] if "seqs" in e["events"][-1]
    )
    for seq in (1, undone, len(record["entries"])):
        assert verify(record, head=record["entries"][seq - 1]["hash"].upper()).head_seq == seq
