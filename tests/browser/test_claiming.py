"""The house rules for pickups and wilds, at the table."""

from playwright.sync_api import expect

from tests.browser.positions import play_for, seated
from tests.support.tables import DRAW, discard, lay


def test_a_wild_is_claimed_and_the_player_places_all_three(ada, deals):
    hands = "KH*4 QH*4 7H*4 2C 2D 5C | 4C*5 | 2H 4D*7 6C*7"
    rules = {"minimums": [50, 90], "minimum_scores": [500], "book_bonuses": {"7": 1500}}
    game = seated(ada, deals, hands, "9S 7D 3S", preset="classic", **rules)
    ada.sees(".log", "The train began with the 9 of spades.")
    ada.sees(".rivals .tally", "50 to open")
    play_for(ada, game, DRAW, lay("KH*4 | QH*4 | 7H*4"))
    ada.pick("7D")
    ada.sees(".status", "A natural book of 7s is worth 1,500 points.")
    ada.move("Discard")
    play_for(ada, game, DRAW, discard("2H"))

    ada.button("Take from the 2 of hearts").click()
    ada.sees("dialog", "You take 3 cards from the train, claiming the 2 of hearts.")
    for suit, rank in (("clubs", "7s"), ("diamonds", "kings"), ("hearts", "7s")):
        wild = ada.page.get_by_role("group", name=f"The 2 of {suit} joins the")
        wild.get_by_role("button", name=rank).click()
    ada.move("Lay them")
    laid = {it["rank"]: sorted(it["cards"][4:]) for it in game.read()["table"]["sides"][0]["melds"]}
    assert laid == {"K": ["2D"], "Q": [], "7": ["2C", "2H"]}


def test_a_meld_claims_its_rank_and_a_wild_with_no_place_is_told_why(ada, deals):
    ada.excuse(422)
    rules = {"train_pickup": "top_card", "pickup_needs": "pair_or_meld"}
    hands = "KH*7 QH*4 2C 2D | 4C*5 | QS 4D*6 6C*6"
    game = seated(ada, deals, hands, "7D 3S", **rules, wilds_on_books="none", most_wilds=1)
    play_for(ada, game, DRAW, lay("KH*7 | QH*4 2C"), discard("3S"), DRAW, discard("QS"))
    ada.move("Take from the queen of spades")
    ada.pick("2D")
    ada.sees(".status", "No meld can take this wild.")
    expect(ada.page.locator("button.meld")).to_have_count(0)
    ada.button("Meld").click()
    ada.sees(".notice", "A wild can start a meld with a natural pair.")


def test_the_train_offers_nothing_where_nobody_may_take_it(ada, deals):
    seated(ada, deals, "KH*5", "KS", up_card=True, pickup_needs="never")
    ada.sees(".status", "Draw from the stock.")
    expect(ada.page.get_by_role("img", name="king of spades")).to_be_visible()
    expect(ada.page.locator(".train button")).to_have_count(0)
