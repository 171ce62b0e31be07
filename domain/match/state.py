"""A match as the fold of its log leaves it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from cardledger.domain.events import Result, SeatKind
from cardledger.domain.game import Game
from cardledger.domain.match.setup import Setup
from cardledger.domain.shapes import Status
from cardledger.domain.times import parse_time

# Melding and undoing could otherwise grow one turn, and the log, without end.
LONGEST_TURN_ENTRIES = 500


class Seat(NamedTuple):
    kind: SeatKind
    level: str | None = None
    entropy: str = ""
    resigned: bool = False
    timeouts_in_a_row: int = 0
    resigned_by_timeouts: bool = False
    # How often someone has left it before the deal.
    times_left: int = 0

    @property
    def bot_level(self) -> str | None:
        """The level of the bot that plays this seat, if one does."""
        return "normal" if self.resigned else self.level


class Turn(NamedTuple):
    seat: int
    # The seq and time of the entry that began it.
    seq: int
    at: str
    timed_out: bool = False
    # Time given back after outages: how much in all, in how many entries, and when the last was.
    returned_ms: int = 0
    returns: int = 0
    returned_at: str = ""
    # How many of its entries are not the mover's.
    others: int = 0
    # Whether the turn before it had timed out, which that turn is still if it is resumed.
    follows_timeout: bool = False


class Takeback(NamedTuple):
    """A move that can still be undone, and the table as it was before it."""

    seq: int
    table: Any
    # Whether its entry is the one that says that the turn timed out.
    timed_out: bool = False


@dataclass(slots=True)
class Match:
    id: str
    setup: Setup
    commitment: str
    created_at: str
    seats: list[Seat]
    table: Any
    status: Status = "waiting"
    turn: Turn | None = None
    takebacks: tuple[Takeback, ...] = ()
    result: Result | None = None
    version: int = 0
    head: str = ""
    updated_at: str = ""
    # The time of the latest move or deal, and empty before the first deal.
    moved_at: str = ""
    reshuffles: int = 0
    # How many entries at the end of the log only return time.
    trailing_returns: int = 0
    # How many entries after the first have no move. None of them can be undone.
    asides: int = 0

    @property
    def game(self) -> Game:
        return self.setup.game

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.kind == "open"]

    @property
    def deadline(self) -> int | None:
        """When the person on turn runs out of time. Bots have no deadline."""
        seconds = self.setup.turn_seconds
        if self.turn is None or seconds is None or self.seats[self.turn.seat].bot_level:
            return None
        return parse_time(self.turn.at) + seconds * 1000 + self.turn.returned_ms

    @property
    def turn_is_forfeit(self) -> bool:
        """Whether the rest of this turn is out of its player's hands."""
        turn = self.turn
        if turn is None:
            return False
        uncounted = turn.others if self.setup.game.match_rules.counts_own_entries else turn.returns
        return turn.timed_out or self.version - turn.seq - uncounted >= LONGEST_TURN_ENTRIES

    def copy(self) -> "Match":
        return Match(
            self.id,
            self.setup,
            self.commitment,
            self.created_at,
            self.seats.copy(),
            self.table.copy(),
            self.status,
            self.turn,
            self.takebacks,
            self.result,
            self.version,
            self.head,
            self.updated_at,
            self.moved_at,
            self.reshuffles,
            self.trailing_returns,
            self.asides,
        )
