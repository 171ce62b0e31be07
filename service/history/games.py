"""An archived game as a plain value, and reading them in the order in which they were stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Self

import orjson
from sqlalchemy import ColumnElement, Connection, bindparam, select

from cardledger.domain.events import Result, SeatKind
from cardledger.domain.ledger.record import record_of, with_seal
from cardledger.domain.match.evolve import fold
from cardledger.domain.match.view import summary as summarise
from cardledger.domain.shapes import Entry, Json, Summary
from cardledger.domain.times import parse_time
from cardledger.service.history.packing import pack_log, unpack_log
from cardledger.service.history.tables import game_logs, games
from cardledger.service.store.archive import Details
from cardledger.service.store.errors import CorruptGame
from cardledger.service.store.stored import GameInfo, Position


class Player(NamedTuple):
    """Whoever had a seat. An erased player has no id and no name."""

    seat: int
    player_id: str | None
    name: str | None
    kind: SeatKind
    level: str | None
    score: int | None
    won: bool
    resigned: bool


@dataclass(frozen=True)
class ArchivedGame:
    summary: Summary
    info: GameInfo = field(repr=False)
    head: str
    packed_log: bytes = field(repr=False)
    # Its place in the order of storing, and 0 until it has one.
    position: int = 0

    @classmethod
    def of(cls, entries: list[Entry], info: GameInfo) -> Self:
        """From a finished game's whole log, undone entries included."""
        match = fold(entries, None)
        return cls(summarise(match), info, match.head, pack_log(entries))

    @property
    def id(self) -> str:
        return self.summary["id"]

    @property
    def game(self) -> str:
        return self.summary["game"]

    @property
    def ended_ms(self) -> int:
        return parse_time(self.summary["updated_at"])

    @property
    def result(self) -> Result:
        if (result := self.summary["result"]) is None:
            raise ValueError("Only a finished game is archived.")
        return result

    @property
    def metadata(self) -> Json | None:
        return self.info.metadata

    @property
    def rated(self) -> bool:
        return self.info.rated

    @property
    def pool(self) -> str:
        return self.info.pool

    @cached_property
    def players(self) -> list[Player]:
        """One for each seat, bots and empty seats included."""
        scores, winners = self.result["scores"], self.result["winners"]
        seats = zip(self.summary["seats"], self.info.occupants, strict=True)
        return [
            Player(
                number,
                them.player_id,
                them.name,
                seat["kind"],
                seat.get("level"),
                scores[number] if number < len(scores) else None,
                number in winners,
                seat.get("resigned", False),
            )
            for number, (seat, them) in enumerate(seats)
        ]

    @cached_property
    def record(self) -> Json:
        """Unpacked when it is first asked for. Raises CorruptGame."""
        entries = list(unpack_log(self.packed_log, self.info.seed, self.head))
        names = [them.name for them in self.info.occupants]
        record = record_of(self.id, bytes.fromhex(self.info.seed), names, entries)
        return with_seal(record, self.info.seal)


def stored_after(
    connection: Connection, position: int, limit: int, *conditions: ColumnElement[bool]
) -> list[ArchivedGame]:
    """The games that follow a position, in order. A game stored later never comes before them."""
    query = _WHOLE.where(games.c.position > position, *conditions)
    return list(map(_game_in, connection.execute(query.order_by(games.c.position).limit(limit))))


def with_ids(connection: Connection, game_ids: Sequence[str]) -> list[ArchivedGame]:
    return list(map(_game_in, connection.execute(_WHOLE.where(games.c.id.in_(game_ids)))))


def details_of(connection: Connection, game_ids: Sequence[str]) -> dict[str, Details]:
    return {
        game_id: Details(Position(head, revision), *rest)
        for game_id, head, revision, *rest in connection.execute(_DETAILS, {"ids": list(game_ids)})
    }


_DETAILS = select(*games.c["id", "head", "revision", "info", "summary", "adopted"]).where(
    games.c.id.in_(bindparam("ids", expanding=True))
)
_WHOLE = select(
    games.c.summary, games.c.info, games.c.head, game_logs.c.entries, games.c.position
).outerjoin_from(games, game_logs, games.c.position == game_logs.c.position)


def _game_in(row: Sequence[Any]) -> ArchivedGame:
    summary, info, head, packed_log, position = row
    try:
        outline = orjson.loads(summary)
    except orjson.JSONDecodeError as error:
        raise CorruptGame(f"the summary at position {position} can't be read") from error
    return ArchivedGame(outline, GameInfo.unpack(info), head, packed_log or b"", position)
