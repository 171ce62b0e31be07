"""Each player's luck, for each kind of game. It always equals that of the archived games."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress

import orjson
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    LargeBinary,
    MetaData,
    Table,
    bindparam,
    delete,
    insert,
    select,
)

from cardledger.domain.ledger.luck import Sums, luck_in
from cardledger.domain.ledger.luck_report import luck_report
from cardledger.domain.shapes import Json
from cardledger.service.history.games import ArchivedGame, Player
from cardledger.service.history.packing import unpack_unhashed
from cardledger.service.history.read_models.shared import has_games, upsert
from cardledger.service.history.tables import PLAIN_TEXT, POSITION, CallersText
from cardledger.service.store.errors import CorruptGame

player_luck = Table(
    "player_luck",
    MetaData(),
    Column("player_id", CallersText, primary_key=True),
    Column("game", PLAIN_TEXT, primary_key=True),
    Column("measure", PLAIN_TEXT, primary_key=True),
    *(Column(name, BigInteger, nullable=False) for name in Sums._fields),
)

# What each game added, by seat, so that it can be taken out again without its log.
game_luck = Table(
    "game_luck",
    MetaData(),
    Column("position", POSITION, primary_key=True, autoincrement=False),
    Column("seats", LargeBinary, nullable=False),
)

_ADD_GAME = insert(game_luck)
_THEIRS = select(player_luck).where(player_luck.c.player_id == bindparam("them"))


class PlayersLuck:
    tables = (player_luck, game_luck)

    def add(self, connection: Connection, game: ArchivedGame) -> None:
        players = [it for it in game.players if it.player_id is not None]
        # A damaged log must not keep a rebuild from counting the game's result.
        with suppress(CorruptGame):
            if players and (seats := luck_in(unpack_unhashed(game.packed_log))):
                packed = orjson.dumps(seats, default=list)
                connection.execute(_ADD_GAME, {"position": game.position, "seats": packed})
                _count(connection, game, packed, players, +1)

    def remove(self, connection: Connection, game: ArchivedGame) -> None:
        for player in game.players:
            if player.player_id is not None:
                self.erase(connection, game, player.player_id)
        connection.execute(delete(game_luck).where(game_luck.c.position == game.position))

    def erase(self, connection: Connection, game: ArchivedGame, player_id: str) -> None:
        theirs = delete(player_luck).where(player_luck.c.player_id == player_id)
        if has_games(connection, player_id):
            added = select(game_luck.c.seats).where(game_luck.c.position == game.position)
            if packed := connection.scalar(added):
                players = [it for it in game.players if it.player_id == player_id]
                _count(connection, game, packed, players, -1)
            theirs = theirs.where(player_luck.c.games <= 0)
        connection.execute(theirs)


def luck_of(connection: Connection, player_id: str, game: str | None = None) -> Json:
    """It names no other player, so the player may see all of it."""
    totals: defaultdict[str, dict[str, Sums]] = defaultdict(dict)
    for row in connection.execute(_THEIRS, {"them": player_id}).mappings():
        if game in (None, row["game"]):
            totals[row["game"]][row["measure"]] = Sums(*(row[name] for name in Sums._fields))
    return luck_report(totals)


def _count(
    connection: Connection, game: ArchivedGame, packed: bytes, players: Iterable[Player], by: int
) -> None:
    seats = orjson.loads(packed)
    rows = [
        {"player_id": player.player_id, "game": game.game, "measure": measure}
        | {name: by * value for name, value in zip(Sums._fields, sums, strict=True)}
        for player in players
        for measure, sums in seats[player.seat].items()
    ]
    upsert(connection, player_luck, rows, adding=Sums._fields)
