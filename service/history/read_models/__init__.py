"""What is learnt across games. Each is a `ReadModel`, and is listed here."""

from cardledger.service.history.read_model import ReadModel
from cardledger.service.history.read_models.against_bots import AgainstBots
from cardledger.service.history.read_models.changes import RecentChanges
from cardledger.service.history.read_models.luck import PlayersLuck
from cardledger.service.history.read_models.ratings import Ratings
from cardledger.service.history.read_models.statistics import Statistics

READ_MODELS: list[ReadModel] = [
    Statistics(),
    AgainstBots(),
    Ratings(),
    PlayersLuck(),
    RecentChanges(),
]
