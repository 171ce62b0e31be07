"""Hand and Foot's computer opponents. docs/bots.md says how each one plays."""

from domain.game import Strategy
from domain.hand_and_foot.bots import easy, hard, normal

BOTS: dict[str, Strategy] = {"easy": easy.play, "normal": normal.play, "hard": hard.play}
