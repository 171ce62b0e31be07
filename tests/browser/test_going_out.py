"""The table says what going out is waiting for, a partner's answer included."""

from playwright.sync_api import expect

from tests.browser.positions import play_for, seated
from tests.support.tables import DRAW, discard, lay

THREE_PAIRS = {"players": 6, "teams": True, "team_size": 2, "ask_partner": True}


def test_a_partner_is_asked_out_of_turn_and_the_answer_binds_one_turn(visit, ada, deals):
    hands = "KH*5 | 9C*5 | 3S*5 | 4C*5 | 3S 4D*4 | 6C*5 | 5C*5 | 8C*5"
    stock = "KS KS" + " 3C 3C" * 2 + " 5D 5D" + " 3C 3C" * 2 + " 9D 9D"
    rules = {**THREE_PAIRS, "unnatural_books": 0, "minimums": [50]}
    game = seated(ada, deals, hands, stock, clock=600, **rules)
    di = visit()
    di.enter(f"/#/game/{game.id}", game.tokens[3])
    play_for(ada, game, DRAW, lay("KH*5 KS KS"))
    ada.sees(".status", "To go out you need Di to reach the foot.")

    ada.move("Ask to go out")
    ada.sees(".status", "Waiting for Di's answer")
    expect(di.page).to_have_title("Ada asks to go out · Hand and Foot")
    di.sees(".status", "Yes lets Ada end the round in this turn, and no forbids it.")
    di.sees(".status", "But you must reach your foot first. Silence is a yes.")
    di.assert_accessible()
    with di.moving():
        di.page.keyboard.press("n")
    ada.sees(".status", "Di said no, so you can't go out in this turn.")
    play_for(ada, game, lay("9C*5"))
    ada.sees(".status", "To go out you need Di to reach the foot and a yes from Di, who said no.")

    passing = (DRAW, discard("3C"))
    play_for(ada, game, {"type": "undo"}, discard("9C"), *passing * 2)
    play_for(ada, game, DRAW, lay("5C*5 5D 5D"), discard("8C"), *passing * 2, DRAW)
    ada.sees(".status", "To go out, first ask Di.")
    ada.move("Ask to go out")
    di.sees(".status", "Your cards would cost 20 points.")
    di.move("Yes, go out")
    ada.sees(".status", "Di said yes.")
    ada.pick("9C 9C 9C 9C 9D 9D")
    ada.move("Meld")
    ada.sees(".result h2", "Ada and Di win")


def test_must_undo_names_only_what_is_missing(ada, deals):
    rules = {"keep_card": True, "final_discard": "required", "closed_books": True}
    game = seated(
        ada, deals, "KH*5 | 9C*4 7C", "KS KS", **rules, natural_books=2, unnatural_books=0
    )
    play_for(ada, game, DRAW, lay("KH*5 KS KS"), lay("9C*4"))
    expect(ada.page.locator(".status p")).to_have_text(
        "Your turn You must keep your last card, so you must undo."
        " To go out you need 1 more natural book."
    )
