"""A game as the store holds it: the fold of its log, and what is kept beside the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Final, Literal, NamedTuple, Self, TypeAlias

import orjson

from cardledger.domain.match.evolve import fold, undone_by
from cardledger.domain.match.state import Match
from cardledger.domain.match.view import summary as summarise
from cardledger.domain.shapes import Entry, Json, Summary
from cardledger.service.store.codec import STAMP_BYTES
from cardledger.service.store.errors import CorruptGame

INFO_FORMAT = 1
DEFAULT_POOL = "default"

JoinPolicy: TypeAlias = Literal["invite", "players"]


@dataclass(frozen=True)
class Occupant:
    name: str | None = None
    player_id: str | None = None
    # Tokens are numbered from 0, and those before `oldest_token` are revoked.
    oldest_token: int = 0
    newest_token: int = 0
    # Where the numbers begin since the seat was last left. A game's nth token from here leads to
    # the nth of its rematch.
    first_token: int = 0
    # Whether the seat was created for this `player_id`, and so waits for them while it is open.
    reserved: bool = False

    def nobody(self) -> Self:
        """The seat without its person. Its tokens keep their numbers, so none comes back."""
        return replace(self, name=None, player_id=None, reserved=False)

    def with_tokens_ended(self) -> Self:
        """As many tokens as before, with numbers that none has had."""
        step = self.newest_token + 1 - self.first_token
        return replace(
            self,
            first_token=self.first_token + step,
            oldest_token=self.oldest_token + step,
            newest_token=self.newest_token + step,
        )


@dataclass(frozen=True)
class GameInfo:
    """What must stay out of the log, because it is secret, erasable or no part of the rules."""

    # Both in hex. The seed is published in the record, so tokens have a key of their own.
    seed: str
    token_key: str
    occupants: tuple[Occupant, ...]
    metadata: Json | None = None
    hints: bool = True
    bot_delay_ms: int = 0
    invite_code: str | None = None
    rematch_id: str | None = None
    rematch_of: str | None = None
    rated: bool = False
    pool: str = DEFAULT_POOL
    # A player or guest stacked its deck, so statistics leave it out.
    practice: bool = False
    host_seat: int | None = None
    join_policy: JoinPolicy = "invite"
    # In seconds from its creation.
    fill_with_bots_after: int | None = None
    # How many of its rematches were called off before their deal, and have been replaced.
    offers_called_off: int = 0
    # The next rematch's seed, once someone has asked for its commitment.
    rematch_seed: str | None = None
    # Only such a game gets our seal. An import is not one, and nor is what 0.1.0 finished.
    finished_here: bool = False
    seal: str | None = None
    # How often the invite code has been replaced. `invite_code` stays the first.
    invites_renewed: int = 0

    @property
    def is_closed(self) -> bool:
        """Whether each seat is for one person, named in advance, as in a rematch."""
        return self.invite_code is None

    def with_occupant(self, seat: int, occupant: Occupant) -> Self:
        others = self.occupants
        return replace(self, occupants=(*others[:seat], occupant, *others[seat + 1 :]))

    def seat_of(self, player_id: str) -> int | None:
        for seat, occupant in enumerate(self.occupants):
            if occupant.player_id == player_id:
                return seat
        return None

    def pack(self) -> bytes:
        return orjson.dumps([INFO_FORMAT, self])

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        try:
            version, fields = orjson.loads(packed)
            if version != INFO_FORMAT:
                raise CorruptGame(f"its details are in format {version}, which is unknown")
            return cls(**{**fields, "occupants": tuple(Occupant(**o) for o in fields["occupants"])})
        except (ValueError, TypeError, KeyError) as error:
            raise CorruptGame("its details can't be read") from error


class Position(NamedTuple):
    """Changes whenever anything about a game does, and never comes back."""

    head: str
    # Random, and new with each write of the game's info.
    revision: bytes

    @property
    def shown(self) -> "Position":
        """Changes whenever a view may have. Sealing only adds to the end of the revision."""
        return Position(self.head, self.revision[:STAMP_BYTES])


NOWHERE = Position("", b"")


class Outline(NamedTuple):
    """Enough to list, amend or delete a game. It needs no replay, so a damaged log has one too."""

    position: Position
    info: GameInfo
    summary: Summary


@dataclass
class StoredGame:
    """Shared between requests, so it is never changed in place."""

    # Final and not frozen, which would cost each move a call for each field.
    match: Final[Match]
    info: Final[GameInfo]
    revision: Final[bytes]
    # The newest entries of the log.
    recent: Final[tuple[Entry, ...]]
    # Views as JSON, by who they are for. A move's reply and its feeds need the same ones.
    views: dict[object, orjson.Fragment] = field(default_factory=dict, init=False, compare=False)
    # The part that all seats' views share, by whether it is for the operator.
    shared_views: dict[bool, bytes] = field(default_factory=dict, init=False, compare=False)
    # What that takes from the setup, the seats and the info.
    lasting_views: dict[bool, bytes] = field(default_factory=dict, init=False, compare=False)
    summary: Summary = field(init=False, compare=False)
    position: Position = field(init=False, compare=False)

    def __post_init__(self) -> None:
        self.summary = summarise(self.match)
        self.position = Position(self.match.head, self.revision)

    @property
    def seed(self) -> bytes:
        return bytes.fromhex(self.info.seed)


@contextmanager
def replaying() -> Iterator[None]:
    """Around a fold of entries that were read from Redis, and so may be damaged."""
    try:
        yield
    except (LookupError, TypeError, ValueError) as error:
        raise CorruptGame("its log can't be replayed") from error


def undone_in(entries: list[Entry]) -> list[int]:
    """The seqs that they take out of the log."""
    seqs: list[int] = []
    for entry in entries:
        if (move := entry["move"]) and move["type"] == "undo":
            seqs += undone_by(entry)
    return seqs


def extended(
    game: StoredGame | None, entries: list[Entry], info: GameInfo, revision: bytes, keep: int | None
) -> StoredGame:
    """The game after `entries`, remembering the newest `keep` entries, or all with None."""
    recent = (*game.recent, *entries) if game else tuple(entries)
    if undone := set(undone_in(entries)):
        recent = tuple(entry for entry in recent if entry["seq"] not in undone)
    match = game.match if game and not entries else fold(entries, game.match if game else None)
    after = StoredGame(match, info, revision, recent[-keep:] if keep else recent)
    if game and info is game.info and match.seats == game.match.seats:
        after.lasting_views.update(game.lasting_views)
    return after
