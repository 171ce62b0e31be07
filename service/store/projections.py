"""What is kept in Redis beside a game's log, and is written in the same commit.

A projection is a function from a game before and after a change to the writes that keep it true.
A new game has no `before`, and a deleted one no `after`.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import orjson

from cardledger.domain.shapes import Summary
from cardledger.domain.times import parse_time
from cardledger.service.store import archive_keys, keys
from cardledger.service.store.batching import RedisCommand
from cardledger.service.store.listings import (
    BY_END,
    ended_key,
    index_writes,
    last_place_of,
    listings_of,
    live_key,
)
from cardledger.service.store.stored import GameInfo, StoredGame


class Snapshot(NamedTuple):
    summary: Summary
    info: GameInfo


MaybeGame: TypeAlias = Snapshot | StoredGame | None
Writes: TypeAlias = Iterator[RedisCommand]
Projection: TypeAlias = Callable[[str, MaybeGame, MaybeGame], Writes]


def stored_summary(game_id: str, before: MaybeGame, after: MaybeGame) -> Writes:
    """So that a game can be listed without replaying it. It is deleted with the game's keys."""
    if after and not (before and before.summary is after.summary):
        yield "HSET", keys.own("game", game_id), "summary", orjson.dumps(after.summary)


def listings(_game_id: str, before: MaybeGame, after: MaybeGame) -> Writes:
    if before and after and before.info is after.info and _status(before) == _status(after):
        return
    was, now = (listings_of(game.summary, game.info) if game else set() for game in (before, after))
    if game := after or before:
        yield from index_writes(game.summary, was, now)


def finished_games(game_id: str, before: MaybeGame, after: MaybeGame) -> Writes:
    if after is None:
        yield "ZREM", ended_key(keys.tag_of(game_id)), game_id
    elif _status(after) == "finished" and _status(before) != "finished":
        ended_at = parse_time(after.summary["updated_at"])
        yield "ZADD", ended_key(keys.tag_of(game_id)), ended_at, game_id


def players_finished_games(game_id: str, before: MaybeGame, after: MaybeGame) -> Writes:
    was, now = _by_end(game_id, before), _by_end(game_id, after)
    yield from (("ZREM", key, place) for key, place in was - now)
    yield from (("ZADD", key, 0, place) for key, place in now - was)


def invites(game_id: str, before: MaybeGame, after: MaybeGame) -> Writes:
    was, now = (game.info.invite_code if game else None for game in (before, after))
    if was and was != now:
        yield "UNLINK", keys.own("invite", was)
    if now and now != was:
        yield "SET", keys.own("invite", now), game_id


def live_games(game_id: str, before: MaybeGame, after: MaybeGame) -> Writes:
    if after and after.summary["status"] != "finished":
        changed_at = parse_time(after.summary["updated_at"])
        yield "ZADD", live_key(keys.tag_of(game_id)), changed_at, game_id
    elif before and _status(before) != "finished":
        yield "ZREM", live_key(keys.tag_of(game_id)), game_id


def archive_outbox(game_id: str, before: MaybeGame, after: MaybeGame) -> Writes:
    if after is None:
        yield "ZREM", archive_keys.outbox(game_id), game_id
        yield "SREM", archive_keys.rejected(game_id), game_id
    elif _status(after) == "finished":
        yield outbox_write(game_id)


def outbox_write(member: str) -> RedisCommand:
    return "ENQUEUE", archive_keys.outbox(member), member


# Only these have anything to write for a move that leaves a live game's status and info alone.
_OF_EVERY_MOVE: list[Projection] = [stored_summary, live_games]
PROJECTIONS: list[Projection] = [
    *_OF_EVERY_MOVE,
    listings,
    finished_games,
    players_finished_games,
    invites,
    archive_outbox,
]


def projected(game_id: str, before: MaybeGame, after: MaybeGame) -> list[RedisCommand]:
    is_mid_game = (
        before
        and after
        and before.info is after.info
        and before.summary["status"] == after.summary["status"] == "playing"
    )
    projections = _OF_EVERY_MOVE if is_mid_game else PROJECTIONS
    writes: list[RedisCommand] = []
    for projection in projections:
        writes += projection(game_id, before, after)
    return writes


def _by_end(game_id: str, game: MaybeGame) -> set[tuple[str, str]]:
    if game is None or _status(game) != "finished":
        return set()
    return {
        (keys.listing(keys.tag_of(game_id), them.player_id, BY_END), last_place_of(game.summary))
        for them in game.info.occupants
        if them.player_id is not None
    }


def _status(game: MaybeGame) -> str | None:
    return game.summary["status"] if game else None
