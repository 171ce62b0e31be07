"""Finished games for the archive's tests, and looking into its database."""

import re

from sqlalchemy import func, select

from cardledger.service.history.read_models.statistics import player_stats
from cardledger.service.history.tables import SCHEMA, games
from tests.support.clients import HUMAN

RESIGN = {"type": "resign"}


def person(player_id):
    return {**HUMAN, "name": f"{player_id}'s name", "player_id": player_id}


def finished(api, *player_ids, **settings):
    game = api.go_fish(*map(person, player_ids or ("ada", "bob")), **settings)
    game.play(0, RESIGN)
    return game


def stored_ids(database):
    query = select(games.c.id).order_by(games.c.position)
    return database.read(lambda connection: connection.scalars(query).all())


def games_counted(database, player_id):
    query = select(func.sum(player_stats.c.played)).where(player_stats.c.player_id == player_id)
    return database.read(lambda connection: connection.scalar(query)) or 0


def database_mentions(database, text):
    tables = [*SCHEMA.tables.values(), *(it for m in database.read_models for it in m.tables)]
    tables = [table for table in tables if table.name != "fences"]
    rows = database.read(lambda it: [it.execute(select(table)).all() for table in tables])
    # At the start of a word, since a random key in hex may end in "ada".
    everything = repr([tuple(row) for page in rows for row in page])
    return bool(re.search(rf"(?<![0-9a-f]){re.escape(text)}", everything))


def redis_mentions(redis, text):
    """The keys whose name or contents have it."""
    readers = {
        b"string": redis.get,
        b"hash": redis.hgetall,
        b"set": redis.smembers,
        b"zset": lambda key: redis.zrange(key, 0, -1),
        b"list": lambda key: redis.lrange(key, 0, -1),
        b"stream": redis.xrange,
        b"none": str,
    }
    return [key for key in redis.keys("*") if text in repr((key, readers[redis.type(key)](key)))]
