"""Quick match's tickets, and the queues in which they wait.

A queue's name, its tickets' ids and the ids of the games that it makes begin with one tag, so a
single commit can make a game and settle its tickets.
"""

import re
import secrets
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self, TypeAlias

import orjson

from cardledger.service.store import keys

Outcome: TypeAlias = Literal["matched", "cancelled", "expired"]

TICKET_ID = re.compile(r"[0-9a-f]{40}")
_QUEUE_NAME_LENGTH = 22
_NOT_GIVEN = b"-"


class Terms(NamedTuple):
    """The game that is wanted. Tickets share a queue only if all of this is the same."""

    game: str
    preset: str
    players: int
    pool: str
    rated: bool
    turn_seconds: int | None

    def new_ticket_id(self, tags: list[str]) -> str:
        digest = keys.digest(orjson.dumps(tuple(self)).decode())
        tag = tags[int(digest[-8:], 16) % len(tags)]
        return (tag + digest)[:_QUEUE_NAME_LENGTH] + secrets.token_hex(9)


def queue_of(ticket_id: str) -> str:
    return ticket_id[:_QUEUE_NAME_LENGTH]


@dataclass(frozen=True)
class Searching:
    id: str
    terms: Terms
    player_id: str
    name: str | None
    rating: int | None
    since: int
    ttl_ms: int
    bots_after_ms: int | None

    @property
    def owner(self) -> str:
        return keys.digest(self.player_id)

    @property
    def expires_at(self) -> int:
        return self.since + self.ttl_ms

    def pack(self) -> bytes:
        """The script reads the numbers, and puts the ticket's place in line before them."""
        numbers = (self.since, self.ttl_ms, self.bots_after_ms, self.rating)
        rest = orjson.dumps([self.player_id, self.name, *self.terms])
        return b" ".join([*(_NOT_GIVEN if it is None else b"%d" % it for it in numbers), rest])

    @classmethod
    def unpack(cls, ticket_id: str, packed: bytes) -> Self:
        _place, since, ttl_ms, *optional, rest = packed.split(b" ", 5)
        bots_after_ms, rating = (None if it == _NOT_GIVEN else int(it) for it in optional)
        player_id, name, *terms = orjson.loads(rest)
        times = (int(since), int(ttl_ms), bots_after_ms)
        return cls(ticket_id, Terms(*terms), player_id, name, rating, *times)


@dataclass(frozen=True)
class Settled:
    id: str
    # A digest of the player's id.
    owner: str
    outcome: Outcome
    game_id: str | None = None
    seat: int | None = None


Ticket: TypeAlias = Searching | Settled
