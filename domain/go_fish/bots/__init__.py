"""Go Fish's computer opponents. docs/bots.md says how each one plays."""

from cardledger.domain.game import Strategy
from cardledger.domain.go_fish.bots import easy, hard, normal
from cardledger.domain.go_fish.events import Event
from cardledger.domain.go_fish.moves import Move
from cardledger.domain.go_fish.options import Options
from cardledger.domain.go_fish.view import TableView

BOTS: dict[str, Strategy[Move, Options, TableView, Event]] = {
    "easy": easy.play,
    "normal": normal.play,
    "hard": hard.play,
}
