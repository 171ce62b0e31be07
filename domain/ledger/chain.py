"""The hash chain, and making a decision its next entry."""

import hmac
from collections.abc import Mapping
from functools import lru_cache

import orjson

from cardledger.domain.match.decision import BotDecision, Decision
from cardledger.domain.match.state import Match
from cardledger.domain.shapes import Entry
from cardledger.domain.times import format_time


def canonical(value: Mapping[str, object]) -> bytes:
    """RFC 8785 for what entries hold: ASCII keys, and no numbers but small integers."""
    return orjson.dumps(value, option=orjson.OPT_SORT_KEYS)


def hashed_part(entry: Entry) -> bytes:
    """All of an entry but its own hash, as canonical JSON."""
    unhashed = dict(entry)
    del unhashed["hash"]
    return canonical(unhashed)


def link(seed: bytes, previous: str, canonical_entry: bytes) -> str:
    # Keyed, because a plain hash of "drew one card" could be guessed in 52 tries.
    mac = _keyed_with(seed).copy()
    mac.update(previous.encode() + canonical_entry)
    return mac.hexdigest()


@lru_cache(maxsize=1024)
def _keyed_with(seed: bytes) -> hmac.HMAC:
    """Setting a key costs OpenSSL more than hashing an entry does."""
    return hmac.new(seed, digestmod="sha256")


def next_entry(decision: Decision, after: Match | None, seed: bytes, now: int) -> Entry:
    """The entry that follows the head of `after`, or the first entry of a game."""
    return next_link(decision, after, seed, now)[0]


def next_link(
    decision: Decision, after: Match | None, seed: bytes, now: int
) -> tuple[Entry, bytes]:
    """As `next_entry`, with its `hashed_part`."""
    at = format_time(now)
    entry: Entry = {
        "seq": after.version + 1 if after else 1,
        # Time never runs backwards in a log, whatever the clocks do.
        "at": max(at, after.updated_at) if after else at,
        "seat": decision.seat,
        "by": decision.by,
        "move": decision.move,
        "events": decision.events,
        "hash": "",
    }
    if isinstance(decision, BotDecision):
        entry["bot"] = decision.bot
    hashed = hashed_part(entry)
    entry["hash"] = link(seed, after.head if after else "", hashed)
    return entry, hashed
