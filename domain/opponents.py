"""What a bot may declare beyond its move: its version, its reasons, and what a mistake costs."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import update_wrapper
from random import Random
from typing import Any, Generic, TypeAlias

from typing_extensions import TypeVar

from cardledger.domain.notation import Names
from cardledger.domain.shapes import Entry, TurnView, UndoMove

BOT_VERSION = re.compile(r"[0-9][0-9a-z.+]{0,31}")

M = TypeVar("M", default=Any, covariant=True)
E = TypeVar("E", default=Any)
O = TypeVar("O", default=Any)  # noqa: E741
V = TypeVar("V", default=Any)

# One sentence, given what to call each seat. It is only written if somebody asks.
Reason: TypeAlias = Callable[[Names], str]


@dataclass(frozen=True, slots=True)
class Choice(Generic[M]):
    move: M
    reason: Reason


Chooser: TypeAlias = Callable[
    [TurnView[M, O, V], Sequence[Entry[M, E]], Random], Choice[M | UndoMove] | M | UndoMove
]
# How much worse than the bot's own choice a legal move is, in small whole units such as points.
Regret: TypeAlias = Callable[[TurnView[M, O, V], Sequence[Entry[M, E]], M], float]


class Opponent:
    """A strategy that is made by `@opponent`. Calling it gives the bare move."""

    def __init__(self, choose: Chooser, version: str | None, regret: Regret | None) -> None:
        if version is not None and not BOT_VERSION.fullmatch(version):
            raise ValueError(f"A bot's version is that of a release, like 1.2.0, not {version!r}.")
        update_wrapper(self, choose, updated=())
        self.choose, self.version, self.regret = choose, version, regret

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        chosen = self.choose(*arguments, **named)
        return chosen.move if isinstance(chosen, Choice) else chosen


def opponent(
    *, version: str | None = None, regret: Regret | None = None
) -> Callable[[Chooser], Opponent]:
    """Declare a strategy that may return a `Choice`.

    `version` is the release of its package in which its play last changed. It promises that the
    same view, log and randomness give the same move, on any machine.
    """
    return lambda choose: Opponent(choose, version, regret)


def as_opponent(strategy: Chooser) -> Opponent:
    """A plain function is one that declares nothing."""
    return strategy if isinstance(strategy, Opponent) else Opponent(strategy, None, None)
