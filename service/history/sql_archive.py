"""The archive as the store uses it: looking games up, and listing them."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Executable, bindparam, literal, select, tuple_

from cardledger.domain.shapes import Entry
from cardledger.service.history import syncing
from cardledger.service.history.database import Database
from cardledger.service.history.games import details_of
from cardledger.service.history.packing import unpack_log, unpack_request_keys
from cardledger.service.history.tables import game_logs, game_players, games, identity
from cardledger.service.store.archive import Details, Search, Source
from cardledger.service.store.errors import DatabaseUnavailable, GameNotFound
from cardledger.service.store.pacing import PAGE
from cardledger.service.store.stored import GameInfo

_WITH_LOG = games.join(game_logs, games.c.position == game_logs.c.position)
_ONE = games.c.id == bindparam("id")
_LOG = select(game_logs.c.entries, games.c.info, games.c.head).select_from(_WITH_LOG).where(_ONE)
_REQUEST_KEYS = select(game_logs.c.request_keys).select_from(_WITH_LOG).where(_ONE)
_ATTEMPTS = 25


class SqlArchive:
    def __init__(self, database: Database) -> None:
        self.database = database

    def name(self) -> str:
        return str(self._rows(select(identity.c.name))[0].name)

    def details(self, game_ids: Sequence[str]) -> dict[str, Details]:
        return self.database.read(lambda connection: details_of(connection, game_ids))

    def log(self, game_id: str) -> Iterator[Entry]:
        for packed, info, head in self._rows(_LOG, id=game_id):
            return unpack_log(packed, GameInfo.unpack(info).seed, head)
        raise GameNotFound

    def request_keys(self, game_id: str) -> dict[bytes, bytes]:
        rows = self._rows(_REQUEST_KEYS, id=game_id)
        return unpack_request_keys(rows[0].request_keys if rows else b"")

    def invited_game(self, code: str) -> str | None:
        rows = self._rows(select(games.c.id).where(games.c.invite_code == code))
        return rows[0].id if rows else None

    def latest(
        self, search: Search, before: tuple[int, str] | None, limit: int
    ) -> list[tuple[int, str]]:
        table = games if search.player_id is None else game_players
        game_id = games.c.id if table is games else game_players.c.game_id
        time = table.c.created_ms if search.sort == "created" else table.c.ended_ms
        query = select(time, game_id).order_by(time.desc(), game_id.desc()).limit(limit)
        if search.player_id is not None:
            query = query.where(game_players.c.player_id == search.player_id)
        if search.game is not None:
            query = query if table is games else query.join(games, games.c.id == game_id)
            query = query.where(games.c.game == search.game)
        if search.updated_after is not None:
            query = query.where(table.c.ended_ms > search.updated_after)
        if before:
            start = tuple_(literal(before[0], time.type), literal(before[1], game_id.type))
            query = query.where(tuple_(time, game_id) < start)
        return [(row[0], row[1]) for row in self._rows(query)]

    def ended_between(self, start: int, end: int, limit: int | None) -> list[str]:
        query = select(games.c.id).where(games.c.ended_ms >= start, games.c.ended_ms < end)
        return [row.id for row in self._rows(query.order_by(games.c.ended_ms).limit(limit))]

    def names_after(self, position: int, limit: int) -> list[tuple[int, str, str | None]]:
        """Each game's position, id and invite code, in the order of storing."""
        query = select(games.c.position, games.c.id, games.c.invite_code)
        query = query.where(games.c.position > position).order_by(games.c.position).limit(limit)
        return [(row[0], row[1], row[2]) for row in self._rows(query)]

    def follow(self, source: Source, game_ids: Sequence[str]) -> None:
        for start in range(0, len(game_ids), PAGE):
            left = game_ids[start : start + PAGE]
            for _ in range(_ATTEMPTS):
                if not (left := syncing.sync(self.database, source, left, adds=False).overtaken):
                    break
            else:
                raise DatabaseUnavailable("the games changed during every attempt")

    def _rows(self, query: Executable, **parameters: object) -> Sequence[Any]:
        return self.database.read(lambda connection: connection.execute(query, parameters).all())
