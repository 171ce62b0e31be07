"""The games that are hosted."""

from typing import Any

from cardledger.domain.game import Game
from cardledger.domain.go_fish import GO_FISH
from cardledger.domain.hand_and_foot import HAND_AND_FOOT

GAMES: dict[str, Game[Any]] = {game.name: game for game in (GO_FISH, HAND_AND_FOOT)}
