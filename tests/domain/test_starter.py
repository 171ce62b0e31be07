"""Who goes first."""

from collections import Counter
from hashlib import sha256

import pytest

from cardledger.domain.games import GAMES
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match import hosting
from cardledger.domain.match.setup import Setup
from cardledger.domain.shuffle import drawn_seat, shuffle_key
from tests.audit.records import rechained
from tests.support.tables import DRAW, HUMAN, dealt, discard


def drawn(game, seed, players=4):
    setup = Setup.of(game, [HUMAN] * players, options={"starter": "drawn"})
    return Ledger(setup, bytes([seed]) * 32)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_the_first_seat_follows_from_the_key_by_the_published_recipe(game, seed):
    ledger = drawn(game, seed)
    key = shuffle_key(ledger.seed, [""] * 4)
    first = min(range(4), key=lambda seat: sha256(f"{key}:starter:1:{seat}".encode()).digest())
    assert ledger.log[0]["events"][-2:] == [
        {"type": "starter_drawn", "seat": first},
        {"type": "turn_started", "seat": first},
    ]


def test_every_seat_is_as_likely_to_start():
    counts = Counter(drawn_seat(3, str(key)) for key in range(3000))
    assert all(900 < counts[seat] < 1100 for seat in range(3))


def test_later_rounds_go_on_from_the_drawn_seat():
    table, starters = dealt("hand_and_foot", 3, starter="drawn"), []
    for _ in range(4):
        starters.append(table.turn)
        del table.match.table.stock[2:]
        table.play(DRAW)
        table.play(discard(table.hand(table.turn).split()[0]))
    assert starters[0] != 0
    assert starters == [(starters[0] + step) % 3 for step in range(4)]


def test_a_record_with_another_first_seat_is_false():
    ledger = drawn("go_fish", 0)
    ledger.append(hosting.call_off(ledger.match, "aborted"))
    record = ledger.record()
    assert verify(record).holds
    for event in record["entries"][0]["events"][-2:]:
        event["seat"] = (event["seat"] + 1) % 4
    assert verify(rechained(record)).status == "false"
