"""Games as callers see them: the domain's views, with what is kept beside the log."""

from itertools import repeat
from typing import cast

import orjson

from cardledger.domain.ledger import positions
from cardledger.domain.ledger.record import format_version_for, record_of, with_seal
from cardledger.domain.match.hosting import require_seat
from cardledger.domain.match.state import Match
from cardledger.domain.match.view import own_part, public_part, redact_entry
from cardledger.domain.match.view import summary as summarise
from cardledger.domain.refusal import InvalidRequest, Refusal
from cardledger.domain.shapes import Entry, Json, Summary
from cardledger.service.application.callers import OPERATOR, Caller
from cardledger.service.application.shapes import GameSummary, GameView, NamedSeat
from cardledger.service.kept_json import json_to_keep, merged
from cardledger.service.store.archive import Search
from cardledger.service.store.store import Store
from cardledger.service.store.stored import DEFAULT_POOL, GameInfo, Occupant, StoredGame


def view_for(caller: Caller, game: StoredGame) -> orjson.Fragment:
    """The caller's view, already written as JSON."""
    return view_as(game, caller.sees_as(game), for_operator=caller.role == OPERATOR)


def view_as(game: StoredGame, seat: int | None, *, for_operator: bool) -> orjson.Fragment:
    """It checks nobody's right to that seat. The game remembers it."""
    viewer = seat, for_operator
    if viewer not in game.views:
        shared = game.shared_views.get(for_operator) or _shared_json(game, for_operator)
        own = orjson.dumps(own_part(game.match, seat))
        game.views[viewer] = orjson.Fragment(merged(shared, own))
    return game.views[viewer]


def entries_for(caller: Caller, game: StoredGame, entries: list[Entry]) -> list[Entry]:
    return list(entries_as(game, caller.sees_as(game), entries))


def entries_as(game: StoredGame, seat: int | None, entries: list[Entry]) -> tuple[Entry, ...]:
    """It checks nobody's right to that seat."""
    return tuple(map(redact_entry, repeat(game.match.setup.game), entries, repeat(seat)))


def past_view(
    store: Store,
    caller: Caller,
    game: StoredGame,
    at: int | None,
    seat: int | None,
    *,
    before_deal: bool = False,
) -> GameView:
    """The view as it was at an entry. Once the game is over, it may be any seat's."""
    match, info = game.match, game.info
    if seat is not None:
        _require_finished(match, "A chosen seat's view")
        require_seat(match, seat)
    if at is not None and at > match.version:
        raise InvalidRequest(("at",), f"There is no entry {at}. The newest is {match.version}.")
    if before_deal:
        match = _last_table(store, game, at or match.version)
    elif at is not None and at < match.version:
        match = store.reader.match_at(game, at)
        # Only a rematch's seats are named in advance, and nobody keeps the name of one who left.
        for number, (then, now) in enumerate(zip(match.seats, game.match.seats, strict=True)):
            is_unnamed = then.kind == "open" or then.times_left != now.times_left
            if is_unnamed and not info.rematch_of:
                info = info.with_occupant(number, Occupant())
    shared = _shared_part(match, summarise(match), info, for_operator=caller.role == OPERATOR)
    return cast(GameView, shared | own_part(match, caller.sees_as(game) if seat is None else seat))


def spectators_view(match: Match, info: GameInfo) -> Json:
    return _shared_part(match, summarise(match), info, for_operator=False) | own_part(match, None)


def record(store: Store, game: StoredGame) -> Json:
    """Without its seal."""
    blank, entries = _blank_record(game), store.reader.history(game)
    return blank | {"format_version": format_version_for(entries), "entries": entries}


def record_as_json(store: Store, game: StoredGame, seal: str | None = None) -> orjson.Fragment:
    """Written a page at a time, so that a long record holds up no other request."""
    blank, pages = _blank_record(game), []
    for page in store.reader.history_pages(game):
        blank["format_version"] = max(blank["format_version"], format_version_for(page))
        pages.append(orjson.dumps(page)[1:-1])
    entries = orjson.Fragment(b"[%b]" % b",".join(pages))
    return orjson.Fragment(orjson.dumps(with_seal(blank | {"entries": entries}, seal)))


def listing(
    store: Store, player_id: str | None, status: str | None, cursor: str | None, limit: int
) -> Json:
    return search_page(store, Search(player_id, status), cursor, limit)


def search_page(store: Store, search: Search, cursor: str | None, limit: int) -> Json:
    page = store.finder.page(search, cursor, limit)
    games = [with_info(summary, info, for_operator=True) for summary, info in page.games]
    return {"games": games, "next_cursor": page.next_cursor}


def named_seats(summary: Summary, info: GameInfo, *, for_operator: bool) -> list[NamedSeat]:
    seats = []
    for seat, occupant in zip(summary["seats"], info.occupants, strict=True):
        named = cast(NamedSeat, {**seat, "name": occupant.name})
        if occupant.reserved and seat["kind"] == "open":
            named["reserved"] = True
        if for_operator and occupant.player_id is not None:
            named["player_id"] = occupant.player_id
        seats.append(named)
    return seats


def _last_table(store: Store, game: StoredGame, at: int) -> Match:
    entry = store.reader.entry(game, at)
    if not positions.ends_a_round(entry):
        raise InvalidRequest(("before_deal",), f"Entry {at} does not end a round and deal another.")
    return positions.before_deal(store.reader.match_at(game, at - 1), entry)


def _blank_record(game: StoredGame) -> Json:
    _require_finished(game.match, "The record")
    names = [occupant.name for occupant in game.info.occupants]
    return record_of(game.match.id, game.seed, names, [])


def _shared_json(game: StoredGame, for_operator: bool) -> bytes:
    """What a move can't change is written once, and the game hands it on to the next."""
    changing = {**game.summary, "head": game.match.head}
    del changing["seats"]
    if for_operator not in game.lasting_views:
        shared = _shared_part(game.match, game.summary, game.info, for_operator=for_operator)
        lasting = {name: it for name, it in shared.items() if name not in changing}
        game.lasting_views[for_operator] = json_to_keep(lasting)
    written = merged(orjson.dumps(changing), game.lasting_views[for_operator])
    game.shared_views[for_operator] = written
    return written


def _shared_part(match: Match, summary: Summary, info: GameInfo, *, for_operator: bool) -> Json:
    """All of a view but a seat's own part."""
    shown = cast(Json, with_info(summary, info, for_operator=for_operator))
    shown |= public_part(match)
    shown["hints"] = info.hints
    shown["bot_delay_ms"] = info.bot_delay_ms
    if info.host_seat is not None:
        shown["host_seat"] = info.host_seat
    if info.join_policy != "invite":
        shown["join_policy"] = info.join_policy
    if info.fill_with_bots_after is not None:
        shown["fill_with_bots_after"] = info.fill_with_bots_after
    if match.setup.on_timeout != "resign":
        shown["on_timeout"] = match.setup.on_timeout
    return shown


def with_info(summary: Summary, info: GameInfo, *, for_operator: bool) -> GameSummary:
    seats = named_seats(summary, info, for_operator=for_operator)
    shown = cast(GameSummary, {**summary, "seats": seats, "rematch_id": info.rematch_id})
    if info.rated:
        shown["rated"] = True
    if info.rated or info.pool != DEFAULT_POOL:
        shown["pool"] = info.pool
    if for_operator:
        shown["metadata"] = info.metadata
    return shown


def _require_finished(match: Match, what: str) -> None:
    if match.status != "finished":
        raise Refusal("game_not_finished", f"{what} shows hidden cards, so it waits for the end.")
