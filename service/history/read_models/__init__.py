"""What is learnt across games. Each is a `ReadModel`, and is listed here."""

from cardledger.service.history.read_model import ReadModel

READ_MODELS: list[ReadModel] = []
