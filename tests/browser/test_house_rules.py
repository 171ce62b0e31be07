"""No house rule leaves a player stuck."""

import re

from tests.browser.deals import first_turns


def test_a_partner_is_asked_and_answers(visit, deals):
    seats = [{"kind": "human", "name": name} for name in ("Ada", "Bo", "Cy", "Di")]
    options = {"teams": True, "ask_partner": True, "natural_books": 0, "unnatural_books": 0}
    game = deals.create("hand_and_foot", seats=seats, options=options | {"target_score": 5000})
    ada, cy = visit(), visit()
    ada.enter(f"/#/game/{game.id}", game.tokens[0])
    cy.enter(f"/#/game/{game.id}", game.tokens[2])
    ada.sees(".round", "Playing to 5,000")
    ada.move("Draw")
    ada.move("Ask to go out")
    cy.sees(".status", "Ada asks to go out")
    cy.assert_accessible()
    cy.move("No, not yet")
    ada.sees(".status", "Cy said no, so you can't go out in this turn.")
    assert ada.log()[-2:] == [
        "You asked Cy for permission to go out.",
        "Cy said no, for this turn.",
    ]


def test_a_player_who_must_keep_a_card_is_offered_undo(ada, deals):
    game = deals.hand_and_foot(ada, keep_card=True)
    first_turns(ada, game)
    ada.move("Take from the 9 of hearts")
    ada.pick("9C 9D 9H")
    ada.move("Meld")
    ada.pick("KC KD KH KS")
    ada.move("Meld")
    ada.sees(".status", "You must keep your last card")
    ada.move("Undo")
    assert len(ada.hand()) == 5


def test_a_rank_that_is_not_held_can_be_asked_for(ada, deals):
    deals.go_fish(ada, options={"must_hold": False})
    ada.button("9s").click()
    ada.move("Ask Bo")
    assert "9S" in ada.hand()


def test_the_form_starts_a_classic_game_of_eight_with_a_special_book(ada):
    page = ada.page
    ada.open()
    page.get_by_role("radio", name="Hand and Foot").check()
    page.get_by_label("Your name").fill("Ada")
    page.get_by_role("combobox", name=re.compile("^Players")).select_option("8")
    page.get_by_text("House rules").click()
    page.get_by_role("combobox", name=re.compile("^Preset")).select_option(label="Classic")
    special = page.get_by_role("group", name="Special books")
    special.get_by_label("7").fill("1500")
    special.get_by_label("8").fill("1")
    special.get_by_label("8").fill("")
    ada.button("Start game").click()
    ada.sees(".log", "The draw for the first turn fell to")
    ada.sees(".rivals", "Toad")
    ada.button("Menu").click()
    page.get_by_text("This game's rules").click()
    ada.sees(".rule-sheet", "7: 1500")
