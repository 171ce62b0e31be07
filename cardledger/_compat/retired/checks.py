"""Tests of JSON that nobody has vouched for. They tell `true` from 1, and never raise."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from cardledger.domain.cards import CARDS

Check: TypeAlias = Callable[[object], bool]


def is_text(value: object) -> bool:
    return type(value) is str


def is_whole(value: object) -> bool:
    return type(value) is int


def is_object(value: object) -> bool:
    return type(value) is dict


def one_of(words: Iterable[str]) -> Check:
    allowed = frozenset(words)
    return lambda value: type(value) is str and value in allowed


def or_null(check: Check) -> Check:
    return lambda value: value is None or check(value)


def list_of(check: Check, *, least: int = 0) -> Check:
    return lambda value: type(value) is list and len(value) >= least and all(map(check, value))


def object_of(required: Mapping[str, Check], optional: Mapping[str, Check] | None = None) -> Check:
    """An object with the `required` fields, any of the `optional` ones, and no others."""
    needed, checks = required.keys(), {**required, **(optional or {})}

    def fits(value: object) -> bool:
        if type(value) is not dict or not needed <= value.keys():
            return False
        for name, field in value.items():
            if name not in checks or not checks[name](field):
                return False
        return True

    return fits


is_card = one_of(CARDS)
