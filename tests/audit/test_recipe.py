"""The recipe in docs/records.md, followed as a stranger would: this imports none of the project."""

import hmac
import json
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest
import rfc8785

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/records.md").read_text(encoding="utf-8")
VECTORS, EXAMPLE = map(json.loads, re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL))

# Run in another process. The entropy has each kind of character that JSON escapes or might.
PLAY = r"""
import json, random
from tests.audit.records import *
records = []
for game in SHORT:
    ledger = new_ledger(game, [OPEN, BOT, OPEN], stacked_decks=[["AS", "7H"]])
    ledger.append(hosting.join(ledger.match, ledger.seed, 2, "taken back"))
    ledger.append(hosting.leave(ledger.match, 2))
    for seat, entropy in [(2, '"\\/\b\t\n\f\r\0\x1f\x7f\x80\u2028é😀'), (0, "")]:
        ledger.append(hosting.join(ledger.match, ledger.seed, seat, entropy))
    rng = random.Random(0)
    while ledger.match.turn:
        play_one(ledger, rng)
    records.append(ledger.record())
print(json.dumps(records))
"""


def key_of(seed, entropies):
    return sha256(seed + b"".join(sha256(text.encode()).digest() for text in entropies)).hexdigest()


def deck_of(key, round_number, packs, jokers):
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    cards = ([rank + suit for suit in "CDHS" for rank in ranks] + ["JOKER"] * jokers) * packs
    tags = [sha256(f"{key}:{round_number}:{i}".encode()).hexdigest() for i in range(len(cards))]
    return [card for _, card in sorted(zip(tags, cards, strict=True))]


def messages(entries):
    previous = ""
    for entry in entries:
        yield previous.encode() + rfc8785.dumps({k: v for k, v in entry.items() if k != "hash"})
        previous = entry["hash"]


def check(record):
    """Follow every step, and return the number of decks checked."""
    seed, entries = bytes.fromhex(record["seed"]), record["entries"]
    events = [event for entry in entries for event in entry["events"]]
    created = events[0]
    assert sha256(seed).hexdigest() == created["commitment"]

    for entry, message in zip(entries, messages(entries), strict=True):
        assert hmac.new(seed, message, sha256).hexdigest() == entry["hash"]

    sent = {
        it["seat"]: it.get("entropy", "")
        for it in events
        if it["type"] in ("seat_joined", "seat_left")
    }
    key = key_of(seed, [sent.get(seat, "") for seat in range(len(created["seats"]))])
    packs, jokers = (1, 0) if created["game"] == "go_fish" else (created["options"]["packs"], 2)
    stacks = dict(enumerate(created["stacked_decks"], start=1))
    deals = [event for event in events if event["type"] == "dealt"]
    for deal in deals:
        deck, stack = deck_of(key, deal["round"], packs, jokers), stacks.get(deal["round"], [])
        for card in stack:
            deck.remove(card)
        assert stack + deck == deal["deck"]
    return len(deals)


def test_the_recipe_checks_real_records_of_both_games():
    records = json.loads(subprocess.check_output([sys.executable, "-c", PLAY], cwd=ROOT))
    assert [check(record) for record in records] == [1, 2]


@pytest.mark.parametrize("vector", VECTORS)
def test_the_shuffle_vectors_are_right(vector):
    seed = bytes.fromhex(vector["seed"])
    assert sha256(seed).hexdigest() == vector["commitment"]
    assert key_of(seed, vector["entropy"]) == vector["key"]
    deck = deck_of(vector["key"], vector["round"], vector["packs"], vector["jokers_per_pack"])
    assert " ".join(deck[:10]) == vector["top"]


def test_the_chain_vectors_are_right():
    assert check(EXAMPLE) == 0
    assert f"```hmac-message\n{list(messages(EXAMPLE['entries']))[1].decode()}\n```" in PAGE


def test_the_example_record_verifies():
    command = [sys.executable, "-m", "cardledger", "verify"]
    assert "holds" in subprocess.check_output(command, input=json.dumps(EXAMPLE), text=True)
