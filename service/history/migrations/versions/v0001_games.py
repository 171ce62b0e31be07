"""Games, their players and their logs."""

import secrets

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, LargeBinary, Text

revision = "0001"
down_revision = None

_TEXT = Text().with_variant(Text(collation="C"), "postgresql")
_POSITION = BigInteger().with_variant(Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "games",
        Column("position", _POSITION, primary_key=True),
        Column("id", _TEXT, nullable=False),
        Column("game", _TEXT, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
        Column("ended_ms", BigInteger, nullable=False),
        Column("reason", _TEXT, nullable=False),
        Column("rated", Boolean, nullable=False),
        Column("pool", _TEXT, nullable=False),
        Column("metadata", Text),
        Column("invite_code", _TEXT),
        Column("head", _TEXT, nullable=False),
        Column("revision", LargeBinary, nullable=False),
        Column("summary", LargeBinary, nullable=False),
        Column("info", LargeBinary, nullable=False),
        Column("adopted", LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("games_by_id", "games", ["id"], unique=True)
    op.create_index("games_by_invite", "games", ["invite_code"])
    op.create_table(
        "game_players",
        Column("game_id", _TEXT, primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("player_id", _TEXT),
        Column("name", _TEXT),
        Column("kind", _TEXT, nullable=False),
        Column("level", _TEXT),
        Column("score", BigInteger),
        Column("won", Boolean, nullable=False),
        Column("resigned", Boolean, nullable=False),
        Column("created_ms", BigInteger, nullable=False),
        Column("ended_ms", BigInteger, nullable=False),
    )
    for order, time in (("creation", "created_ms"), ("end", "ended_ms")):
        op.create_index(f"games_by_{order}", "games", [time, "id"])
        op.create_index(f"games_by_game_and_{order}", "games", ["game", time, "id"])
        op.create_index(f"game_players_by_{order}", "game_players", ["player_id", time, "game_id"])
    op.create_table(
        "game_logs",
        Column("position", _POSITION, primary_key=True, autoincrement=False),
        Column("entries", LargeBinary, nullable=False),
        Column("request_keys", LargeBinary, nullable=False),
    )
    fences = op.create_table(
        "fences",
        Column("stripe", Integer, primary_key=True, autoincrement=False),
        Column("writes", BigInteger, nullable=False),
    )
    op.bulk_insert(fences, [{"stripe": stripe, "writes": 0} for stripe in range(1024)])
    identity = op.create_table("archive_identity", Column("name", _TEXT, primary_key=True))
    op.bulk_insert(identity, [{"name": secrets.token_hex(8)}])
