"""Changing the archive's games, and its read models with them. Each needs the write lock."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, delete, insert, select, update

from cardledger.domain.times import parse_time
from cardledger.service.history.games import ArchivedGame, with_ids
from cardledger.service.history.read_model import ReadModel
from cardledger.service.history.tables import game_logs, game_players, games
from cardledger.service.store.errors import CorruptGame


class Extras(NamedTuple):
    """What Redis keeps of a game besides its log and info. Only the service has a use for it."""

    revision: bytes = b"archived"
    adopted: bytes = b""
    request_keys: bytes = b""


def add_game(
    connection: Connection,
    models: Sequence[ReadModel],
    game: ArchivedGame,
    extras: Extras | None = None,
) -> ArchivedGame:
    """The game with its position. Its id must be free."""
    extras = extras or Extras()
    row = {
        **_times(game),
        **_changeable(game, extras),
        "id": game.id,
        "game": game.game,
        "reason": game.result["reason"],
        "head": game.head,
        "summary": orjson.dumps(game.summary),
    }
    key: Any = connection.execute(_ADD_GAME, row).inserted_primary_key
    position = key[0]
    log = {"position": position, "entries": game.packed_log, "request_keys": extras.request_keys}
    connection.execute(_ADD_LOG, log)
    _add_players(connection, game)
    game = replace(game, position=position)
    for model in models:
        model.add(connection, game)
    return game


def amend_game(
    connection: Connection,
    models: Sequence[ReadModel],
    before: ArchivedGame,
    after: ArchivedGame,
    extras: Extras,
) -> None:
    """The same log, with other details."""
    connection.execute(update(games).where(games.c.id == before.id), _changeable(after, extras))
    its_log = update(game_logs).where(game_logs.c.position == before.position)
    connection.execute(its_log, {"request_keys": extras.request_keys})
    if before.players == after.players:
        return
    connection.execute(delete(game_players).where(game_players.c.game_id == before.id))
    _add_players(connection, after)
    for was, now in zip(before.players, after.players, strict=True):
        if was.player_id is not None and now.player_id is None:
            for model in models:
                model.erase(connection, before, was.player_id)


def remove_game(connection: Connection, models: Sequence[ReadModel], game_id: str) -> None:
    """It works on a damaged game too, which the read models then keep until a rebuild."""
    try:
        removed = with_ids(connection, [game_id])
    except CorruptGame:
        removed = []
    position = select(games.c.position).where(games.c.id == game_id).scalar_subquery()
    connection.execute(delete(game_logs).where(game_logs.c.position == position))
    connection.execute(delete(game_players).where(game_players.c.game_id == game_id))
    connection.execute(delete(games).where(games.c.id == game_id))
    for game in removed:
        for model in models:
            model.remove(connection, game)


_ADD_GAME = insert(games)
_ADD_LOG = insert(game_logs)
_ADD_PLAYER = insert(game_players)


def _add_players(connection: Connection, game: ArchivedGame) -> None:
    shared = {"game_id": game.id, **_times(game)}
    connection.execute(_ADD_PLAYER, [player._asdict() | shared for player in game.players])


def _times(game: ArchivedGame) -> dict[str, int]:
    return {"created_ms": parse_time(game.summary["created_at"]), "ended_ms": game.ended_ms}


def _changeable(game: ArchivedGame, extras: Extras) -> dict[str, Any]:
    return {
        "rated": game.rated,
        "pool": game.pool,
        "metadata": None if game.metadata is None else orjson.dumps(game.metadata).decode(),
        "invite_code": game.info.invite_code,
        "revision": extras.revision,
        "info": game.info.pack(),
        "adopted": extras.adopted,
    }
