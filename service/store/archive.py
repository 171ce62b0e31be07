"""What the store needs of the archive, where finished games are kept outside Redis."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

import orjson

from cardledger.domain.shapes import Entry, Summary
from cardledger.domain.times import parse_time
from cardledger.service.store.errors import CorruptGame
from cardledger.service.store.stored import GameInfo, Outline, Position


class Details(NamedTuple):
    """A game's hash in Redis, still packed, which the archive keeps as it is."""

    position: Position
    info: bytes
    summary: bytes
    adopted: bytes

    def outline(self) -> Outline:
        try:
            summary = orjson.loads(self.summary)
        except orjson.JSONDecodeError as error:
            raise CorruptGame("its summary can't be read") from error
        return Outline(self.position, GameInfo.unpack(self.info), summary)


class Search(NamedTuple):
    """Which games a listing has, and in what order. The latest come first."""

    player_id: str | None = None
    status: str | None = None
    game: str | None = None
    updated_after: int | None = None
    sort: Literal["created", "updated"] = "created"
    # Only where the next move is the player's.
    on_turn: bool = False

    def finds(self, summary: Summary, info: GameInfo) -> bool:
        since = self.updated_after
        return (
            self.status in (None, summary["status"])
            and self.game in (None, summary["game"])
            and (since is None or parse_time(summary["updated_at"]) > since)
            and self.player_id in (None, *(them.player_id for them in info.occupants))
            and (not self.on_turn or self.player_id == _player_on_turn(summary, info))
        )


def _player_on_turn(summary: Summary, info: GameInfo) -> str | None:
    """A bot plays for a seat that has resigned."""
    seat = summary["turn"]
    if seat is None or summary["seats"][seat].get("resigned"):
        return None
    return info.occupants[seat].player_id


class Source(Protocol):
    """Redis, as the archive reads it."""

    def details(self, game_ids: Sequence[str]) -> Mapping[str, Details]: ...

    def deleted(self, game_ids: Sequence[str]) -> set[str]: ...

    def log(self, game_id: str) -> list[Entry]: ...

    def request_keys(self, game_id: str) -> dict[bytes, bytes]: ...


class Archive(Protocol):
    """Every method may raise DatabaseUnavailable. Where Redis has a game too, Redis is right."""

    def name(self) -> str:
        """Random, and kept when the data is moved."""

    def details(self, game_ids: Sequence[str]) -> Mapping[str, Details]: ...

    def log(self, game_id: str) -> Iterator[Entry]:
        """Undone entries included. Raises GameNotFound, or CorruptGame by the last entry."""

    def request_keys(self, game_id: str) -> dict[bytes, bytes]: ...

    def invited_game(self, code: str) -> str | None: ...

    def latest(
        self, search: Search, before: tuple[int, str] | None, limit: int
    ) -> list[tuple[int, str]]:
        """Each game's time, by the search's order, and its id."""

    def ended_between(self, start: int, end: int, limit: int | None) -> list[str]: ...

    def follow(self, source: Source, game_ids: Sequence[str]) -> None:
        """Pass on what has been erased or deleted in Redis, without waiting for the archiver."""
