"""Sockets that have yet to say hello. Anyone can open them, so they take no listener's place."""

from collections.abc import Callable

MOST_NEWCOMERS = 1000


class Newcomers:
    """When there are too many, the one that has waited longest goes, so that none can lock it."""

    def __init__(self) -> None:
        self._waiting: dict[object, Callable[[], None]] = {}

    def add(self, newcomer: object, turn_away: Callable[[], None]) -> None:
        self._waiting[newcomer] = turn_away
        if len(self._waiting) > MOST_NEWCOMERS:
            self._waiting.pop(next(iter(self._waiting)))()

    def discard(self, newcomer: object) -> None:
        self._waiting.pop(newcomer, None)
