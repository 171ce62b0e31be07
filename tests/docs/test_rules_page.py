"""The rules page's ready-made settings are played to the end."""

import json
import re
from pathlib import Path

from cardledger.arena.play import play_game
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match.setup import Setup
from cardledger.service.api.schemas.requests import NEW_GAME

PAGE = (Path(__file__).parents[2] / "docs" / "rules.md").read_text(encoding="utf-8")
SECTION = PAGE.partition("## Ready-made settings")[2]
SETTINGS = [json.loads(block) for block in re.findall(r"```json\n(.*?)```", SECTION, re.DOTALL)]


def played(number, players):
    """The events of a whole game between bots, whose record must hold."""
    new = NEW_GAME.load({**SETTINGS[number], "seats": [{"kind": "bot"}] * players})
    seats = [{"kind": "bot", "level": "normal"}] * players
    setup = Setup.of(new["game"], seats, preset=new["preset"], options=new["options"])
    game = play_game(setup, ["normal"] * players, "ready-made")
    assert game.failures == []
    assert verify(game.ledger.record()).holds
    return [event for entry in game.ledger.history for event in entry["events"]]


def of_type(events, kind):
    return [event for event in events if event["type"] == kind]


def sides_in(events):
    return [side for sheet in of_type(events, "round_scored") for side in sheet["sides"]]


def test_pairs_with_an_up_card_and_the_partners_permission():
    events = played(0, players=4)
    assert {(it["count"], it["foot"]) for it in of_type(events, "hand_dealt")} == {(13, 13)}
    assert sum(not it["buried"] for it in of_type(events, "card_turned_up")) == 4
    yeses = sum(it["yes"] for it in of_type(events, "partner_answered"))
    assert yeses >= len(of_type(events, "went_out")) > 0


def test_play_to_ten_thousand():
    events = played(1, players=2)
    *earlier, last = (
        max(side["score"] for side in it["sides"]) for it in of_type(events, "round_scored")
    )
    assert max(earlier) < 10_000 <= last
    assert of_type(events, "book_spoiled") == []


def test_three_pairs_and_a_special_book_of_sevens():
    sides = sides_in(played(2, players=6))
    assert [side["seats"] for side in sides[:3]] == [[0, 3], [1, 4], [2, 5]]
    melds = [meld for side in sides for meld in side["melds"]]
    assert max(sum(card[:-1] != it["rank"] for card in it["cards"]) for it in melds) == 3
    assert ("7", "natural") in {(meld["rank"], meld["book"]) for meld in melds}
    for side in sides:
        books = [(meld["book"], meld["rank"] == "7") for meld in side["melds"] if meld["book"]]
        bonuses = [
            300 if kind == "unnatural" else 1500 if sevens else 500 for kind, sevens in books
        ]
        assert side["book_bonus"] == sum(bonuses)
