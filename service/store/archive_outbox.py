"""The finished games that the archive has yet to hear of, and reading them for it.

A tag has an outbox only once an archiver has attached a database to it. From then on every
process's commits write to it, whatever that process's settings.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias, cast

from cardledger.domain.shapes import Entry
from cardledger.service.store import archive_keys, keys
from cardledger.service.store.archive import Details
from cardledger.service.store.backend import Backend, Script
from cardledger.service.store.batching import Argument, RedisCommand
from cardledger.service.store.codec import hash_in, unpack, unpack_stream
from cardledger.service.store.commit import stream_id
from cardledger.service.store.departures import Departures
from cardledger.service.store.listings import ended_key
from cardledger.service.store.stored import Position

_ATTACH = Script.named("attach")
_ENQUEUE = Script.named("enqueue")
_LEAD = Script.named("lead")
_SETTLE = Script.named("settle")
_PAGE = 500
# The score of a delete that the archive failed to make. It goes on hiding the game, but is not due.
_SET_ASIDE = -1

Attachment: TypeAlias = Literal["same", "new", "refused"]


class Item(NamedTuple):
    microseconds: int
    member: str

    @property
    def game_id(self) -> str:
        return archive_keys.game_of(self.member)


class Backlog(NamedTuple):
    waiting: int
    oldest_seconds: float
    rejected: int


class ArchiveOutbox:
    def __init__(self, backend: Backend, departures: Departures, tags: list[str]) -> None:
        self._backend = backend
        self._tags = tags
        self._departures = departures

    def lead(self, candidate: str, ms: int) -> str:
        """Who holds the archiver's lease now. With 0 ms, the candidate gives it up."""
        holder: bytes = self._backend.run(_LEAD, [archive_keys.ARCHIVER], [candidate, ms])[0]
        return holder.decode()

    def attach(self, tag: str, database: str, *, force: bool) -> Attachment:
        """It is refused if games have left for another database."""
        declared = [
            key(tag) for key in (archive_keys.outbox, archive_keys.departures, archive_keys.nothing)
        ]
        answer = self._backend.run(_ATTACH, declared, [archive_keys.owner(database), int(force)])[0]
        return cast(Attachment, answer.decode())

    def oldest(self, limit: int, tags: Sequence[str]) -> list[Item]:
        """From the servers that answer."""
        return self._between(0, "(+inf", limit, tags)

    def set_aside(self, limit: int, tags: Sequence[str]) -> list[Item]:
        return self._between(_SET_ASIDE, _SET_ASIDE, limit, tags)

    def _between(self, least: int, most: Argument, limit: int, tags: Sequence[str]) -> list[Item]:
        bounds = (least, most, "WITHSCORES", "LIMIT", 0, limit)
        pages = self._backend.gather(
            [("ZRANGEBYSCORE", archive_keys.outbox(tag), *bounds) for tag in tags], partial=True
        )
        return sorted(
            Item(int(float(score)), member.decode())
            for page in filter(None, pages)
            for member, score in zip(page[::2], page[1::2], strict=True)
        )[:limit]

    def settle(self, items: Iterable[Item], rejected: Container[str]) -> None:
        by_tag: dict[str, list[Argument]] = {}
        for item in items:
            arguments = by_tag.setdefault(keys.tag_of(item.member), [])
            has_failed = item.game_id in rejected
            stays = _SET_ASIDE if has_failed and item.member != item.game_id else ""
            arguments += (item.member, item.microseconds, int(has_failed), stays)
        for tag, arguments in by_tag.items():
            declared = [archive_keys.outbox(tag), archive_keys.rejected(tag)]
            self._backend.run(_SETTLE, declared, arguments)

    def add(self, game_ids: Sequence[str]) -> None:
        """Finished games of one tag."""
        if game_ids:
            tag = keys.tag_of(game_ids[0])
            declared = [archive_keys.outbox(tag), ended_key(tag), archive_keys.nothing(tag)]
            self._backend.run(_ENQUEUE, declared, game_ids)

    def reject(self, game_ids: Sequence[str]) -> None:
        """Set games aside until they next come through the outbox."""
        self._backend.gather([("SADD", archive_keys.rejected(it), it) for it in game_ids])

    def revisions(self, game_ids: Sequence[str]) -> dict[str, bytes]:
        """Of those that are in Redis."""
        commands = [("HGET", keys.own("game", game_id), "revision") for game_id in game_ids]
        found = zip(game_ids, self._backend.gather(commands), strict=True)
        return {game_id: revision for game_id, revision in found if revision}

    def backlog(self, *, is_wanted: bool) -> Backlog:
        """If an archive `is_wanted`, all finished games wait until an archiver has first run."""

        def of_each(name: str, key: Callable[[str], str], *arguments: Argument) -> list[Any]:
            return self._backend.gather([(name, key(tag), *arguments) for tag in self._tags])

        seconds, microseconds = self._backend.send(keys.TAG_COUNT, [("TIME",)])[0]
        now = int(seconds) + int(microseconds) / 1e6
        sizes = [size - 1 for size in of_each("ZCARD", archive_keys.outbox) if size]
        times = [item.microseconds / 1e6 for item in self.oldest(1, self._tags)]
        if is_wanted and not sizes:
            sizes = of_each("ZCARD", ended_key)
            oldest = of_each("ZRANGE", ended_key, 0, 0, "WITHSCORES")
            times = [float(page[1]) / 1000 for page in oldest if page]
        rejected = sum(of_each("SCARD", archive_keys.rejected))
        return Backlog(sum(sizes), now - min([now, *times]), rejected)

    def finished_games(self, tag: str) -> Iterator[list[str]]:
        """All of a tag's that are in Redis, a few at a time."""
        cursor = b"0"
        while True:
            cursor, page = self._backend.call("ZSCAN", ended_key(tag), cursor, "COUNT", 100)
            if page:
                yield [member.decode() for member in page[::2]]
            if int(cursor) == 0:
                return

    def ready_to_leave(self, tag: str, ended_by: int, limit: int, *, wait: bool) -> list[str]:
        """With `wait`, a game that has just come back to be changed is passed over."""
        ready: list[str] = []
        start = 0
        while len(ready) < limit:
            bounds = ("-inf", ended_by, "LIMIT", start, limit)
            page = [
                it.decode() for it in self._backend.call("ZRANGEBYSCORE", ended_key(tag), *bounds)
            ]
            held: list[RedisCommand] = [
                ("SISMEMBER", archive_keys.rejected(tag), it) for it in page
            ]
            held += [("EXISTS", archive_keys.permit(it)) for it in page if wait]
            replies = self._backend.gather(held)
            ready += [it for index, it in enumerate(page) if not any(replies[index :: len(page)])]
            if len(page) < limit:
                break
            start += limit
        return ready[:limit]

    def details(self, game_ids: Sequence[str]) -> dict[str, Details]:
        """Of those that are in Redis."""
        fields = ("head", "revision", "info", "summary", "adopted")
        commands: list[RedisCommand] = []
        for game_id in game_ids:
            # In this order, a game that leaves in between is not taken for one without a log.
            commands.append(("XREVRANGE", keys.own("log", game_id), "+", "-", "COUNT", 1))
            commands.append(("HMGET", keys.own("game", game_id), *fields))
        replies, found = self._backend.gather(commands), {}
        for game_id, newest, values in zip(game_ids, replies[::2], replies[1::2], strict=True):
            head, revision, *rest = (value or b"" for value in values)
            if revision:
                position = Position(hash_in(newest[0][1][1]) if newest else head.hex(), revision)
                found[game_id] = Details(position, *rest)
        return found

    def deleted(self, game_ids: Sequence[str]) -> set[str]:
        return self._departures.deleted(game_ids)

    def log(self, game_id: str) -> list[Entry]:
        """Undone entries included. It is for the caller to verify."""
        log, undone = keys.own("log", game_id), keys.own("undone", game_id)
        entries: list[Entry] = []
        while len(entries) % _PAGE == 0:
            start = stream_id(entries[-1]["seq"] + 1) if entries else "-"
            if not (items := self._backend.call("XRANGE", log, start, "+", "COUNT", _PAGE)):
                break
            entries += unpack_stream(items)
        for first in range(0, entries[-1]["seq"] - len(entries) if entries else 0, _PAGE):
            items = self._backend.call("LRANGE", undone, first, first + _PAGE - 1)
            entries += [unpack(item, "an undone entry") for item in items]
        return sorted(entries, key=lambda entry: entry["seq"])

    def request_keys(self, game_id: str) -> dict[bytes, bytes]:
        pairs = self._backend.call("HGETALL", keys.own("receipts", game_id))
        return dict(zip(pairs[::2], pairs[1::2], strict=True))
