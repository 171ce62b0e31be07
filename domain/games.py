"""The games that are hosted, under each version of their rules."""

from collections import UserDict
from functools import cached_property

from cardledger.domain.game import Game
from cardledger.domain.go_fish import GO_FISH
from cardledger.domain.hand_and_foot import HAND_AND_FOOT
from cardledger.domain.plugins import with_plugins


class _Games(UserDict[str, Game]):
    """Filled on first use, so that a plug-in can import any of our modules as it loads."""

    def __init__(self, games: dict[str, Game] | None = None) -> None:
        if games is not None:
            self.data = games

    @cached_property
    def data(self) -> dict[str, Game]:  # type: ignore[override]
        return with_plugins([GO_FISH, HAND_AND_FOOT])


# By name, each under its newest rules. Using it raises BadPlugin if one is broken.
GAMES = _Games()


class UnknownRules(LookupError):
    """A log names a game, or a version of its rules, that is not installed."""


def rules_of(name: str, version: int) -> Game:
    """The rules that a log began with, and keeps for good."""
    if newest := GAMES.get(name):
        for rules in (newest, *newest.earlier):
            if rules.rules_version == version:
                return rules
    raise UnknownRules(f"version {version} of the rules of {name} is not installed")


def every_version() -> list[Game]:
    """Each game's newest rules come before its earlier ones."""
    return [rules for newest in GAMES.values() for rules in (newest, *newest.earlier)]


def bot_levels() -> list[str]:
    """Those of any game, ours first."""
    return list(dict.fromkeys(level for game in GAMES.values() for level in game.bots))
