"""Work that is due. It is written with the entry that causes it, so it can't be lost."""

from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from cardledger.service.store import keys
from cardledger.service.store.backend import Backend, Script
from cardledger.service.store.batching import Argument, RedisCommand

TURNS = "turns"
# The turns of games in which only bots are left, so that nobody is waiting to play.
UNATTENDED = "unattended"
WEBHOOKS = "webhooks"
TICKETS = "tickets"

_CLAIM = Script.named("claim")
_RESCHEDULE = Script.named("reschedule")
_FAILURES_KEPT_SECONDS = 6 * 60 * 60
_PAGE = 200
_MOST_SHIFTED = 10_000


class Mark(NamedTuple):
    due_at: int
    # Begins with its game's id.
    member: str


@lru_cache(maxsize=1024)
def due_key(kind: str, member: str) -> str:
    return keys.shared(keys.tag_of(member), f"due:{kind}")


def mark_write(kind: str, member: str, due_at: int | None) -> RedisCommand:
    key = due_key(kind, member)
    return ("ZREM", key, member) if due_at is None else ("ZADD", key, due_at, member)


def unmark_writes(game_id: str) -> list[RedisCommand]:
    """Forget whatever turn is due in a game."""
    unmarks = [mark_write(kind, game_id, None) for kind in (TURNS, UNATTENDED)]
    return [*unmarks, ("DEL", keys.own("wait", game_id))]


class DueSet:
    """One kind of work: a sorted set for each tag, scored by when each member is due."""

    def __init__(self, backend: Backend, kind: str, tags: int) -> None:
        self._backend = backend
        self._kind = kind
        self._tags = keys.tags(tags)

    def oldest(self, now: int, limit: int, skipped_tags: Container[str] = ()) -> list[Mark]:
        """What has been due for longest, on the servers that answer."""
        return sorted(self._range("ZRANGEBYSCORE", ("-inf", now), limit, skipped_tags))[:limit]

    def newest(self, now: int, since: int, limit: int, skipped_tags: Container[str]) -> list[Mark]:
        """What has fallen due last, and not before `since`."""
        marks = self._range("ZREVRANGEBYSCORE", (now, since), limit, skipped_tags)
        return sorted(marks, reverse=True)[:limit]

    def _range(
        self, command: str, bounds: RedisCommand, limit: int, skipped_tags: Container[str]
    ) -> Iterator[Mark]:
        sets = [due_key(self._kind, tag) for tag in self._tags if tag not in skipped_tags]
        pages = self._backend.gather(
            [(command, key, *bounds, "WITHSCORES", "LIMIT", 0, limit) for key in sets], partial=True
        )
        return (
            Mark(int(float(score)), member.decode())
            for page in filter(None, pages)
            for member, score in zip(page[::2], page[1::2], strict=True)
        )

    def claim(self, member: str, now: int, lease_ends: int) -> bool:
        """Take a member that is due. It falls due again when the lease ends."""
        key = due_key(self._kind, member)
        return bool(self._backend.run(_CLAIM, [key], [now, lease_ends, member])[0])

    def due_at(self, member: str) -> int | None:
        score = self._backend.call("ZSCORE", due_key(self._kind, member), member)
        return None if score is None else int(float(score))

    def postpone(self, member: str, due_at: int) -> None:
        self._backend.call("ZADD", due_key(self._kind, member), "XX", due_at, member)

    def bring_forward(self, tag: str, marks: Mapping[str, int]) -> None:
        """Move each member that is there to the time given, if that is earlier."""
        if pairs := [part for member, due_at in marks.items() for part in (due_at, member)]:
            self._backend.call("ZADD", due_key(self._kind, tag), "XX", "LT", *pairs)

    def shift(self, tag: str, now: int, step_ms: int) -> None:
        """Move the marks that lie ahead back with a clock that has stepped back."""
        others = set(self._tags) - {tag}
        ahead = self._range("ZRANGEBYSCORE", (now, "+inf"), _MOST_SHIFTED, others)
        self.bring_forward(tag, {mark.member: max(now, mark.due_at + step_ms) for mark in ahead})

    def clear(self, member: str) -> None:
        key = due_key(self._kind, member)
        self._backend.send(key, [("ZREM", key, member), ("DEL", keys.own("failures", member))])

    def reschedule(self, game_id: str, head: str, due_at: int | None) -> None:
        """Move or clear a game's mark, if `head` is still its head."""
        other = TURNS if self._kind == UNATTENDED else UNATTENDED
        self._backend.run(
            _RESCHEDULE,
            [keys.own("log", game_id), due_key(self._kind, game_id), due_key(other, game_id)],
            [bytes.fromhex(head), game_id, "" if due_at is None else due_at],
        )

    def count_failure(self, member: str) -> int:
        """How often this member has failed lately, this time included."""
        key = keys.own("failures", member)
        replies = self._backend.send(key, [("INCR", key), ("EXPIRE", key, _FAILURES_KEPT_SECONDS)])
        return int(replies[0])

    def members_of(self, game_id: str) -> list[str]:
        pages = self._scan(game_id, "MATCH", f"{game_id}*", "COUNT", 1000)
        return [member for page in pages for member in page]

    def matching(self, pattern: str) -> list[str]:
        scans = (self._scan(tag, "MATCH", pattern, "COUNT", 1000) for tag in self._tags)
        return [member for pages in scans for page in pages for member in page]

    def pages(self, tag: str) -> Iterator[list[str]]:
        """All of a tag's members, a few at a time."""
        return self._scan(tag, "COUNT", _PAGE)

    def _scan(self, name: str, *options: Argument) -> Iterator[list[str]]:
        key, cursor = due_key(self._kind, name), b"0"
        while True:
            cursor, page = self._backend.call("ZSCAN", key, cursor, *options)
            if page:
                yield [member.decode() for member in page[::2]]
            if int(cursor) == 0:
                return


class WaitStarts:
    """When a game's present wait began. Its log can't say while it is ahead of the clock."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def first_seen(self, game_id: str, wait: str, now: int, keep_ms: int) -> int:
        """When this was first asked about this wait. A game's earlier wait is forgotten."""
        key = keys.own("wait", game_id)
        noted, _, since = (self._backend.call("GET", key) or b"").decode().partition(" ")
        if noted == wait and int(since) <= now:
            return int(since)
        self._backend.call("SET", key, f"{wait} {now}", "PX", keep_ms)
        return now
