"""Whatever the rules, each move of `hard` can be made with the table's ordinary controls.

`EVERY_RULE=1` plays each preset, and each table of `HOUSE_RULES`.
"""

import os
from collections import Counter
from random import Random

import pytest

from cardledger.domain.cards import PACK
from cardledger.domain.games import GAMES
from tests.domain.test_refusals_in_words import CODE

EVERY_RULE = bool(os.environ.get("EVERY_RULE"))
MOST_MOVES = 30 if EVERY_RULE else 12
# So that a round soon reaches the foot, and can end.
SHORT = {
    "hand_size": 7,
    "foot_size": 5,
    "minimums": [30, 50],
    "natural_books": 0,
    "unnatural_books": 0,
}
TOP_CARD = {"train_pickup": "top_card"}
HOUSE_RULES = {
    "go_fish": [
        (3, {"must_hold": False, "starter": "drawn", "book_size": 2}),
        (6, {"must_hold": False, "next_turn": "asked", "refill": "on_turn", "lucky_draw": True}),
    ],
    "hand_and_foot": [
        (2, {"starter": "drawn", "up_card": True, "keep_card": True, "final_discard": "required"}),
        (2, {"wilds_on_books": "unnatural", "most_wilds": 1, "wild_limit": "equal"}),
        (2, {"wilds_on_books": "none", "book_bonuses": {"7": 1500}, "unnatural_books": 1}),
        (2, {"pickup_needs": "one"}),
        (2, {"pickup_needs": "one", **TOP_CARD, "claim_wilds": True, "wild_books": 1}),
        (2, {"pickup_needs": "pair_or_meld"}),
        (2, {"pickup_needs": "pair_or_meld", **TOP_CARD, "closed_books": True}),
        (7, {"pickup_needs": "never"}),
        (2, {"target_score": 1000, "minimum_scores": [100]}),
        (4, {"teams": True, "ask_partner": True}),
        (6, {"teams": True, "team_size": 3, "ask_partner": True}),
        (8, {"teams": True, "team_size": 2, "ask_partner": True}),
        (8, {"teams": True, "team_size": 4}),
    ],
}
TABLES = [("hand_and_foot", "classic", 4, {})]
if EVERY_RULE:
    TABLES += [(game, preset, 2, {}) for game in HOUSE_RULES for preset in GAMES[game].presets]
    TABLES += [(game, "family", *it) for game, rules in HOUSE_RULES.items() for it in rules]


@pytest.mark.parametrize(("name", "preset", "players", "options"), TABLES, ids=str)
def test_each_hinted_move_can_be_made_by_hand(ada, deals, name, preset, players, options):
    seats = [{"kind": "human", "name": "Ada"}, *[{"kind": "bot"}] * (players - 1)]
    options = (SHORT if name == "hand_and_foot" else {}) | options
    deck = " ".join(Random(players).sample(PACK, len(PACK)))
    game = deals.create(name, deck, seats, preset=preset, options=options)
    ada.enter(f"/#/game/{game.id}", game.tokens[0])
    for _ in range(MOST_MOVES):
        if not ada.waits_for_turn():
            break
        ada.page.evaluate("document.querySelectorAll('dialog').forEach((it) => it.close())")
        with ada.page.expect_response("**/hint") as answer:
            ada.button("Hint").click()
        hint, view = answer.value.json(), game.read(seat=0)
        ada.sees(".notice", hint["reason"])
        assert not CODE.search(
            ada.page.inner_text(".dock .status") + ada.page.inner_text(".notice")
        )
        with ada.moving():
            make(ada, hint["move"], view)
        [entry, *_] = game.read(f"/events?after={view['version']}", seat=0)["entries"]
        assert gist(entry["move"]) == gist(hint["move"])
    assert not [line for line in ada.log() if CODE.search(line) or "undefined" in line]


def make(ada, move, view):
    """A hint has picked the cards."""
    match move["type"]:
        case "ask":
            ada.page.locator(f".askable:has([data-seat='{move['target']}'])").click()
        case "take_train":
            place = 1 if view["options"]["train_pickup"] == "top_card" else move["count"]
            ada.page.locator(f".cars > :nth-last-child({place})").click(position={"x": 8, "y": 20})
        case "answer":
            ada.page.keyboard.press("y" if move["yes"] else "n")
        case kind:
            keys = {"draw": "d", "meld": "m", "discard": "x", "ask_to_go_out": "a", "undo": "u"}
            ada.page.keyboard.press(keys[kind])
    if ada.button("Lay them").count():
        ada.button("Lay them").click()


def gist(move):
    laid = Counter((item["rank"], card) for item in move.get("melds", []) for card in item["cards"])
    return [move["type"], laid, *map(move.get, ("card", "count", "rank", "target", "yes"))]
