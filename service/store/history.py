"""Reading a game's entries a page at a time, with or without the undone ones."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import count

from cardledger.domain.match.evolve import undone_by
from cardledger.domain.shapes import Entry
from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.codec import unpack, unpack_stream
from cardledger.service.store.commit import stream_id
from cardledger.service.store.departures import ArchivedLog, Departures
from cardledger.service.store.errors import CorruptGame, GameNotFound, StorageUnavailable
from cardledger.service.store.pacing import PAGE, give_way
from cardledger.service.store.stored import StoredGame


class History:
    """Each method reads no further than the version of the game that it is given."""

    def __init__(self, backend: Backend, departures: Departures | None = None) -> None:
        self._backend = backend
        self._departures = departures or Departures(backend, [], None)

    def log_pages(self, game: StoredGame, after: int, limit: int) -> Iterator[list[Entry]]:
        """Up to `limit` entries that follow `after`, without the undone ones."""
        if after + 1 >= game.recent[0]["seq"]:
            yield [entry for entry in game.recent if entry["seq"] > after][:limit]
            return
        while True:
            page = self._in_log(game, after + 1, game.match.version, min(limit, PAGE))
            yield page
            limit -= PAGE
            if len(page) < PAGE or limit <= 0 or page[-1]["seq"] == game.match.version:
                return
            after = page[-1]["seq"]
            give_way()

    def pages(
        self, game: StoredGame, first: int, last: int, undone_before: int = 0
    ) -> Iterator[list[Entry]]:
        """The entries from `first` to `last`, undone ones included.

        `undone_before` is how many entries those before `first` took back. The list of undone
        entries is in the order of their undoing, so that many of it need not be read.
        """
        for start in range(first, last + 1, PAGE):
            if start > first:
                give_way()
            seqs = range(start, min(start + PAGE, last + 1))
            # In this order, an entry that is undone meanwhile is never missed.
            found = {entry["seq"]: entry for entry in self._in_log(game, start, seqs[-1], PAGE)}
            found |= self._undone(game, set(seqs) - found.keys(), undone_before)
            page = [found[seq] for seq in seqs]
            if seqs[-1] == game.match.version and page[-1]["hash"] != game.match.head:
                raise self.error_for(game, "its newest entry is not its head")
            undone_before += sum(len(undone_by(entry)) for entry in page)
            yield page

    def entry(self, game: StoredGame, seq: int) -> Entry:
        """One entry, even if it has been undone."""
        found = next(self.log_pages(game, seq - 1, 1))
        if found and found[0]["seq"] == seq:
            return found[0]
        # It was most likely undone just now.
        length = self._backend.call("LLEN", keys.own("undone", game.match.id))
        return self._undone(game, {seq}, max(0, length - PAGE))[seq]

    def error_for(self, game: StoredGame, fault: str) -> Exception:
        """The fault is damage, unless a delete or a failover has taken the game from under us."""
        if not self._backend.call("EXISTS", keys.own("game", game.match.id)):
            return GameNotFound()
        version = game.match.version
        # Whatever follows an entry stays in the log, or else an undo that follows it does.
        later = self._in_log(game, version, None, 1)
        if not later or (later[0]["seq"] == version and later[0]["hash"] != game.match.head):
            return StorageUnavailable("the game's newest entries were lost while it was read")
        return CorruptGame(fault)

    def _in_log(self, game: StoredGame, first: int, last: int | None, most: int) -> list[Entry]:
        log, end = keys.own("log", game.match.id), "+" if last is None else stream_id(last)
        if items := self._backend.call("XRANGE", log, stream_id(first), end, "COUNT", most):
            return unpack_stream(items)
        stream = archived.stream if (archived := self._archived(game)) else []
        start = bisect_left(stream, first, key=lambda entry: entry["seq"])
        return [it for it in stream[start : start + most] if last is None or it["seq"] <= last]

    def _archived(self, game: StoredGame) -> ArchivedLog | None:
        """A game may leave Redis at any point of a read, so this is asked whenever one is short."""
        match = game.match
        if not self._departures.has_log(match.id):
            return None
        log = self._departures.log(match.id, match.head)
        if [entry["hash"] for entry in log.whole[match.version - 1 : match.version]] != [
            match.head
        ]:
            raise GameNotFound
        return log

    def _undone(self, game: StoredGame, seqs: set[int], likely_from: int) -> dict[int, Entry]:
        found: dict[int, Entry] = {}
        if not seqs:
            return found
        for start in (likely_from, 0) if likely_from else (0,):
            for entry in self._undone_from(game, start):
                if entry["seq"] in seqs:
                    found[entry["seq"]] = entry
                    if len(found) == len(seqs):
                        return found
        if archived := self._archived(game):
            return {seq: archived.whole[seq - 1] for seq in seqs}
        raise self.error_for(game, f"entry {min(seqs - found.keys())} is missing")

    def _undone_from(self, game: StoredGame, start: int) -> Iterator[Entry]:
        undone = keys.own("undone", game.match.id)
        for index in count(start, PAGE):
            items = self._backend.call("LRANGE", undone, index, index + PAGE - 1)
            yield from (unpack(item, "an undone entry") for item in items)
            if len(items) < PAGE:
                return
            give_way()
