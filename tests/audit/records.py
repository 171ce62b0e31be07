"""Honest records with every kind of entry, and the tools of a forger who knows the seed."""

from functools import cache
from hashlib import sha256
from random import Random

import orjson

from cardledger.domain.ledger.chain import canonical, link
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match import hosting
from cardledger.domain.match.moves import RESIGN, timeout_resigns
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.view import legal_moves
from cardledger.service.store import keys
from tests.support.random_games import random_move

HUMAN, OPEN, BOT = {"kind": "human"}, {"kind": "open"}, {"kind": "bot", "level": "easy"}
SHORT = {
    "go_fish": {},
    "hand_and_foot": {"packs": 2, "hand_size": 7, "foot_size": 5, "minimums": [30, 30]},
}
NOON = 1_767_268_800_000


def new_ledger(game="go_fish", seats=(HUMAN, HUMAN), **settings):
    setup = Setup.of(game, seats, options=SHORT[game], **settings)
    return Ledger(setup, bytes(range(32)), "g1", NOON)


def play_one(ledger, rng, by=None):
    """A listed move for the seat on turn, a second later."""
    ledger.now += 1000
    seat = ledger.match.turn.seat
    by = by or ("bot" if ledger.match.seats[seat].bot_level else "player")
    resigns = by == "timeout" and timeout_resigns(ledger.match)
    move = RESIGN if resigns else random_move(rng, legal_moves(ledger.match, seat))
    return ledger.play(seat, move, by)


def aborted(ledger, names=()):
    ledger.append(hosting.call_off(ledger.match, "aborted"))
    return saved(ledger.record(names))


def saved(record):
    """A copy that shares nothing, as if it had been written and read."""
    return orjson.loads(orjson.dumps(record))


def eventful_record(game):
    """Seat 1 joins and plays, a bot takes seat 2, and seat 0 runs out of time until it resigns."""
    return saved(_eventful_record(game))


@cache
def _eventful_record(game):
    rng = Random(3)
    ledger = new_ledger(game, [HUMAN, OPEN, OPEN], turn_seconds=60)
    ledger.append(hosting.join(ledger.match, ledger.seed, entropy="dés: 4 1 6"))
    ledger.append(hosting.announce_token(ledger.match, 1, revoked=True))
    ledger.append(hosting.start_with_bots(ledger.match, ledger.seed, "hard"))
    while turn := ledger.match.turn:
        dawdles = turn.seat == 0 and not ledger.match.seats[0].resigned
        ledger.now += 60_000 * dawdles
        play_one(ledger, rng, "timeout" if dawdles else None)
    return ledger.record(["Ada", "Zoë", None])


def servers_record(number=0, *, ended=NOON, names=("Ada", "Zoë"), game_id=None):
    """A short game with an id such as a server gives. `number` picks its tag."""
    game_id = game_id or keys.game_id(f"{number % 16:02x}", sha256(b"%d" % number).digest())
    ledger = Ledger(Setup.of("go_fish", [HUMAN, HUMAN]), bytes(range(32)), game_id, ended - 9000)
    for _ in range(3):
        play_one(ledger, Random(number))
    ledger.now = ended
    return aborted(ledger, names)


def rechained(record, *, renumber=False):
    """The same record, with every hash made right again."""
    seed, previous = bytes.fromhex(record["seed"]), ""
    for seq, entry in enumerate(record["entries"], start=1):
        if renumber:
            entry["seq"] = seq
        entry.pop("hash", None)
        previous = entry["hash"] = link(seed, previous, canonical(entry))
    return record


def caught(record, **kept):
    """The first bad entry of a false record, and why it is bad."""
    verdict = verify(record, **kept)
    assert verdict.status == "false", verdict.reason
    return verdict.seq, verdict.reason


def first_with(record, kind):
    """The first entry that has an event of this type, and that event."""
    return next(
        (e, event) for e in record["entries"] for event in e["events"] if event["type"] == kind
    )
