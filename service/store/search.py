"""A page of a listing, from Redis and the archive together.

Both order games by a time and then by id, so one cursor serves both, wherever a game is now.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from cardledger.domain.shapes import Summary
from cardledger.domain.times import parse_time
from cardledger.service.store import keys
from cardledger.service.store.archive import Search
from cardledger.service.store.backend import Backend, Script
from cardledger.service.store.batching import Argument, RedisCommand
from cardledger.service.store.departures import Departures
from cardledger.service.store.errors import CorruptGame
from cardledger.service.store.listings import (
    BY_END,
    Listings,
    ended_key,
    game_at,
    last_place_of,
    live_key,
    place_at,
    place_of,
    time_at,
)
from cardledger.service.store.pacing import PAGE, give_way
from cardledger.service.store.stored import GameInfo

_INDEX = Script.named("index")
_LIVE = ("waiting", "playing")
# Redis has no index for some filters. After passing over this many games, a page ends short.
_MOST_PASSED_OVER = 2000


class Page(NamedTuple):
    games: list[tuple[Summary, GameInfo]]
    next_cursor: str | None


class Finder:
    def __init__(
        self, backend: Backend, listings: Listings, departures: Departures, tags: list[str]
    ) -> None:
        self._backend = backend
        self._listings = listings
        self._departures = departures
        self._tags = tags

    def page(self, search: Search, cursor: str | None, limit: int) -> Page:
        games: dict[str, tuple[Summary, GameInfo]] = {}
        wanted, seen = limit + 1, 0
        while seen < limit + _MOST_PASSED_OVER:
            places = self._places(search, cursor, wanted)
            for place, game in self._described(search, places):
                if len(games) == limit:
                    return Page(list(games.values()), cursor)
                cursor = place
                # It may have moved on between the two reads.
                if game and search.finds(*game):
                    games.setdefault(game_at(place), game)
            if len(places) < wanted:
                return Page(list(games.values()), None)
            seen, wanted = seen + wanted, max(wanted, 2 * PAGE)
            give_way()
        return Page(list(games.values()), cursor)

    def _places(self, search: Search, before: str | None, limit: int) -> list[str]:
        # Redis first: a game that leaves meanwhile is then in the archive's answer.
        if search.sort == "created":
            places = self._listings.newest(search.player_id, search.status, before, limit)
        else:
            found = self._by_change(search, before, limit)
            places = [place for place in found if before is None or place < before]
        if self._needs_archive(search):
            start = (time_at(before), game_at(before)) if before else None
            places += [
                place_at(*it) for it in self._departures.archive.latest(search, start, limit)
            ]
        return sorted(set(places), reverse=True)[:limit]

    def _needs_archive(self, search: Search) -> bool:
        return search.status not in _LIVE and self._departures.have_begun()

    def _described(
        self, search: Search, places: list[str]
    ) -> Iterator[tuple[str, tuple[Summary, GameInfo] | None]]:
        for start in range(0, len(places), PAGE):
            if start:
                give_way()
            page = places[start : start + PAGE]
            game_ids = list(map(game_at, page))
            found = {game[0]["id"]: game for game in self._listings.describe(game_ids)}
            missing = [game_id for game_id in game_ids if game_id not in found]
            if missing and self._needs_archive(search):
                for game_id, details in self._departures.details_of_all(missing).items():
                    with suppress(CorruptGame):
                        _, info, summary = details.outline()
                        found[game_id] = summary, info
            yield from zip(page, map(found.get, game_ids), strict=True)

    def _by_change(self, search: Search, before: str | None, limit: int) -> Iterator[str]:
        """Places by the last change, among which are the first `limit` that follow `before`."""
        if search.player_id is not None:
            yield from self._players_by_change(search, search.player_id, before, limit)
            return
        indexes = [] if search.status == "finished" else self._live_indexes()
        indexes += [] if search.status in _LIVE else map(ended_key, self._tags)
        least = "-inf" if search.updated_after is None else f"({search.updated_after}"
        most = f"({time_at(before)}" if before else "+inf"
        ranges: list[RedisCommand] = [(most, least, "WITHSCORES", "LIMIT", 0, limit)]
        if before:
            # Games of the cursor's own millisecond may lie on either side of it.
            ranges.append((time_at(before), time_at(before), "WITHSCORES"))
        commands = [("ZREVRANGEBYSCORE", key, *bounds) for key in indexes for bounds in ranges]
        for page in self._backend.gather(commands):
            for member, score in zip(page[::2], page[1::2], strict=True):
                yield place_at(int(float(score)), member.decode())

    def _players_by_change(
        self, search: Search, player_id: str, before: str | None, limit: int
    ) -> Iterator[str]:
        """All of the player's live games are read, since an index would cost each move a write."""
        # In the order that games go through, so that one which moves on is not missed.
        for status in _LIVE:
            if search.status in (None, status):
                game_ids = list(self._listings.in_redis(player_id, status))
                for summary, info in self._describe_all(game_ids):
                    if search.finds(summary, info):
                        yield last_place_of(summary)
        if search.status not in _LIVE:
            self._fill_by_end(player_id)
            since = search.updated_after
            for place in self._listings.newest(player_id, BY_END, before, limit):
                if since is None or time_at(place) > since:
                    yield place

    def _fill_by_end(self, player_id: str) -> None:
        """Adds the games that finished under 0.1.0, which had no such listing."""
        pairs = [
            [keys.listing(tag, player_id, order) for order in (BY_END, "finished")]
            for tag in self._tags
        ]
        sizes = self._backend.gather([("ZCARD", key) for pair in pairs for key in pair])
        for pair, indexed, finished in zip(pairs, sizes[::2], sizes[1::2], strict=True):
            for places in self._pages_of(pair[1]) if indexed < finished else ():
                described = self._listings.describe(list(map(game_at, places)))
                ends = {place_of(summary): last_place_of(summary) for summary, _ in described}
                # A damaged game gets a place too, or every request would look for it again.
                added = [(place, ends.get(place, place), 0) for place in places]
                self._backend.run(_INDEX, pair, list(chain(*added)))

    def _live_indexes(self) -> list[str]:
        """Each is first given the games that have not changed since 0.1.0, which had no index."""
        sets = [
            [live_key(tag), *(keys.listing(tag, None, status) for status in _LIVE)]
            for tag in self._tags
        ]
        sizes = self._backend.gather([("ZCARD", key) for three in sets for key in three])
        for number, three in enumerate(sets):
            indexed, waiting, playing = sizes[3 * number : 3 * number + 3]
            if indexed < waiting + playing:
                self._fill(three)
        return [index for index, *_ in sets]

    def _fill(self, index_and_listings: list[str]) -> None:
        for listing in index_and_listings[1:]:
            for places in self._pages_of(listing):
                arguments: list[Argument] = []
                for summary, _ in self._listings.describe(list(map(game_at, places))):
                    changed_at = parse_time(summary["updated_at"])
                    arguments += (place_of(summary), summary["id"], changed_at)
                self._backend.run(_INDEX, index_and_listings, arguments)

    def _pages_of(self, listing: str) -> Iterator[list[str]]:
        start = b"-"
        while places := self._backend.call("ZRANGEBYLEX", listing, start, "+", "LIMIT", 0, PAGE):
            yield [place.decode() for place in places]
            start = b"(" + places[-1]
            give_way()

    def _describe_all(self, game_ids: list[str]) -> Iterator[tuple[Summary, GameInfo]]:
        for start in range(0, len(game_ids), PAGE):
            yield from self._listings.describe(game_ids[start : start + PAGE])
            give_way()
