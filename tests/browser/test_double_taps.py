"""A second tap or key is dropped if what it lands on has only just come under the finger."""

from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.browser.wire import Wire

REMATCH = ("/rematch", "/rematch/commitment")
# Time passes only when the test says so, however slow the machine is.
STOP_THE_CLOCK = """() => {
    window.now = performance.now();
    performance.now = () => now;
    Object.defineProperty(Event.prototype, "timeStamp", {get: () => now});
}"""
# Lays a control over a point, as some size of screen is sure to.
PUT_UNDER = """(control, [x, y]) => {
    const {left, top, width, height} = control.getBoundingClientRect();
    control.style.translate = `${x - left - width / 2}px ${y - top - height / 2}px`;
}"""


def pause(ada, ms):
    ada.page.evaluate("(ms) => (now += ms)", ms)


def middle_of(control):
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_undo_is_played_once_by_two_taps_or_keys_and_quick_play_still_works(ada, deals):
    wire = Wire(ada)
    deals.hand_and_foot(ada, minimums=[15])
    ada.page.evaluate(STOP_THE_CLOCK)

    def lay(*melds):
        for cards in melds:
            ada.pick(cards)
            ada.move(ada.page.locator(".actions [aria-keyshortcuts=M]"))

    def undos():
        ada.page.wait_for_selector("main[aria-busy=false]")
        return sum(move["type"] == "undo" for move in wire.moves)

    # No time passes in any of this.
    ada.move("Draw")
    lay("KH KS KD", "5C 5D 5H", "5S")

    ada.move("Undo")
    pause(ada, 499)
    ada.button("Undo").click()
    assert undos() == 1
    pause(ada, 1)
    ada.move("Undo")
    assert undos() == 2

    lay("5C 5D 5H", "5S")
    with ada.moving():
        ada.page.keyboard.press("u")
    ada.page.keyboard.press("u")
    assert undos() == 3

    ada.button("Undo").focus()
    with ada.moving():
        ada.page.keyboard.down("Enter")
    pause(ada, 2000)
    ada.page.keyboard.down("Enter")
    ada.page.keyboard.up("Enter")
    assert undos() == 4


def test_the_last_ask_and_a_dialog_are_not_tapped_through(visit, deals):
    ada = visit(size=PHONE, has_touch=True)
    wire = Wire(ada)
    game = deals.go_fish(ada)
    ada.page.evaluate(STOP_THE_CLOCK)

    def tap_twice(first, second, meanwhile=lambda: None):
        spot = middle_of(first)
        ada.page.touchscreen.tap(*spot)
        meanwhile()
        second.evaluate(PUT_UNDER, spot)
        pause(ada, 200)
        ada.page.touchscreen.tap(spot[0] + 5, spot[1] - 5)

    tap_twice(ada.button("Menu"), ada.button("Resign"))
    expect(ada.page.get_by_role("dialog")).to_have_accessible_name("Menu")
    ada.page.keyboard.press("Escape")

    tap_twice(ada.button("Hint"), ada.button("Play it"))
    expect(ada.button("Play it")).to_be_visible()
    assert wire.moves == []

    def end_it_after_a_while():
        ada.sees(".log", "You asked")
        pause(ada, 3000)
        game.play("resign")

    ada.page.locator(".hand [aria-pressed=false]").last.tap()
    tap_twice(ada.button("Ask Bo"), ada.button("Rematch"), end_it_after_a_while)
    ada.page.wait_for_selector("main[aria-busy=false] .result")
    assert not [request for request in ada.requests if request.url.endswith(REMATCH)]

    pause(ada, 300)
    ada.button("Rematch").tap()
    ada.sees("h2:has-text('Waiting')", "Waiting")


def test_a_second_enter_does_not_press_what_the_focus_has_moved_to(ada, deals):
    deals.go_fish(ada)
    ada.page.evaluate(STOP_THE_CLOCK)
    ada.button("Menu").click()
    ada.button("Resign").press("Enter")
    ada.page.keyboard.press("Enter")
    ada.button("Yes, resign").focus()
    pause(ada, 500)
    with ada.moving():
        ada.page.keyboard.press("Enter")
    ada.button("Rematch").press("Enter")
    ada.page.wait_for_selector("main[aria-busy=false] .result")
    assert not [request for request in ada.requests if request.url.endswith(REMATCH)]
