"""What a card game must provide to be hosted. docs/adding-a-game.md walks through it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, Generic, Literal, Never, Protocol, Self, TypeAlias, cast

from typing_extensions import TypeVar

from cardledger.domain.cards import Card
from cardledger.domain.declarations import BadDeclaration, Shape, shape_of, shapes_by_type
from cardledger.domain.events import LEVELS as LEVELS
from cardledger.domain.events import MatchEvent, Reshuffled
from cardledger.domain.luck import Luck
from cardledger.domain.notation import Notation
from cardledger.domain.options import PRESETS, Option, Starter
from cardledger.domain.shapes import Entry, MatchMove, TurnView, UndoMove
from cardledger.domain.visibility import Shown, shown_of

MATCH_MOVES = shapes_by_type(MatchMove)
MATCH_EVENTS = shapes_by_type(MatchEvent)
MATCH_VISIBILITY = {kind: shown_of(shape) for kind, shape in MATCH_EVENTS.items()}


class Table(Protocol):
    """The whole position of one game, hidden cards included."""

    def copy(self) -> Self:
        """A table that can be evolved without changing this one."""


# A game's table, moves, events and options, and the table as a seat sees it.
T = TypeVar("T", bound=Table, default=Any)
M = TypeVar("M", default=Any)
E = TypeVar("E", default=Any)
O = TypeVar("O", default=Any)  # noqa: E741
V = TypeVar("V", default=Any)

# A bot gets its seat's view, its seat's redacted log, and randomness unrelated to the deck.
Strategy: TypeAlias = Callable[[TurnView[M, O, V], Sequence[Entry[M, E]], Random], M | UndoMove]


@dataclass(frozen=True)
class MatchRules:
    """The rules that all games share, where they have changed since 0.1.0."""

    # Resignations that leave one side end the game. At first they did so only with two seats.
    last_side_wins: bool = True
    # Only the mover's entries make a turn too long. At first, tokens and resignations did too.
    counts_own_entries: bool = True


FIRST_MATCH_RULES = MatchRules(last_side_wins=False, counts_own_entries=False)


class _Visibility(dict[str, Shown]):
    def __init__(self, declared: Mapping[str, Shown], given: Mapping[str, Shown]) -> None:
        super().__init__({**declared, **given})
        self.given = given


@dataclass(frozen=True, kw_only=True)
class Game(Generic[T, M, E, O, V]):
    name: str
    title: str
    rules_version: int
    players: range
    options: Sequence[Option]
    # The first is the default.
    presets: Sequence[str] = PRESETS
    # The declarations behind `M`, `E` and `V`: two unions of TypedDicts, and one TypedDict.
    moves: object = None
    events: object = None
    table_view: type[V] | None = None
    # Each code that `decide` refuses a move with, and an example of its sentence.
    refusals: Mapping[str, str] = field(default_factory=dict)

    # The unshuffled deck.
    deck: Callable[[O], Sequence[Card]]
    new_table: Callable[[O, int], T]
    start: Callable[[Draft[T, E]], None]
    # Emits the events of a move by the seat on turn, or raises a Refusal.
    decide: Callable[[Draft[T, E], int, M], None]
    # Applies a fact in place. It checks no rule, so a stricter rule can't break an old game.
    evolve: Callable[[T, E | MatchEvent], None]
    view: Callable[[T, int | None], V]
    legal_moves: Callable[[T, int], list[M]]
    scores: Callable[[T], list[int]]
    bots: Mapping[str, Strategy[M, O, V, E]]
    rounds: Callable[[O], int] = lambda _options: 1
    # The seats of each side, which win or lose together. Given the options and the players.
    sides: Callable[[O, int], list[list[int]]] = lambda _options, players: [
        [seat] for seat in range(players)
    ]
    # Raises InvalidRequest for options that are valid one by one, but not together.
    check_options: Callable[[O, int], None] = lambda _options, _players: None
    can_take_back: Callable[[Entry[M, E]], bool] = lambda _entry: False
    # The move that a seat which has run out of time must make, where it is not left to a bot.
    timeout_move: Callable[[T, int], M | None] = lambda _table, _seat: None
    match_rules: MatchRules = MatchRules()
    # Words for events and tables, for `replay`.
    notation: Notation = field(default_factory=Notation)
    # What a luck report measures. With none, it leaves the game out.
    luck: Luck | None = None
    # The same game under each earlier `rules_version`, for the logs that began with it.
    earlier: Sequence[Game] = ()
    # Who sees what, by type of event. What is not given is filled in from `events`.
    visibility: Mapping[str, Shown] = field(default_factory=dict)

    def __post_init__(self) -> None:
        shown = {kind: shown_of(shape) for kind, shape in self.event_shapes.items()}
        # `replace` passes on the last game's table, which must not outlive its declarations.
        given = (
            self.visibility.given if isinstance(self.visibility, _Visibility) else self.visibility
        )
        object.__setattr__(self, "visibility", _Visibility(MATCH_VISIBILITY | shown, given))
        if self.move_shapes:
            checks = {kind: shape.allows for kind, shape in self.move_shapes.items()}
            object.__setattr__(self, "notation", replace(self.notation, moves=checks))
        else:
            # Only a game that was written for 0.1.0 declares no moves, and its logs must hold.
            object.__setattr__(self, "match_rules", FIRST_MATCH_RULES)

    @cached_property
    def move_shapes(self) -> dict[str, Shape]:
        return _own_shapes(self.moves, MATCH_MOVES)

    @cached_property
    def event_shapes(self) -> dict[str, Shape]:
        return _own_shapes(self.events, MATCH_EVENTS)

    @cached_property
    def table_shape(self) -> Shape | None:
        return None if self.table_view is None else shape_of(cast(Any, self.table_view))

    def has_move(self, move: object) -> bool:
        """Whether this is a well-formed move of the game, legal or not."""
        if type(move) is not dict or type(kind := move.get("type")) is not str:
            return False
        if kind in MATCH_MOVES:
            return MATCH_MOVES[kind].allows(move)
        checks = self.notation.moves
        return checks is None or (kind in checks and checks[kind](move))


def _own_shapes(union: object, shared: Mapping[str, Shape]) -> dict[str, Shape]:
    own = {} if union is None else shapes_by_type(union)
    for kind in own.keys() & shared.keys():
        raise BadDeclaration(f'{own[kind].name} can\'t be "{kind}", which every game has already.')
    return own


class Draft(Generic[T, E]):
    """A move being decided: its events so far, and a scratch table that has seen them."""

    def __init__(
        self,
        game: Game[T],
        table: T,
        deck_of: Callable[[int], list[Card]],
        reshuffle: Callable[[Iterable[Card]], list[Card]] = list,
        draw_seat: Callable[[], int] = int,
    ) -> None:
        self.table = table.copy()
        self.events: list[Any] = []
        self.end_reason: Literal["completed", "stalemate"] | None = None
        self._evolve = game.evolve
        self._deck_of = deck_of
        self._reshuffle = reshuffle
        self._draw_seat = draw_seat

    def emit(self, event: E, /, **fields: Never) -> None:
        """Add an event, and evolve `table` by it at once."""
        # Games that were written for 0.1.0 give the type, and then the fields by name.
        self._add(cast(E, {"type": event, **fields}) if isinstance(event, str) else event)

    def shuffle(self, round_number: int) -> None:
        """Emit `dealt`, with the round's deck."""
        self._add({"type": "dealt", "round": round_number, "deck": self._deck_of(round_number)})

    def reshuffle(self, cards: Iterable[Card]) -> None:
        """Emit `reshuffled`, with these cards in an order that `verify` can check.

        A move that reshuffles can't be undone.
        """
        deck = self._reshuffle(cards)
        self._add({"type": "reshuffled", "count": len(deck), "deck": deck})

    def first_seat(self, starter: Starter) -> int:
        """The seat that starts the game. If it is drawn, this emits `starter_drawn`."""
        if starter == "seat_0":
            return 0
        seat = self._draw_seat()
        self._add({"type": "starter_drawn", "seat": seat})
        return seat

    def start_turn(self, seat: int) -> None:
        self._add({"type": "turn_started", "seat": seat})

    def resume_turn(self, seat: int) -> None:
        """Give the turn back to the seat that had it last, which put a question to this one."""
        self._add({"type": "turn_started", "seat": seat, "resumed": True})

    def end_game(self, reason: Literal["completed", "stalemate"]) -> None:
        """The best of the game's `scores` win."""
        self.end_reason = reason

    def _add(self, event: E | MatchEvent | Reshuffled) -> None:
        self._evolve(self.table, event)
        self.events.append(event)
