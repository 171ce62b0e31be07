import re

import pytest
from playwright.sync_api import expect

from tests.browser.deals import first_turns, meld_every_card
from tests.browser.visitor import PHONE

# The cards of the hand that a finger can't land on.
OUT_OF_REACH = """(cards) => cards.filter((card) => {
    const {x, y, width, height} = card.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return width < 24 || height < 24 || !card.contains(hit);
}).map((card) => card.dataset.card)"""


def test_a_whole_game_is_played_by_clicking_and_ends_with_its_score_sheet(ada, deals):
    meld_every_card(ada, deals.hand_and_foot(ada, unnatural_books=0))

    ada.sees(".result h2", "You win!")
    assert ada.sheet() == [
        ["", "Cards melded", "Books", "Cards left", "This round"],
        ["Ada", "140", "500", "0", "640"],
        ["Bo", "0", "0", "\N{MINUS SIGN}105", "\N{MINUS SIGN}105"],
    ]
    assert "You melded three 9s, then picked up the foot." in ada.log()
    assert "Bo drew 2 cards." in ada.log()
    ada.assert_accessible()


def test_a_round_that_is_not_the_last_shows_its_sheet_and_play_goes_on(ada, deals):
    meld_every_card(ada, deals.hand_and_foot(ada, unnatural_books=0, minimums=[50, 90]))
    ada.sees("dialog", "Round 1: Ada went out")
    ada.button("Close").click()
    ada.sees(".round", "Round 2 of 2")
    ada.button("Scores").click()
    assert ada.sheet()[1][-1] == "640"


def test_an_opening_is_set_aside_with_a_running_total_and_the_servers_verdict(ada, deals):
    ada.excuse(422)
    game = deals.hand_and_foot(ada)
    ada.move("Draw")
    ada.pick("KH KS KD")
    ada.button("Set aside").click()
    ada.sees(".opening", "30 of 50 points")
    ada.sees(".opening", "Your opening is worth 30 points, and round 1 needs 50.")
    ada.pick("9C 9D 5C 5D 5H")
    ada.button("Set aside").click()
    ada.sees(".opening", "65 of 50 points")
    ada.button("Put back the 9s").click()
    ada.pick("5S")
    ada.assert_accessible()
    ada.button("Add to Meld of 5s: 3 cards, 0 wild").click()
    ada.sees(".opening", "Ready to open.")
    assert ada.hand() == ["4H", "9C", "9D"]
    assert not game.read()["table"]["sides"][0]["opened"]

    ada.move("Open 50/50")
    assert ada.log()[-1] == "You melded three kings, four 5s, then opened with 50 points."


def test_a_card_stays_set_aside_when_its_twin_is_discarded(ada, deals):
    ada.excuse(422)
    ada.join(deals.create("hand_and_foot", "KH KH").invite_code)
    ada.move("Draw")
    twins = ada.page.locator(".hand [data-card=KH]")
    twins.last.click()
    ada.button("Set aside").click()
    twins.first.click()
    ada.move("Discard")
    ada.sees(".opening", "10 of 50 points")


def test_a_refusal_shows_the_servers_sentence_and_changes_nothing(ada, deals):
    ada.excuse(422)
    first_turns(ada, deals.hand_and_foot(ada))
    ada.button("Take from the 4 of hearts, not available").click()
    ada.sees(".notice", "To claim the 4 of hearts you must hold two natural 4s.")
    assert ada.hand() == ["9C", "9D"]
    ada.assert_accessible()


@pytest.mark.parametrize("selected", ["", "9C 9D"])
def test_a_top_card_is_melded_as_it_is_taken(ada, deals, selected):
    first_turns(ada, deals.hand_and_foot(ada, train_pickup="top_card"))
    ada.pick(selected)
    if not selected:
        ada.button("Take from the 9 of hearts").click()
    ada.move("Take from the 9 of hearts" if selected else "Lay them")
    expect(ada.page.get_by_role("img", name="Meld of 9s: 3 cards, 0 wild")).to_be_visible()
    assert ada.hand() == ["4H"]


def test_must_undo_says_why_and_the_undo_reaches_every_screen(visit, ada, deals):
    game = deals.hand_and_foot(ada)
    onlooker = visit()
    onlooker.enter(f"/#/game/{game.id}", game.spectator_token)
    meld_every_card(ada, game)
    ada.sees(".status", "no card left to discard, so you must undo")
    ada.sees(".status", "To go out you need 1 unnatural book.")
    onlooker.sees(".log", "Ada melded one wild onto the 5s")

    ada.move("Undo")
    assert ada.hand() == ["2C"]
    expect(ada.page.get_by_role("img", name="Natural book of kings: 7 cards")).to_be_visible()
    onlooker.sees(".log", "Ada took back 1 move.")
    assert not any("onto the 5s" in line for line in ada.log() + onlooker.log())

    ada.pick("2C")
    ada.move(ada.button(re.compile("Add to Natural book of kings")))
    ada.sees(".meld.unnatural", "Unnatural 8")
    ada.move("Undo the whole turn")
    assert ada.hand() == ["KC", "KD", "KH", "KS", "2C"]


def test_every_one_of_forty_cards_can_be_tapped_at_360_pixels(visit, deals):
    seats = [{"kind": "human", "name": "Ada"}, {"kind": "human", "name": "Bo"}]
    game = deals.create("hand_and_foot", seats=seats, options={"hand_size": 14})
    for seat in (0, 1) * 24:
        game.play("discard", seat, card=game.play("draw", seat)["table"]["hand"][0])
    ada = visit(size=PHONE, has_touch=True)
    ada.enter(f"/#/game/{game.id}", game.tokens[0])
    ada.move("Draw")

    cards = ada.page.locator(".hand button")
    expect(cards).to_have_count(40)
    assert cards.evaluate_all(OUT_OF_REACH) == []
    for part in (".actions", ".stock", ".cars > :last-child"):
        expect(ada.page.locator(part)).to_be_in_viewport(ratio=0.9)
    ada.assert_accessible()
    cards.nth(20).tap()
    ada.move("Discard")
    expect(cards).to_have_count(39)
