"""The indexes behind "my games", exports and retention."""

from collections.abc import Iterator

import orjson

from cardledger.domain.shapes import Summary
from cardledger.domain.times import parse_time
from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.batching import RedisCommand
from cardledger.service.store.errors import CorruptGame
from cardledger.service.store.stored import GameInfo

_PLACE_TIME_DIGITS = 11
_PAGE = 200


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
    return f"{parse_time(summary['created_at']):0{_PLACE_TIME_DIGITS}x}{summary['id']}"


def game_at(place: str) -> str:
    return place[_PLACE_TIME_DIGITS:]


def ended_key(tag: str) -> str:
    """Finished games, scored by when they finished."""
    return keys.shared(tag, "ended")


class Listings:
    def __init__(self, backend: Backend, tags: int) -> None:
        self._backend = backend
        self._tags = keys.tags(tags)

    def newest(
        self, player_id: str | None, status: str | None, before: str | None, limit: int
    ) -> list[str]:
        """The places of the newest games that come before a place."""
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
        """The summary and info of each game, leaving out those that are gone or unreadable."""
        replies = self._backend.gather(
            [("HMGET", keys.own("game", game_id), "summary", "info") for game_id in game_ids]
        )
        for summary, info in replies:
            try:
                yield orjson.loads(summary), GameInfo.unpack(info)
            except (CorruptGame, orjson.JSONDecodeError):
                continue

    def games_of(self, player_id: str) -> Iterator[str]:
        before = None
        while places := self.newest(player_id, None, before, _PAGE):
            yield from map(game_at, places)
            before = places[-1]

    def has_ended(self, game_id: str) -> bool:
        return self._backend.call("ZSCORE", ended_key(keys.tag_of(game_id)), game_id) is not None

    def ended_between(self, start: int, end: int, limit: int = -1) -> list[str]:
        """Games that finished from `start` until before `end`; at most `limit` of each tag."""
        pages = self._backend.gather(
            [
                ("ZRANGEBYSCORE", ended_key(tag), start, f"({end}", "LIMIT", 0, limit)
                for tag in self._tags
            ]
        )
        return [game_id.decode() for page in pages for game_id in page]
