"""The games that are hosted."""

from typing import Any

from domain.game import Game
from domain.go_fish import GO_FISH
from domain.hand_and_foot import HAND_AND_FOOT

GAMES: dict[str, Game[Any]] = {game.name: game for game in (GO_FISH, HAND_AND_FOOT)}
