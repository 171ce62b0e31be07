import pytest

FOCUSED = """() => {
    const {ariaLabel, labels, textContent} = document.activeElement;
    return ariaLabel ?? labels?.[0]?.textContent ?? textContent;
}"""


def reach(ada, name, key="Tab"):
    for _ in range(40):
        if ada.page.evaluate(FOCUSED).startswith(name):
            return
        ada.page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {name}")


def pick(ada, *names):
    for name in names:
        reach(ada, name, "ArrowRight")
        ada.page.keyboard.press("Space")


def play(ada, key):
    with ada.moving():
        ada.page.keyboard.press(key)


def test_a_game_is_started_and_an_ask_is_made_by_keyboard(ada):
    ada.open()
    ada.sees("h2", "New game")
    reach(ada, "Your name")
    ada.page.keyboard.type("Ada\n")
    ada.waits_for_turn()
    reach(ada, ada.page.locator(".hand button").first.get_attribute("aria-label"))
    ada.page.keyboard.press("End")
    ada.page.keyboard.press("Enter")
    reach(ada, "Ask Otter")
    play(ada, "Enter")
    assert any(line.startswith("You asked Otter") for line in ada.log())


def test_a_whole_game_of_hand_and_foot_is_played_by_keyboard(ada, deals):
    game = deals.hand_and_foot(ada, unnatural_books=0)
    kings = [f"king of {suit}" for suit in ("diamonds", "hearts", "spades")]
    play(ada, "d")
    reach(ada, "4 of hearts")
    pick(ada, *kings, "5 of clubs", "5 of diamonds", "5 of hearts", "5 of spades")
    play(ada, "m")
    # The focused card has been laid, and the focus has stayed in the hand.
    pick(ada, "4 of hearts")
    play(ada, "x")
    game.play("draw")
    game.play("discard", card="9H")
    ada.waits_for_turn()

    reach(ada, "Take from the 4 of hearts", "Shift+Tab")
    reach(ada, "Take from the 9 of hearts", "ArrowRight")
    play(ada, "Enter")
    pick(ada, "9 of clubs", "9 of diamonds", "9 of hearts")
    play(ada, "m")
    pick(ada, "king of clubs", *kings)
    play(ada, "m")
    pick(ada, "2 of clubs")
    reach(ada, "Add to Natural book", "Shift+Tab")
    reach(ada, "Add to Meld of 5s", "ArrowRight")
    play(ada, "Enter")

    ada.sees(".result", "You win!")
    assert ada.page.evaluate(FOCUSED) == "Rematch"


def test_shortcuts_work_wherever_the_focus_has_gone_but_not_under_a_dialog(ada, deals):
    game = deals.hand_and_foot(ada)
    ada.waits_for_turn()
    ada.button("Menu").click()
    ada.button("Close").focus()
    ada.page.keyboard.press("d")
    ada.page.keyboard.press("Escape")
    assert game.read()["table"]["phase"] == "draw"
    play(ada, "d")

    for stray in (
        lambda: ada.page.click(".bar h1"),
        lambda: ada.page.click(".log li"),
        lambda: ada.page.evaluate("document.activeElement.blur()"),
    ):
        stray()
        ada.page.keyboard.press("ArrowRight")
        assert ada.page.evaluate(FOCUSED) == "4 of hearts"
    ada.page.keyboard.press("Space")
    ada.page.click(".log li")
    play(ada, "x")
    assert game.read()["table"]["train"] == ["4H"]
