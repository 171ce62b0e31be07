"""The archive's tables, as the newest migration leaves them."""

import re

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Dialect,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

# Compared byte by byte, as Redis does, whatever the database's locale.
PLAIN_TEXT = Text().with_variant(Text(collation="C"), "postgresql")
# SQLite numbers rows only by an INTEGER, which has 64 bits there.
POSITION = BigInteger().with_variant(Integer(), "sqlite")
STRIPES = 1024


class CallersText(TypeDecorator[str]):
    """Any text that a caller chose. PostgreSQL refuses NUL, so that is stored as U+FFFF and `0`."""

    impl = PLAIN_TEXT
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> str | None:
        return value and value.replace("\uffff", "\uffff1").replace("\0", "\uffff0")

    def process_result_value(self, value: str | None, dialect: Dialect) -> str | None:
        return value and re.sub("\uffff(.)", lambda it: "\0" if it[1] == "0" else "\uffff", value)


SCHEMA = MetaData()

games = Table(
    "games",
    SCHEMA,
    # The order of storing, which is also the order of committing. None is used twice.
    Column("position", POSITION, primary_key=True),
    Column("id", PLAIN_TEXT, nullable=False),
    Column("game", PLAIN_TEXT, nullable=False),
    Column("created_ms", BigInteger, nullable=False),
    Column("ended_ms", BigInteger, nullable=False),
    Column("reason", PLAIN_TEXT, nullable=False),
    Column("rated", Boolean, nullable=False),
    Column("pool", CallersText, nullable=False),
    Column("metadata", Text),
    Column("invite_code", PLAIN_TEXT),
    Column("head", PLAIN_TEXT, nullable=False),
    # These four are as in the game's hash in Redis.
    Column("revision", LargeBinary, nullable=False),
    Column("summary", LargeBinary, nullable=False),
    Column("info", LargeBinary, nullable=False),
    Column("adopted", LargeBinary, nullable=False),
    Index("games_by_id", "id", unique=True),
    Index("games_by_invite", "invite_code"),
    Index("games_by_creation", "created_ms", "id"),
    Index("games_by_end", "ended_ms", "id"),
    Index("games_by_game_and_creation", "game", "created_ms", "id"),
    Index("games_by_game_and_end", "game", "ended_ms", "id"),
    sqlite_autoincrement=True,
)

game_players = Table(
    "game_players",
    SCHEMA,
    Column("game_id", PLAIN_TEXT, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("player_id", CallersText),
    Column("name", CallersText),
    Column("kind", PLAIN_TEXT, nullable=False),
    Column("level", PLAIN_TEXT),
    Column("score", BigInteger),
    Column("won", Boolean, nullable=False),
    Column("resigned", Boolean, nullable=False),
    # Copied from the game, so that a page of a player's games is one range of an index.
    Column("created_ms", BigInteger, nullable=False),
    Column("ended_ms", BigInteger, nullable=False),
    Index("game_players_by_creation", "player_id", "created_ms", "game_id"),
    Index("game_players_by_end", "player_id", "ended_ms", "game_id"),
)

# Apart from `games`, so that a query across games reads none of the bulk.
game_logs = Table(
    "game_logs",
    SCHEMA,
    Column("position", POSITION, primary_key=True, autoincrement=False),
    Column("entries", LargeBinary, nullable=False),
    Column("request_keys", LargeBinary, nullable=False),
)

# Each game belongs to one stripe, whose count goes up whenever the game is written or deleted.
fences = Table(
    "fences",
    SCHEMA,
    Column("stripe", Integer, primary_key=True, autoincrement=False),
    Column("writes", BigInteger, nullable=False),
)

# One row, with a random name by which Redis knows this archive from another.
identity = Table("archive_identity", SCHEMA, Column("name", PLAIN_TEXT, primary_key=True))
