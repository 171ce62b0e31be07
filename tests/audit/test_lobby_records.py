"""Records in which someone left a seat, or a bot stood in for them."""

from random import Random

import pytest

from cardledger.domain.ledger.story import scene, story
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match import hosting
from cardledger.domain.match.decision import Decision
from cardledger.domain.match.moves import RESIGN
from cardledger.service.store.codec import pack
from tests.audit.records import (
    BOT,
    HUMAN,
    OPEN,
    aborted,
    caught,
    first_with,
    new_ledger,
    play_one,
    rechained,
)


def left_once():
    ledger = new_ledger(seats=[HUMAN, OPEN, OPEN])
    ledger.append(hosting.join(ledger.match, ledger.seed, entropy="gone"))
    ledger.append(hosting.leave(ledger.match, 1))
    return ledger


def away_for_three_turns(on_timeout):
    ledger = new_ledger("hand_and_foot", [HUMAN, BOT], turn_seconds=60, on_timeout=on_timeout)
    rng = Random(1)
    while ledger.match.turn and ledger.match.seats[0].timeouts_in_a_row < 3:
        ledger.now += 60_000
        play_one(ledger, rng, None if ledger.match.turn.seat else "timeout")
    return ledger


def test_a_leavers_entropy_is_not_in_the_shuffle():
    decks = []
    for ledger in (left_once(), new_ledger(seats=[HUMAN, OPEN, OPEN])):
        ledger.append(hosting.start_with_bots(ledger.match, ledger.seed))
        record = aborted(ledger)
        assert verify(record).holds
        decks.append(first_with(record, "dealt")[1]["deck"])
    assert decks[0] == decks[1]


def test_what_the_first_release_would_misread_has_format_2():
    plain, stand_in = new_ledger(), new_ledger(on_timeout="stand_in")
    entries = (plain.log[0], stand_in.log[0], *left_once().log[1:])
    assert [pack(entry, bytes(8))[0] for entry in entries] == [1, 2, 1, 2]
    assert [aborted(it)["format_version"] for it in (plain, stand_in, left_once())] == [1, 2, 2]


@pytest.mark.parametrize(
    ("seats", "seat", "why"),
    [
        ([HUMAN, HUMAN], 0, "game_already_started"),
        ([HUMAN, BOT, OPEN], 1, "No person sits in seat 1"),
        ([HUMAN, OPEN], 1, "No person sits in seat 1"),
        ([HUMAN, OPEN], -2, "There is no seat -2"),
    ],
)
def test_a_departure_that_could_not_have_happened_is_false(seats, seat, why):
    ledger = new_ledger(seats=seats)
    ledger.append(Decision([{"type": "seat_left", "seat": seat, "removed": True}]))
    seq, reason = caught(aborted(ledger))
    assert (seq, why in reason) == (2, True)


def test_a_removal_cannot_be_passed_off_as_the_players_own_choice():
    record = aborted(left_once())
    first_with(record, "seat_left")[1]["removed"] = True
    assert caught(rechained(record))[0] == 3


def test_a_record_is_judged_by_its_own_rule_for_timeouts():
    stood_in, resigned = aborted(away_for_three_turns("stand_in")), away_for_three_turns("resign")
    assert verify(stood_in).holds
    assert resigned.log[-1]["move"] == RESIGN
    del stood_in["entries"][0]["events"][0]["on_timeout"]
    assert "third in a row" in caught(rechained(stood_in))[1]
    forged = resigned.record()
    for claimed, why in (("stand_in", "never resigns"), ("resign", "on_timeout can't be")):
        forged["entries"][0]["events"][0]["on_timeout"] = claimed
        assert why in caught(rechained(forged))[1]


def test_a_replay_does_not_give_a_leaver_the_name_of_the_next_to_sit_there():
    ledger = left_once()
    ledger.append(hosting.join(ledger.match, ledger.seed))
    ledger.append(hosting.leave(ledger.match, 0, removed=True))
    names = ["Seat 0", "Cy", "Seat 2"]
    told = [line.strip() for line in story(ledger.history, names)]
    assert told[-7::2] == [
        'Someone joins, with the entropy "gone".',
        "Someone leaves seat 1.",
        "Cy joins, with no entropy.",
        "Someone is removed from seat 0.",
    ]
    assert list(scene(ledger.history, 3, names))[1].strip() == "Someone leaves seat 1."
