"""The positions of a record that a caller brings. Nothing is read from a store, or written."""

import time
from collections.abc import Iterator

from cardledger.domain.ledger.positions import before_deal, ends_a_round, positions
from cardledger.domain.ledger.record import names_in
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match.state import Match
from cardledger.domain.match.view import own_part
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json
from cardledger.service.application import views
from cardledger.service.store.stored import GameInfo, Occupant

POSITIONS_IN_A_PAGE = 250
# Every position repeats the id and the names, and a record may make them as long as it likes.
_LONGEST_TEXT = 64
_SLICE_SECONDS = 0.005


class _Breather:
    """Lets other requests run now and then, since nothing here waits for anything."""

    def __init__(self) -> None:
        self._since = time.monotonic()

    def __call__(self) -> None:
        if time.monotonic() - self._since > _SLICE_SECONDS:
            time.sleep(_SLICE_SECONDS / 5)
            self._since = time.monotonic()


def replay(record: Json, after: int) -> Json:
    """The last view, and a page of positions. The whole record is verified for every page."""
    breathe = _Breather()
    last = _verified(record, breathe)
    names = names_in(record, len(last.seats))
    info = GameInfo(record["seed"], "", tuple(Occupant(it and it[:_LONGEST_TEXT]) for it in names))
    page = []
    for match, is_before_deal in _tables(record, last):
        breathe()
        if match.version > after + POSITIONS_IN_A_PAGE:
            break
        if match.version > after:
            page.append(_position(match, info) | {"before_deal": is_before_deal})
    return {"view": views.spectators_view(last, info), "positions": page}


def _verified(record: Json, breathe: _Breather) -> Match:
    verdict = verify(record, between=breathe)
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


def _position(match: Match, info: GameInfo) -> Json:
    # A copy, since a plug-in's view may share lists with a table that goes on changing.
    match = match.copy()
    view = views.spectators_view(match, info)
    public = view["table"] or {}
    tables = (own_part(match, seat)["table"] or {} for seat in range(len(match.seats)))
    private = [
        {name: value for name, value in table.items() if value != public.get(name)}
        for table in tables
    ]
    return {"view": view, "private": private}
