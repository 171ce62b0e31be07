"""What a card game must provide to be hosted. docs/adding-a-game.md walks through it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Generic, Protocol, Self, TypeAlias, TypeVar

from cardledger.domain.cards import Card
from cardledger.domain.notation import Notation
from cardledger.domain.options import Option
from cardledger.domain.shapes import Entry, Event, Json, Move, Options, View
from cardledger.domain.visibility import Shown

LEVELS = ("easy", "normal", "hard")

# A bot gets its seat's view, its seat's redacted log, and randomness unrelated to the deck.
Strategy: TypeAlias = Callable[[View, Sequence[Entry], Random], Move]


class Table(Protocol):
    """The whole position of one game, hidden cards included."""

    def copy(self) -> Self:
        """A table that can be evolved without changing this one."""


T = TypeVar("T", bound=Table)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[T]):
    name: str
    title: str
    rules_version: int
    players: range
    options: Sequence[Option]
    # The unshuffled deck.
    deck: Callable[[Options], Sequence[Card]]
    new_table: Callable[[Options, int], T]
    start: Callable[[Draft[T]], None]
    # Emits the events of a move by the seat on turn, or raises a Refusal.
    decide: Callable[[Draft[T], int, Move], None]
    # Applies a fact in place. It checks no rule, so a stricter rule can't break an old game.
    evolve: Callable[[T, Event], None]
    view: Callable[[T, int | None], Json]
    legal_moves: Callable[[T, int], list[Move]]
    scores: Callable[[T], list[int]]
    visibility: Mapping[str, Shown]
    bots: Mapping[str, Strategy]
    rounds: Callable[[Options], int] = lambda _options: 1
    # Raises InvalidRequest for options that are valid one by one, but not together.
    check_options: Callable[[Options, int], None] = lambda _options, _players: None
    can_take_back: Callable[[Entry], bool] = lambda _entry: False
    # What `verify` and `replay` need: the shapes of moves, and words for events and tables.
    notation: Notation = field(default_factory=Notation)


class Draft(Generic[T]):
    """A move being decided: its events so far, and a scratch table that has seen them."""

    def __init__(self, game: Game[T], table: T, deck_of: Callable[[int], list[Card]]) -> None:
        self.table = table.copy()
        self.events: list[Event] = []
        self.end_reason: str | None = None
        self._evolve = game.evolve
        self._deck_of = deck_of

    def emit(self, kind: str, /, **fields: object) -> None:
        event = {"type": kind, **fields}
        self._evolve(self.table, event)
        self.events.append(event)

    def shuffle(self, round_number: int) -> None:
        self.emit("dealt", round=round_number, deck=self._deck_of(round_number))

    def start_turn(self, seat: int) -> None:
        self.emit("turn_started", seat=seat)

    def end_game(self, reason: str) -> None:
        self.end_reason = reason
