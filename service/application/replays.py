"""The positions of a record that a caller brings. Nothing is read from a store, or written."""

import threading
import time
from collections.abc import Iterator

import orjson

from cardledger.domain.ledger.positions import before_deal, ends_a_round, positions
from cardledger.domain.ledger.record import names_in
from cardledger.domain.ledger.verify import check_entries
from cardledger.domain.match.state import Match
from cardledger.domain.match.view import own_part
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json
from cardledger.service.application import views
from cardledger.service.store.stored import GameInfo, Occupant

POSITIONS_IN_A_PAGE = 250
# Roughly. Each position repeats every score sheet, so a game of many rounds has shorter pages.
PAGE_BYTES = 2 * 1024 * 1024
# An entry is checked without a pause. The longest true one comes of a request of 64 KiB.
LARGEST_ENTRY_BYTES = 128 * 1024
# Every position repeats the id and the names, and a record may make them as long as it likes.
_LONGEST_TEXT = 64
_SLICE_SECONDS = 0.005
# Each takes a slice in every turn of the loop, and a move waits for them all.
MOST_AT_ONCE = 4


class _Breather:
    """Lets other requests run now and then, since nothing here waits for anything."""

    def __init__(self) -> None:
        self._since = time.monotonic()

    def __call__(self) -> None:
        if time.monotonic() - self._since > _SLICE_SECONDS:
            time.sleep(_SLICE_SECONDS / 5)
            self._since = time.monotonic()


class ReplayDesk:
    def __init__(self) -> None:
        self._places = threading.Semaphore(MOST_AT_ONCE)

    def replay(self, record: Json, after: int) -> Json:
        """The last view, and a page of positions. The whole record is verified for every page."""
        if not self._places.acquire(blocking=False):
            raise Refusal("replay_unavailable", "This server is busy with other records.")
        try:
            return _replay(record, after)
        finally:
            self._places.release()


def _replay(record: Json, after: int) -> Json:
    breathe = _Breather()
    last = _verified(record, breathe)
    names = names_in(record, len(last.seats))
    info = GameInfo(record["seed"], "", tuple(Occupant(it and it[:_LONGEST_TEXT]) for it in names))
    end, page = after + _page_length(last, info), []
    for match, is_before_deal in _tables(record, last):
        breathe()
        if match.version > end:
            break
        if match.version > after:
            page.append(orjson.Fragment(_position(match, info, is_before_deal=is_before_deal)))
    return {"view": views.spectators_view(last, info), "positions": page}


def _verified(record: Json, breathe: _Breather) -> Match:
    entries = record.get("entries")
    for seq, entry in enumerate(entries if isinstance(entries, list) else (), start=1):
        breathe()
        if len(orjson.dumps(entry)) > LARGEST_ENTRY_BYTES:
            raise Refusal("body_too_large", f"Entry {seq} is over {LARGEST_ENTRY_BYTES >> 10} KiB.")
    verdict = check_entries(record, breathe)
    if not verdict.holds or verdict.match is None:
        place = f" at entry {verdict.seq}" if verdict.seq else ""
        raise Refusal("invalid_record", f"The record is {verdict.status}{place}. {verdict.reason}")
    if len(verdict.match.id) > _LONGEST_TEXT:
        raise Refusal("invalid_record", f"The record's id has over {_LONGEST_TEXT} characters.")
    return verdict.match


def _tables(record: Json, last: Match) -> Iterator[tuple[Match, bool]]:
    for entry, match, _ in positions(record["entries"]):
        yield match, False
        if ends_a_round(entry):
            yield before_deal(match, entry), True
    yield last, False


def _page_length(last: Match, info: GameInfo) -> int:
    """The same for each page of a record, so that a client can tell which page has an entry."""
    fitting = PAGE_BYTES // len(_position(last, info, is_before_deal=False))
    return max(1, min(fitting, POSITIONS_IN_A_PAGE))


def _position(match: Match, info: GameInfo, *, is_before_deal: bool) -> bytes:
    """As JSON at once, since a plug-in's view may share lists with a table that will change."""
    view = views.spectators_view(match, info)
    public = view["table"] or {}
    tables = (own_part(match, seat)["table"] or {} for seat in range(len(match.seats)))
    private = [
        {name: value for name, value in table.items() if value != public.get(name)}
        for table in tables
    ]
    return orjson.dumps({"view": view, "private": private, "before_deal": is_before_deal})
