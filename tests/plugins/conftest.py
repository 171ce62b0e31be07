import pytest
from crazy_eights import CRAZY_EIGHTS

from cardledger.domain.games import GAMES


@pytest.fixture
def hosted(monkeypatch):
    """Makes a game known in this process alone, as if it were installed."""

    def host(game=CRAZY_EIGHTS):
        monkeypatch.setitem(GAMES, game.name, game)
        return game

    return host
