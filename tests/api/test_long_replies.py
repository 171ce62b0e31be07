"""A long reply is made a page at a time, and is the same as one made at once."""

import pytest

from cardledger.service.application import updates
from cardledger.service.application.callers import OPERATOR, READERS, Access, Caller
from cardledger.service.store import history, search
from tests.support.clients import KINGS, seqs
from tests.support.tables import DRAW, undo


@pytest.fixture
def game(api):
    game = api.hand_and_foot()
    game.play(0, DRAW, *[KINGS, undo("move")] * 20)
    game.post("operator", "/abort").ok()
    return game


@pytest.fixture
def in_small_pages(monkeypatch):
    """Call it to shorten the pages. It gives a list that grows with each pause between two."""

    def shorten():
        pauses = []
        for module in (history, updates, search):
            monkeypatch.setattr(module, "PAGE", 3)
            monkeypatch.setattr(module, "give_way", lambda: pauses.append(None))
        return pauses

    return shorten


@pytest.mark.parametrize(
    ("route", "query", "least_pauses"),
    [
        ("/record", {}, 14),
        ("/events", {"limit": 1000}, 7),
        ("/events", {"limit": 9}, 2),
        ("/events", {"limit": 10, "after": 3}, 3),
        ("", {"at": 15, "seat": 0}, 4),
    ],
)
def test_a_game_is_read_in_pages(game, in_small_pages, route, query, least_pauses):
    at_once = game.get(0, route, **query).ok()
    pauses = in_small_pages()
    assert game.get(0, route, **query).ok() == at_once
    assert len(pauses) >= least_pauses


def test_a_listing_is_read_in_pages(api, in_small_pages):
    for _ in range(8):
        api.go_fish()
    at_once = api.get("/v1/games", limit=7).ok()
    pauses = in_small_pages()
    assert api.get("/v1/games", limit=7).ok() == at_once
    assert (len(at_once["games"]), len(pauses)) == (7, 2)


def test_a_feed_catches_up_in_pages(api, game, in_small_pages):
    class QuietWatch:
        ended = False

        def wait(self, _seconds):
            return None

    expected = seqs(game.log())
    pauses = in_small_pages()
    access = Access(Caller(OPERATOR, ""), game.id, READERS)
    sent = []
    for update in updates.Feed(api.services.commands, access, QuietWatch(), 0, 15):
        assert len(update.entries) <= 3
        sent += update.entries
        if update.view:
            break
    assert (seqs(sent), len(pauses)) == (expected, 7)
