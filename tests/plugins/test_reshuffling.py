"""Discards that are shuffled again are as verifiable as a deal."""

from dataclasses import replace
from hashlib import sha256
from random import Random

import pytest
from crazy_eights import CRAZY_EIGHTS

from cardledger.domain.cards import in_order
from cardledger.domain.ledger.chain import hashed_part, link
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.view import legal_moves, redact_entry

SEED = bytes(32)


def reshuffles_in(entries):
    return [(it, e) for it in entries for e in it["events"] if e["type"] == "reshuffled"]


@pytest.fixture
def ledger(hosted):
    """A finished game with at least two reshuffles, in which any move may be undone."""
    hosted(replace(CRAZY_EIGHTS, can_take_back=lambda _entry: True))
    options = {"hand_size": 8, "keep_drawing": True}
    for attempt in range(200):
        rng = Random(attempt)
        played = Ledger(Setup.of("crazy_eights", [{"kind": "human"}] * 5, options=options), SEED)
        while turn := played.match.turn:
            moves = legal_moves(played.match, turn.seat)
            entry = played.play(turn.seat, rng.choice([m for m in moves if m["type"] != "undo"]))
            assert not (reshuffles_in([entry]) and played.match.takebacks)
        if played.match.reshuffles > 1:
            return played
    raise AssertionError("No game reshuffled twice.")


def test_each_reshuffle_follows_the_recipe_in_the_docs(ledger):
    key = sha256(SEED + sha256(b"").digest() * 5).hexdigest()
    for number, (_, event) in enumerate(reshuffles_in(ledger.history), start=1):
        tagged = [
            (sha256(f"{key}:reshuffle:{number}:{place}".encode()).digest(), card)
            for place, card in enumerate(in_order(event["deck"]))
        ]
        assert event["deck"] == [card for _, card in sorted(tagged)]


def test_nobody_is_shown_the_new_order(ledger):
    entry, event = reshuffles_in(ledger.history)[0]
    for seat in (None, *range(5)):
        shown = redact_entry(ledger.match.game, entry, seat)["events"][0]
        assert shown == {"type": "reshuffled", "count": len(event["deck"])}


def test_a_record_with_another_order_is_false_even_with_its_hashes_made_good(ledger):
    record = ledger.record()
    assert verify(record).holds
    entry, event = reshuffles_in(record["entries"])[1]
    event["deck"][-2:] = reversed(event["deck"][-2:])
    entry["hash"] = link(SEED, record["entries"][entry["seq"] - 2]["hash"], hashed_part(entry))
    verdict = verify(record)
    assert (verdict.status, verdict.seq) == ("false", entry["seq"])
    assert "deck" in verdict.reason
