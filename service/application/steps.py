"""Work that pauses between its steps, so that a batch can take each step together.

All of a move's code is too large for the processor's cache, and one step's is not.
"""

from collections.abc import Generator, Iterable
from itertools import zip_longest
from typing import TypeAlias, TypeVar

T = TypeVar("T")

# Each bare `yield` ends a step. It never waits for anything.
Steps: TypeAlias = Generator[None, None, T]


def in_step(works: Iterable[Steps[None]]) -> None:
    """Everyone's first step, then everyone's second, and so on."""
    for _ in zip_longest(*works):
        pass


def alone(work: Steps[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result
