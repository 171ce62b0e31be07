"""Each forger here recomputes the chain, so only the rules can catch them."""

from random import Random

import pytest

from cardledger.domain.ledger.verify import verify
from cardledger.domain.match import hosting
from cardledger.domain.match.decision import Decision
from cardledger.domain.match.moves import RESIGN
from tests.audit.records import (
    BOT,
    HUMAN,
    OPEN,
    aborted,
    caught,
    eventful_record,
    first_with,
    new_ledger,
    play_one,
    rechained,
)


@pytest.fixture
def record():
    return eventful_record("hand_and_foot")


def assert_caught(record, seq, why):
    found, reason = caught(rechained(record))
    assert found == seq
    assert why in reason


def test_a_changed_card(record):
    entry, drawn = first_with(record, "cards_drawn")
    honest, drawn["cards"][1] = drawn["cards"][1], "JOKER"
    why = f'Its events[1].cards[1] is "JOKER", but the rules give "{honest}".'
    assert caught(rechained(record)) == (entry["seq"], why)


def test_two_cards_swapped_at_the_bottom_of_a_later_deck(record):
    entry, _ = first_with(record, "round_scored")
    [deck] = [event["deck"] for event in entry["events"] if event["type"] == "dealt"]
    deck[-1], deck[-2] = deck[-2], deck[-1]
    assert_caught(record, entry["seq"], "deck[106]")


def test_another_seed(record):
    record["seed"] = "00" * 32
    assert_caught(record, 1, "commitment is not the SHA-256 of the record's seed")


def test_a_players_entropy_left_out_of_the_shuffle(record):
    first_with(record, "seat_joined")[1]["entropy"] = ""
    assert_caught(record, 4, "deck[0]")


def test_a_move_out_of_turn():
    ledger = new_ledger("hand_and_foot")
    drawn = {"type": "cards_drawn", "seat": 1, "count": 2, "cards": ledger.match.table.stock[:2]}
    ledger.append(Decision([drawn], "player", 1, {"type": "draw"}))
    assert_caught(aborted(ledger), 2, "not_your_turn")


@pytest.mark.parametrize(("renumber", "why"), [(False, "lost"), (True, "wrong_phase")])
def test_a_dropped_entry(record, renumber, why):
    draw = next(e for e in record["entries"] if e["move"] == {"type": "draw"} and e["seat"] == 1)
    record["entries"].remove(draw)
    assert_caught(rechained(record, renumber=renumber), draw["seq"], why)


def test_an_undo_of_a_draw():
    ledger = new_ledger("hand_and_foot")
    ledger.play(0, {"type": "draw"})
    ledger.append(Decision([{"type": "undone", "seqs": [2]}], "player", 0, {"type": "undo"}))
    assert_caught(aborted(ledger), 3, "nothing_to_undo")


def test_a_wrong_score_sheet(record):
    entry, sheet = first_with(record, "round_scored")
    sheet["sides"][1]["total"] += 5
    assert_caught(record, entry["seq"], "sides[1].total")


def test_a_wrong_final_score(record):
    record["entries"][-1]["events"][-1]["scores"][0] += 5
    assert_caught(record, len(record["entries"]), "scores[0]")


@pytest.mark.parametrize("kept", [0, 1, 30])
def test_a_record_that_stops_early(record, kept):
    del record["entries"][kept:]
    verdict = verify(record)
    assert (verdict.status, verdict.seq) == ("incomplete", kept + 1)


def test_a_game_cut_short_and_called_complete():
    ledger = new_ledger()
    ledger.append(hosting.call_off(ledger.match, "completed"))
    assert_caught(ledger.record(), 2, 'can\'t end the game as "completed"')


def test_an_entry_after_the_end(record):
    record["entries"].append({**record["entries"][2], "at": record["entries"][-1]["at"]})
    assert_caught(rechained(record, renumber=True), len(record["entries"]), "follows the end")


def test_time_running_backwards(record):
    record["entries"][9]["at"] = record["entries"][0]["at"]
    assert_caught(record, 10, "earlier")


@pytest.mark.parametrize(
    "at", ["2026-01-01T12:00:00Z", "2026-02-30T12:00:00.000Z", "2026-01-01T12:00:00.000+00:00"]
)
def test_a_time_that_the_service_would_not_write(record, at):
    record["entries"][0]["at"] = at
    assert_caught(record, 1, "Its time is")


def test_true_in_place_of_one(record):
    first_with(record, "dealt")[1]["round"] = True
    assert_caught(record, 4, "round is true, but the rules give 1")


def test_another_games_id(record):
    record["id"] = "g2"
    assert_caught(record, 1, 'creates game "g1", not "g2"')


@pytest.mark.parametrize(("seconds", "holds"), [(None, False), (2, False), (1, True)])
def test_a_timeout_before_the_deadline(seconds, holds):
    ledger = new_ledger(turn_seconds=seconds)
    play_one(ledger, Random(0), "timeout")
    assert verify(aborted(ledger)).holds == holds


@pytest.mark.parametrize(("seat", "why"), [(0, "third in a row"), (1, "had not run out of time")])
def test_a_resignation_by_a_first_timeout(seat, why):
    ledger = new_ledger(turn_seconds=1)
    ledger.now += 1000
    ledger.play(seat, RESIGN, "timeout")
    assert_caught(ledger.record(), 2, why)


def test_a_third_timeout_that_plays_on(record):
    entry, _ = first_with(record, "resigned")
    entry["move"] = {"type": "draw"}
    assert_caught(record, entry["seq"], "third in a row")


def test_a_player_moving_after_a_timeout_has_begun(record):
    entry = record["entries"][5]
    assert entry["by"] == "timeout"
    entry["by"] = "player"
    assert_caught(record, 6, "ran out")


@pytest.mark.parametrize(("seat", "by"), [(HUMAN, "bot"), (BOT, "player"), (BOT, "timeout")])
def test_a_move_by_the_wrong_kind_of_player(seat, by):
    ledger = new_ledger(seats=[seat, HUMAN], turn_seconds=1)
    play_one(ledger, Random(0), by)
    assert_caught(aborted(ledger), 2, "is played by")


def test_a_bot_resigning():
    ledger = new_ledger(seats=[BOT, HUMAN])
    ledger.play(0, RESIGN, "bot")
    assert_caught(ledger.record(), 2, "never resigns")


@pytest.mark.parametrize("seat", [BOT, OPEN])
def test_a_token_for_a_seat_with_no_person(seat):
    ledger = new_ledger(seats=[HUMAN, seat])
    ledger.append(hosting.announce_token(ledger.match, 1, revoked=False))
    assert_caught(aborted(ledger), 2, "no person")


def test_a_move_with_a_field_that_the_api_would_refuse(record):
    record["entries"][4]["move"]["peek"] = True
    assert_caught(record, 5, "is not a move of Hand and Foot")


def test_a_rewritten_ending_is_caught_only_by_a_head():
    played, rewritten = new_ledger(), new_ledger()
    head = play_one(played, Random(0))["hash"]
    record = aborted(rewritten)
    assert verify(record, commitment=played.match.commitment).holds
    assert caught(record, head=head) == (None, "No entry has the head that you kept as its hash.")


def test_a_whole_other_game_is_caught_by_the_commitment(record):
    seq, reason = caught(record, commitment="ab" * 32)
    assert seq == 1
    assert "not the one that you kept" in reason
