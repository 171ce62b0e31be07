"""The page lays only cards that the player picked or saw, and loses none that they set aside."""

import re

from playwright.sync_api import expect

from tests.browser.positions import play_for, seated
from tests.browser.wire import Wire, refusal
from tests.support.tables import DRAW, discard, lay


def melds(game):
    return [" ".join(meld["cards"]) for meld in game.read()["table"]["sides"][0]["melds"]]


def targets(ada):
    return ada.page.locator("button.meld").evaluate_all("(all) => all.map((it) => it.dataset.rank)")


def test_a_wild_goes_where_it_must_and_otherwise_the_page_asks(ada, deals):
    game = seated(ada, deals, "KH*7 5C 5D 5H KC QH QS QD 2C", stock="JH JS")
    play_for(ada, game, DRAW, lay("KH*7 | 5C 5D 5H"))
    opened = melds(game)

    ada.pick("KC QH QS QD 2C")
    ada.button("Meld").click()
    expect(ada.button("queens")).to_have_attribute("aria-pressed", "true")
    ada.button("kings").click()
    ada.sees("dialog", "Spoils your natural book")
    ada.assert_accessible()
    ada.button("Cancel").click()
    assert melds(game) == opened
    ada.button("Meld").click()
    with ada.moving():
        ada.page.keyboard.press("Enter")
    assert melds(game)[1:] == ["5C 5D 5H", "QD QH QS 2C"]
    ada.sees(".meld.natural", "Natural 8")

    play_for(ada, game, {"type": "undo", "scope": "move"})
    ada.pick("KC JH JS 2C")
    ada.move("Meld")
    assert melds(game)[2] == "JH JS 2C"

    play_for(ada, game, {"type": "undo", "scope": "move"})
    ada.pick("2C")
    ada.sees(".status", "Tap the meld for this wild: your 5s or kings.")
    ada.button("Meld").click()
    ada.sees("dialog .outcome", "5s Brings your meld to 4")
    play_for(ada, game, lay("QH QS QD"))
    expect(ada.page.get_by_role("dialog")).to_have_count(0)


def test_a_pickup_lays_the_opening_that_is_picked_and_shows_any_other(ada, deals):
    hands = "KH KS KD 5C 5D 5H 5S AC AD JOKER 9C 9D | 4C*5 | 9H 4D*5 6C*6"
    game = seated(ada, deals, hands, stock="7C 3S")
    play_for(ada, game, DRAW, discard("3S"), DRAW, discard("9H"))
    take, undo = "Take from the 9 of hearts", {"type": "undo"}

    ada.pick("KH KS KD 5C 5D 5H 5S")
    ada.move(take)
    assert melds(game) == ["5C 5D 5H 5S", "KD KH KS"]

    play_for(ada, game, undo)
    ada.pick("AC AD JOKER 9C 9D")
    ada.button(take).click()
    ada.sees("dialog", "You keep the 9 of clubs and the 9 of diamonds.")
    ada.move("Lay them")
    assert melds(game) == ["AC AD JOKER"]

    play_for(ada, game, undo)
    ada.pick("KH KS KD")
    ada.button(take).click()
    ada.sees("dialog", re.compile("It also lays the 5 of clubs.*which you didn't pick"))
    assert melds(game) == []


def test_picked_cards_stay_picked_until_they_are_played(ada, deals):
    hands = "KH*5 QH*3 9C 9D 7C | 4C*5 | 9H 4D*5 6C*5"
    game = seated(ada, deals, hands, stock="3C 3S 6D 6D")
    picked = ada.page.locator(".hand [aria-pressed=true]")
    ada.pick("KH KH KH KH KH")
    ada.move("Draw")
    ada.move("Open 50/50")

    ada.pick("7C 9C 9D")
    play_for(ada, game, discard("7C"), DRAW, discard("9H"))
    ada.move("Take from the 9 of hearts")
    expect(picked).to_have_count(2)
    ada.pick("9H")
    ada.move("Meld")
    assert melds(game)[1] == "9C 9D 9H"
    expect(picked).to_have_count(0)

    # Played from another device, and then taken back.
    ada.pick("QH")
    play_for(ada, game, lay("QH*3"))
    play_for(ada, game, {"type": "undo", "scope": "move"})
    expect(picked).to_have_count(0)


def test_a_closed_book_takes_nothing_and_the_rest_start_a_meld(ada, deals):
    hands = "KH*6 KS*4 2C 7C | 4C*5 | KD 4D*5 6C*6"
    game = seated(ada, deals, hands, stock="7D 3S", preset="traditional")
    play_for(ada, game, DRAW, lay("KH*6"))
    ada.pick("KS KS KS KS")
    ada.move("Meld")
    assert melds(game) == ["KH KH KH KH KH KH KS", "KS KS KS"]
    ada.pick("2C")
    ada.sees(".status", "your kings.")
    assert targets(ada) == ["K"]
    expect(ada.button(re.compile("Add to Natural book"))).to_have_count(0)
    ada.page.locator(".hand [data-card='2C']").click()

    play_for(ada, game, {"type": "undo", "scope": "move"})
    ada.pick("KS KS KS 2C")
    ada.button("Meld").click()
    expect(ada.page.locator(".outcome small")).to_have_text(["Makes a natural book", "A new meld"])
    ada.page.get_by_role("group", name="The book of kings gets").get_by_text("one wild").click()
    ada.sees("dialog", "Makes an unnatural book")
    ada.move("Lay them")
    assert melds(game) == ["KH KH KH KH KH KH 2C", "KS KS KS"]

    play_for(ada, game, {"type": "undo", "scope": "move"}, discard("3S"), DRAW, discard("KD"))
    ada.pick("KS KS")
    ada.button("Take from the king of diamonds").click()
    ada.sees("dialog", "It also lays the king of spades, which you didn't pick.")
    expect(ada.page.locator(".outcome small")).to_have_text(["Makes a natural book", "A new meld"])
    ada.move("Lay them")
    assert melds(game) == ["KH KH KH KH KH KH KS", "KD KS KS"]


def test_melds_stay_set_aside_until_their_cards_or_their_use_are_gone(ada, deals):
    ada.excuse(422)
    game = seated(ada, deals, "KH KS KD AC AD AH 2C 9C 9D", stock="7C 3S")
    play_for(ada, game, DRAW)
    for cards in ("2C", "9C 9D", "KH KS KD"):
        ada.pick(cards)
        ada.button("Set aside").click()
    staged = ada.page.locator(".staged .meld")
    expect(staged.first).to_have_accessible_name("Meld of 9s: 3 cards, 1 wild")

    ada.button("Hint").click()
    ada.sees(".notice", "Hint. Discard a black three: the opening can wait")
    ada.sees(".opening", "70 of 50 points")
    ada.page.reload()
    ada.sees(".opening", "70 of 50 points")
    assert ada.hand() == ["3S", "7C", "AC", "AD", "AH"]

    play_for(ada, game, discard("KH"))
    ada.sees(".opening", "60 of 50 points")
    play_for(ada, game, DRAW, discard("6D"), DRAW, lay("AC AD AH"))
    expect(staged).to_have_count(0)
    assert not [
        name for name in ada.page.evaluate("Object.keys(sessionStorage)") if "opening" in name
    ]


def test_a_move_that_was_overtaken_is_refused_without_versions_or_seat_numbers(ada, deals):
    wire = Wire(ada)
    game = seated(ada, deals, "KH*5")

    def a_version_behind(message):
        if message["type"] == "move":
            message["move"]["expected_version"] -= 1
        return [message]

    wire.outward = a_version_behind
    ada.button("Draw").click()
    ada.sees(".notice", "The game had moved on, so that move wasn't made.")
    assert game.read()["table"]["phase"] == "draw"

    ada.page.evaluate("{const now = performance.now(); performance.now = () => now}")
    for code, sentence in (
        ("invalid_target", "Ask another player who has cards."),
        ("not_your_turn", "Your turn is over."),
    ):
        wire.outward = lambda move, code=code: (
            wire.tell(refusal(409, code, "Seat 1.", game_id=game.id, key=move["key"])) or []
        )
        ada.button("Draw").click()
        expect(ada.page.locator(".notice")).to_have_text(sentence)

    play_for(ada, game, DRAW)
    expect(ada.page.locator(".notice")).to_have_text("Your turn is over.")
    ada.page.evaluate("{const now = performance.now(); performance.now = () => now + 5001}")
    play_for(ada, game, discard("KH"))
    expect(ada.page.locator(".notice")).to_be_empty()
