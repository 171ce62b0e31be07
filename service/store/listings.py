"""The indexes behind "my games", exports and retention."""

from collections.abc import Iterator

import orjson

from cardledger.domain.shapes import Summary
from cardledger.domain.times import parse_time
from cardledger.service.store import keys
from cardledger.service.store.archive import Search
from cardledger.service.store.backend import Backend
from cardledger.service.store.batching import RedisCommand
from cardledger.service.store.departures import Departures
from cardledger.service.store.errors import CorruptGame
from cardledger.service.store.stored import GameInfo

_PLACE_TIME_DIGITS = 11
_PAGE = 200
# In the place of a status: a player's finished games, in the order in which they finished.
BY_END = "by-end"


def index_writes(summary: Summary, was: set[str], now: set[str]) -> list[RedisCommand]:
    """Move a game out of the listings that it has left, and into those that it has joined."""
    place = place_of(summary)
    return [
        *(("ZREM", key, place) for key in was - now),
        *(("ZADD", key, 0, place) for key in now - was),
    ]


def listings_of(summary: Summary, info: GameInfo) -> set[str]:
    tag = keys.tag_of(summary["id"])
    players = {None, *(occupant.player_id for occupant in info.occupants)}
    return {
        keys.listing(tag, player, status)
        for player in players
        for status in (None, summary["status"])
    }


def place_of(summary: Summary) -> str:
    """Sorts by creation and never changes, so a cursor neither skips a game nor repeats one."""
    return place_at(parse_time(summary["created_at"]), summary["id"])


def last_place_of(summary: Summary) -> str:
    """Sorts by the last change."""
    return place_at(parse_time(summary["updated_at"]), summary["id"])


def place_at(time: int, game_id: str) -> str:
    return f"{time:0{_PLACE_TIME_DIGITS}x}{game_id}"


def time_at(place: str) -> int:
    return int(place[:_PLACE_TIME_DIGITS], 16)


def game_at(place: str) -> str:
    return place[_PLACE_TIME_DIGITS:]


def ended_key(tag: str) -> str:
    """Finished games, scored by when they finished."""
    return keys.shared(tag, "ended")


def live_key(tag: str) -> str:
    """The other games, scored by when they last changed."""
    return keys.shared(tag, "live")


class Listings:
    """Redis is always read before the archive, so that a game which moves is not missed."""

    def __init__(self, backend: Backend, tags: int, departures: Departures | None = None) -> None:
        self._backend = backend
        self._tags = keys.tags(tags)
        self._departures = departures or Departures(backend, self._tags, None)

    def newest(
        self, player_id: str | None, status: str | None, before: str | None, limit: int
    ) -> list[str]:
        """The places of the newest games in Redis that come before a place."""
        start = f"({before}" if before else "+"
        pages = self._backend.gather(
            [
                (
                    "ZREVRANGEBYLEX",
                    keys.listing(tag, player_id, status),
                    start,
                    "-",
                    "LIMIT",
                    0,
                    limit,
                )
                for tag in self._tags
            ]
        )
        return sorted((place.decode() for page in pages for place in page), reverse=True)[:limit]

    def describe(self, game_ids: list[str]) -> Iterator[tuple[Summary, GameInfo]]:
        """The summary and info of each game that is in Redis and can be read."""
        replies = self._backend.gather(
            [("HMGET", keys.own("game", game_id), "summary", "info") for game_id in game_ids]
        )
        for summary, info in replies:
            try:
                yield orjson.loads(summary), GameInfo.unpack(info)
            except (CorruptGame, orjson.JSONDecodeError):
                continue

    def games_of(self, player_id: str) -> Iterator[str]:
        found = dict.fromkeys(self.in_redis(player_id))
        yield from found
        if self._departures.have_begun():
            yield from (game_id for game_id in self.archived(player_id) if game_id not in found)

    def in_redis(self, player_id: str, status: str | None = None) -> Iterator[str]:
        before = None
        while places := self.newest(player_id, status, before, _PAGE):
            yield from map(game_at, places)
            before = places[-1]

    def archived(self, player_id: str) -> Iterator[str]:
        before = None
        while page := self._departures.archive.latest(Search(player_id), before, _PAGE):
            yield from (game_id for _, game_id in page)
            before = page[-1]

    def has_ended(self, game_id: str) -> bool:
        score = self._backend.call("ZSCORE", ended_key(keys.tag_of(game_id)), game_id)
        return score is not None or self._departures.has_left(game_id)

    def ended_between(self, start: int, end: int, limit: int = -1) -> list[str]:
        """Games that finished from `start` until before `end`; about `limit` of each tag."""
        found = self.ended_in_redis(start, end, limit)
        if self._departures.have_begun():
            most = None if limit < 0 else limit * len(self._tags)
            found += self._departures.archive.ended_between(start, end, most)
        return list(dict.fromkeys(found))

    def ended_in_redis(self, start: int, end: int, limit: int = -1) -> list[str]:
        pages = self._backend.gather(
            [
                ("ZRANGEBYSCORE", ended_key(tag), start, f"({end}", "LIMIT", 0, limit)
                for tag in self._tags
            ]
        )
        return [game_id.decode() for page in pages for game_id in page]
