"""How each player has done against each level of bot."""

from contextlib import suppress

from sqlalchemy import BigInteger, Column, Connection, MetaData, Table, delete

from cardledger.domain.games import UnknownRules
from cardledger.service.history.games import ArchivedGame, Player
from cardledger.service.history.read_models.shared import counts, has_games, sides_of, upsert
from cardledger.service.history.tables import PLAIN_TEXT, CallersText
from cardledger.service.store.errors import CorruptGame

bot_stats = Table(
    "bot_stats",
    MetaData(),
    Column("player_id", CallersText, primary_key=True),
    Column("game", PLAIN_TEXT, primary_key=True),
    Column("level", PLAIN_TEXT, primary_key=True),
    Column("played", BigInteger, nullable=False),
    Column("won", BigInteger, nullable=False),
)


class AgainstBots:
    tables = (bot_stats,)

    def add(self, connection: Connection, game: ArchivedGame) -> None:
        for player in game.players:
            _count(connection, game, player, +1)

    def remove(self, connection: Connection, game: ArchivedGame) -> None:
        for player in game.players:
            if player.player_id is not None:
                self.erase(connection, game, player.player_id)

    def erase(self, connection: Connection, game: ArchivedGame, player_id: str) -> None:
        theirs = delete(bot_stats).where(bot_stats.c.player_id == player_id)
        if has_games(connection, player_id):
            [player] = (it for it in game.players if it.player_id == player_id)
            # A game whose log is damaged, or whose plug-in is gone, must still be erasable.
            with suppress(CorruptGame, UnknownRules):
                _count(connection, game, player, -1)
            theirs = theirs.where(bot_stats.c.played <= 0)
        connection.execute(theirs)


def _count(connection: Connection, game: ArchivedGame, player: Player, by: int) -> None:
    bots = [it for it in game.players if it.kind == "bot"]
    if player.player_id is None or not bots or not counts(game):
        return
    [own_side] = (side for side in sides_of(game) if player.seat in side)
    row = {"player_id": player.player_id, "game": game.game, "played": by, "won": by * player.won}
    levels = {bot.level for bot in bots if bot.seat not in own_side}
    upsert(connection, bot_stats, [{**row, "level": it} for it in levels], adding=("played", "won"))
