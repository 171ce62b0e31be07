"""The page's arranging of cards, held to the real rules. It needs no browser, only Node.js."""

import json
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from cardledger.domain.cards import RANK_OF
from cardledger.domain.hand_and_foot.cards import WILD, WILDS
from cardledger.domain.hand_and_foot.laying import cards_in
from tests.browser.selections import random_selection
from tests.domain.seeds import seeds
from tests.support.tables import kinds


@pytest.fixture(scope="module")
def cases():
    """Each selection, with the page's proposal and the ways that the rules allow."""
    selections = [random_selection(seed) for seed in seeds(2000)]
    asked = [{"view": it.position.view(0), "own": it.own, "place": it.place} for it in selections]
    command = ["node", Path(__file__).with_name("propose.mjs")]
    done = subprocess.run(
        command, input=json.dumps(asked), stdout=subprocess.PIPE, text=True, check=True
    )
    answers = json.loads(done.stdout)
    return [(it, page, list(it.ways())) for it, page in zip(selections, answers, strict=True)]


def laid(page):
    return Counter(cards_in(page["move"]["melds"]))


def homes_of_wilds(melds):
    return {item["rank"] for item in melds if not WILDS.isdisjoint(item["cards"])}


def test_the_page_calls_a_move_legal_only_and_always_when_the_rules_do(cases):
    for selection, page, _ in cases:
        assert page["legal"] == bool(selection.events_of(page["move"])), (selection.own, page)
    assert 0.3 < sum(page["legal"] for _, page, _ in cases) / len(cases) < 0.7


def test_cards_that_can_be_laid_in_some_way_are_laid_with_no_others(cases):
    possible = [(selection, page) for selection, page, ways in cases if ways]
    for selection, page in possible:
        assert page["legal"], (selection.own, page)
        assert laid(page) == Counter(selection.picked)
    assert len(possible) > 400


def test_a_marked_train_card_can_be_taken_whatever_is_picked(cases):
    completed = 0
    for selection, page, ways in cases:
        pickups = [it for it in selection.position.legal_moves if it["type"] == "take_train"]
        if any(move["count"] == page["move"].get("count") for move in pickups):
            assert page["legal"], (selection.own, page)
            completed += not ways
    assert completed > 50


def test_a_move_goes_unseen_only_if_the_player_can_have_meant_no_other(cases):
    unseen = [case for case in cases if case[1]["legal"] and case[1]["obvious"]]
    for selection, page, ways in unseen:
        assert laid(page) == Counter(selection.picked)
        assert "book_spoiled" not in kinds(selection.events_of(page["move"]))
        placed = {it["rank"] for it in selection.own if "rank" in it}
        ranks = {RANK_OF[card] for card in selection.picked if card not in WILDS} or {WILD}
        homes = homes_of_wilds(page["move"]["melds"])
        if placed and selection.picked:
            assert placed <= homes
        else:
            assert homes <= ranks | {WILD}
            assert sum(homes_of_wilds(way) <= ranks | homes for way in ways) == 1, page
    assert len(unseen) > 200


def test_a_wild_is_offered_every_meld_that_it_could_go_on_and_no_other(cases):
    offered = [(page, ways) for _, page, ways in cases if ways]
    for page, ways in offered:
        assert set(page["places"]) == set().union(*map(homes_of_wilds, ways)), page
    assert sum(len(page["places"]) > 1 for page, _ in offered) > 100
