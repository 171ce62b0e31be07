"""How a game is written down: its moves in a record, and its events and table in words."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from cardledger.domain.cards import Card, in_order

# What to call each seat.
Names: TypeAlias = Sequence[str]
Check: TypeAlias = Callable[[object], bool]

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


@dataclass(frozen=True, kw_only=True)
class Notation:
    """A game that leaves all of this out still verifies, and replays as bare events and views."""

    # The check of each type of move. `Game` fills it in from the moves that it declares.
    moves: Mapping[str, Check] | None = None
    # The lines that tell an event, given the table just after it. None leaves it to the match.
    tell: Callable[[Any, Any, Names], list[str] | None] = lambda _event, _table, _names: None
    # The lines that show a table, hidden cards included.
    lay_out: Callable[[Any, Names], list[str]] | None = None


def spelled(cards: Iterable[Card]) -> str:
    return " ".join(cards) or "nothing"


def fanned(cards: Iterable[Card]) -> str:
    """Cards as a player would hold them."""
    return spelled(in_order(cards))


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = words
    return f"{', '.join(most)} {joiner} {last}" if most else last


def in_words(number: int) -> str:
    """A small number as it is written in a sentence."""
    return _SMALL_NUMBERS[number] if 0 <= number < len(_SMALL_NUMBERS) else f"{number:,}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
