"""Go Fish's computer opponents. docs/bots.md says how each one plays."""

from cardledger.domain.game import Strategy
from cardledger.domain.go_fish.bots import easy, hard, normal

BOTS: dict[str, Strategy] = {"easy": easy.play, "normal": normal.play, "hard": hard.play}
