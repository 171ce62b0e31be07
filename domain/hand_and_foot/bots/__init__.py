"""Hand and Foot's computer opponents. docs/bots.md says how each one plays."""

from cardledger.domain.game import Strategy
from cardledger.domain.hand_and_foot.bots import easy, hard, normal
from cardledger.domain.hand_and_foot.events import Event
from cardledger.domain.hand_and_foot.moves import Move
from cardledger.domain.hand_and_foot.options import Options
from cardledger.domain.hand_and_foot.view import TableView

BOTS: dict[str, Strategy[Move, Options, TableView, Event]] = {
    "easy": easy.play,
    "normal": normal.play,
    "hard": hard.play,
}
