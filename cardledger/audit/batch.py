"""Working through many games or files: progress, a line for each failure, and a tally."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sized
from typing import NamedTuple, TypeVar

from tqdm import tqdm

from cardledger.audit.terminal import say
from cardledger.domain.notation import counted

_WORTH_A_BAR = 20

T = TypeVar("T")


class Outcome(NamedTuple):
    word: str
    # A line on what went wrong, if anything did.
    complaint: str | None = None


def work_through(
    items: Iterable[T],
    noun: str,
    work: Callable[[T], Outcome],
    exit_codes: Mapping[str, int],
    *,
    err: bool = False,
) -> int:
    """Gives the highest exit code. The tally is printed even if the run is cut short."""
    words: Counter[str] = Counter()
    total = len(items) if isinstance(items, Sized) else None
    watched = sys.stderr and sys.stderr.isatty() and (total is None or total >= _WORTH_A_BAR)
    try:
        with tqdm(
            items, total=total, unit=f" {noun}s", leave=False, disable=not watched
        ) as progress:
            for item in progress:
                word, complaint = work(item)
                words[word] += 1
                if complaint:
                    with tqdm.external_write_mode(nolock=True):
                        say([complaint], err=True)
    finally:
        counts = [f"{word} {words[word]:,}" for word in exit_codes if words[word]]
        total = max(total or 0, words.total())
        if left := total - words.total():
            counts.append(f"not reached {left:,}")
        say([f"{counted(total, noun)}{': ' if counts else ''}{', '.join(counts)}."], err=err)
    return max((exit_codes[word] for word in words), default=0)
