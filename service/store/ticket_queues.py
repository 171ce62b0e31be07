"""Reading and changing quick match's queues in Redis."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import orjson

from cardledger.service.store import keys
from cardledger.service.store.backend import Backend, Script
from cardledger.service.store.batching import RedisCommand
from cardledger.service.store.clock import RedisClock
from cardledger.service.store.commit import Commit, Committer, RequestKey
from cardledger.service.store.due import TICKETS, DueSet, due_key, mark_write
from cardledger.service.store.errors import Conflict
from cardledger.service.store.stored import NOWHERE
from cardledger.service.store.tickets import TICKET_ID, Searching, Settled, Ticket, queue_of

# Tickets that were picked or claimed, and are not settled in this time, are looked at again.
LEASE_MS = 3000
# How long a settled ticket can be read, and an idempotency key repeated.
KEPT_MS = 60 * 60 * 1000
# On one tag, since a script sees no further.
MOST_SEARCHES = 8
WAIT_BUCKETS = (0.1, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, 300.0)

_PICK_TABLE = Script.named("pick_table")
_PAGE = 200


class TooManySearches(Exception):
    pass


class Picked(NamedTuple):
    ticket_id: str
    # The tickets to make a game for, if there are any yet. Bots take the other seats.
    table: list[Searching]


class TicketQueues:
    def __init__(
        self, backend: Backend, clock: RedisClock, committer: Committer, tags: list[str]
    ) -> None:
        self._backend = backend
        self._clock = clock
        self._committer = committer
        self._tags = tags
        self.due = DueSet(backend, TICKETS, len(tags))

    def read(self, ticket_id: str) -> Ticket | None:
        if not TICKET_ID.fullmatch(ticket_id) or keys.tag_of(ticket_id) not in self._tags:
            return None
        queue, settled_key = _of_queue(ticket_id, "tickets"), _key(ticket_id, "settled", ticket_id)
        # In the order in which it moves, so that it can't be missed in both.
        searching, settled = self._backend.send(
            queue, [("HGET", queue, ticket_id), ("GET", settled_key)]
        )
        if settled:
            return Settled(**orjson.loads(settled))
        return Searching.unpack(ticket_id, searching) if searching else None

    def first_fingerprint(self, key: RequestKey) -> bytes:
        """Of the first request with this key, whatever its queue's tag. It sets the clock, too."""
        noted = self._noted_at(key)
        note = ("SET", noted, key.fingerprint, "NX", "PX", KEPT_MS)
        _, first, time = self._backend.send(noted, [note, ("GET", noted), ("TIME",)])
        self._clock.set(time)
        return first or key.fingerprint

    def enter(self, new: Searching, key: RequestKey | None) -> Picked:
        """It gives an earlier ticket if the key has one, or the player is in this queue already."""
        while not (picked := self._pick(new, new.since, new.pack(), key)).ticket_id:
            if not picked.table:
                if key:
                    # Only an accepted request uses up its key.
                    self._backend.call("DEL", self._noted_at(key))
                raise TooManySearches
            [overdue] = picked.table
            with suppress(Conflict):
                self.settle(overdue, Settled(overdue.id, overdue.owner, "expired"), new.since)
        return picked

    def look_again(self, ticket: Searching, now: int) -> Picked:
        return self._pick(ticket, now, b"", None)

    def give_back(self, table: Sequence[Searching], now: int) -> None:
        """Those that are still searching need not wait for the lease to end."""
        self.due.bring_forward(keys.tag_of(table[0].id), {ticket.id: now for ticket in table})

    def settle(self, ticket: Searching, settled: Settled, now: int) -> None:
        """With no game. Raises Conflict if the ticket is no longer searching."""
        commit = Commit(ticket.id, NOWHERE, announced=False)
        settle_in(commit, ticket, settled, now)
        self._committer.send(commit)

    def searches_of(self, player_id: str) -> list[str]:
        owner = keys.digest(player_id)
        reads = [("HVALS", _key(tag, "searches", owner)) for tag in self._tags]
        return [ticket_id.decode() for found in self._backend.gather(reads) for ticket_id in found]

    def forget_settled(self, player_id: str) -> None:
        lists = [_key(tag, "had", keys.digest(player_id)) for tag in self._tags]
        sizes = self._backend.gather([("ZCARD", key) for key in lists])
        for had in (key for key, size in zip(lists, sizes, strict=True) if size):
            while ids := [it.decode() for it in self._backend.call("ZRANGE", had, 0, _PAGE)]:
                settled = (_key(it, "settled", it) for it in ids)
                self._backend.send(had, [("UNLINK", *settled), ("ZREM", had, *ids)])

    def counts(self) -> Counter[str]:
        """What has become of tickets, how long they waited, and how many are `searching`."""
        gather, total = self._backend.gather, Counter[str]()
        for flat in gather([("HGETALL", _key(tag, "counts")) for tag in self._tags]):
            total.update({k.decode(): int(n) for k, n in zip(flat[::2], flat[1::2], strict=True)})
        total["searching"] = sum(gather([("ZCARD", due_key(TICKETS, tag)) for tag in self._tags]))
        return total

    def _noted_at(self, key: RequestKey) -> str:
        return _key(self._tags[key.name[0] % len(self._tags)], "asked", key.name.hex())

    def _pick(self, ticket: Searching, now: int, new: bytes, key: RequestKey | None) -> Picked:
        it = ticket.id
        declared = [
            *(_of_queue(it, part) for part in ("tickets", "line", "ratings")),
            due_key(TICKETS, it),
            _key(it, "settled", it),
            _key(it, "searches", ticket.owner),
            _key(it, "answer", key.name.hex() if key else ""),
        ]
        limits = (LEASE_MS, MOST_SEARCHES, KEPT_MS if key else "")
        arguments = (it, queue_of(it), new, now, ticket.terms.players, *limits)
        [reply] = self._backend.run(_PICK_TABLE, declared, arguments)
        table = zip(reply[1::2], reply[2::2], strict=True)
        return Picked(reply[0].decode(), [Searching.unpack(k.decode(), v) for k, v in table])


def settle_in(commit: Commit, ticket: Searching, settled: Settled, now: int) -> None:
    """Make a commit settle the ticket, and fail unless that is still searching."""
    commit.required.append((_of_queue(ticket.id, "tickets"), ticket.id))
    commit.writes += _settling(ticket, settled, now)


def _settling(ticket: Searching, settled: Settled, now: int) -> Iterator[RedisCommand]:
    it = ticket.id
    yield "HDEL", _of_queue(it, "tickets"), it
    yield "ZREM", _of_queue(it, "line"), it
    yield "ZREM", _of_queue(it, "ratings"), it
    yield "HDEL", _key(it, "searches", ticket.owner), queue_of(it)
    yield mark_write(TICKETS, it, None)

    settled_key, had = _key(it, "settled", it), _key(it, "had", ticket.owner)
    yield "SET", settled_key, orjson.dumps(settled), "PX", KEPT_MS
    # With no origin, so that this process wakes its own long polls too.
    yield "NOTIFY", settled_key, f"{it} -"
    # Only an erasure reads this.
    yield "ZREMRANGEBYSCORE", had, "-inf", now - 2 * KEPT_MS
    yield "ZADD", had, now, it
    yield "PEXPIRE", had, KEPT_MS

    counts = _key(it, "counts")
    yield "HINCRBY", counts, settled.outcome, 1
    if settled.outcome == "matched":
        waited_ms = max(0, now - ticket.since)
        yield "HINCRBY", counts, f"waited:{bisect_left(WAIT_BUCKETS, waited_ms / 1000)}", 1
        yield "HINCRBY", counts, "waited_ms", waited_ms


def _of_queue(ticket_id: str, part: str) -> str:
    return _key(ticket_id, part, queue_of(ticket_id))


def _key(tagged: str, *name: str) -> str:
    return keys.shared(keys.tag_of(tagged), ":".join(("match", *name)))
