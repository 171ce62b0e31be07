"""Work that is due. It is written with the entry that causes it, so it can't be lost."""

from collections.abc import Container
from typing import NamedTuple

from service.store import keys
from service.store.backend import Backend, Script
from service.store.lane import Command

TURNS = "turns"
WEBHOOKS = "webhooks"

_CLAIM = Script.named("claim")
_RESCHEDULE = Script.named("reschedule")
_FAILURES_KEPT_SECONDS = 6 * 60 * 60


class Mark(NamedTuple):
    due_at: int
    # Begins with its game's id.
    member: str


def due_key(kind: str, member: str) -> str:
    return keys.shared(keys.tag_of(member), f"due:{kind}")


def mark_write(kind: str, member: str, due_at: int | None) -> Command:
    key = due_key(kind, member)
    return ("ZREM", key, member) if due_at is None else ("ZADD", key, due_at, member)


def unmark_writes(game_id: str) -> list[Command]:
    """Forget whatever turn is due in a game."""
    return [mark_write(TURNS, game_id, None)]


class DueSet:
    """One kind of work: a sorted set for each tag, scored by when each member is due."""

    def __init__(self, backend: Backend, kind: str, tags: int) -> None:
        self._backend = backend
        self._kind = kind
        self._tags = keys.tags(tags)

    def oldest(self, now: int, limit: int, skipped_tags: Container[str] = ()) -> list[Mark]:
        """What has been due for longest, on the servers that answer."""
        sets = [due_key(self._kind, tag) for tag in self._tags if tag not in skipped_tags]
        pages = self._backend.gather(
            [("ZRANGEBYSCORE", key, "-inf", now, "WITHSCORES", "LIMIT", 0, limit) for key in sets],
            partial=True,
        )
        marks = (
            Mark(int(float(score)), member.decode())
            for page in filter(None, pages)
            for member, score in zip(page[::2], page[1::2], strict=True)
        )
        return sorted(marks)[:limit]

    def claim(self, member: str, now: int, lease_ends: int) -> bool:
        """Take a member that is due. It falls due again when the lease ends."""
        key = due_key(self._kind, member)
        return bool(self._backend.run(_CLAIM, [key], [now, lease_ends, member])[0])

    def due_at(self, member: str) -> int | None:
        score = self._backend.call("ZSCORE", due_key(self._kind, member), member)
        return None if score is None else int(float(score))

    def postpone(self, member: str, due_at: int) -> None:
        self._backend.call("ZADD", due_key(self._kind, member), "XX", due_at, member)

    def clear(self, member: str) -> None:
        key = due_key(self._kind, member)
        self._backend.send(key, [("ZREM", key, member), ("DEL", keys.own("failures", member))])

    def reschedule(self, game_id: str, head: str, due_at: int | None) -> None:
        """Move or clear a game's mark, if `head` is still its head."""
        self._backend.run(
            _RESCHEDULE,
            [keys.own("log", game_id), due_key(self._kind, game_id)],
            [bytes.fromhex(head), game_id, "" if due_at is None else due_at],
        )

    def count_failure(self, member: str) -> int:
        """How often this member has failed lately, this time included."""
        key = keys.own("failures", member)
        replies = self._backend.send(key, [("INCR", key), ("EXPIRE", key, _FAILURES_KEPT_SECONDS)])
        return int(replies[0])

    def members_of(self, game_id: str) -> list[str]:
        key, cursor, members = due_key(self._kind, game_id), b"0", []
        while True:
            cursor, page = self._backend.call(
                "ZSCAN", key, cursor, "MATCH", f"{game_id}*", "COUNT", 1000
            )
            members += [member.decode() for member in page[::2]]
            if int(cursor) == 0:
                return members
