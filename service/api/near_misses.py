"""Misspelt query parameters, which would give a wrong answer if they were ignored."""

import re
from collections.abc import Collection

from cardledger.domain.refusal import InvalidRequest
from cardledger.service.api.schemas.base import quoted

# One letter away from a shorter name lie too many unrelated ones: `t` and `ab` from `at`, and
# `set` and `sent` from `seat`.
_SHORTEST_FOR_SLIPS = 4
_SHORTEST_FOR_ANY_TYPO = 5


def refuse_near_misses(given: Collection[str], known: Collection[str]) -> None:
    """Other unknown names are ignored, and so is a near miss that comes with the right name."""
    missing = [name for name in known if name not in given]
    for name in given:
        if name in known:
            continue
        for meant in missing:
            if _is_near_miss(name, meant):
                detail = f'{quoted(name)} is not a parameter. Did you mean "{meant}"?'
                raise InvalidRequest((name,), detail)


def _is_near_miss(name: str, meant: str) -> bool:
    typed, right = _letters(name), _letters(meant)
    first_word = meant.partition("_")[0]
    if typed in (right, first_word):
        return True
    if len(right) < _SHORTEST_FOR_SLIPS:
        return False
    written, wanted = _difference(typed, right)
    swapped = len(written) == 2 and written == wanted[::-1]
    added = len(written) == 1 and not wanted
    if swapped or added or typed == f"{right}es":
        return True
    return len(right) >= _SHORTEST_FOR_ANY_TYPO and len(written) <= 1 and len(wanted) == 1


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _difference(one: str, other: str) -> tuple[str, str]:
    """What is left of each without the start and the end that they share."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    return one, other
