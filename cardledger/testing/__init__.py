"""The properties that cardledger's own games are held to, for anyone's."""

from cardledger.testing.checking import BrokenGame, check_game

__all__ = ["BrokenGame", "check_game"]
