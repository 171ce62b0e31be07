"""Both games on a phone, upright and on its side, and on a desktop, judged by geometry."""

from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser import crowds
from tests.browser.visitor import LANDSCAPE, PHONE, SIZES

TAPPABLE = ".play :is(.button, .hand button, .ready, button.meld, .askable), .bar .button:visible"
# For each, whether a finger on its middle lands on it.
IN_REACH = """(parts) => parts.map((part) => {
    const {x, y, width, height} = part.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return width >= 24 && height >= 24 && part.contains(hit);
})"""
OVERFLOW = "(box) => [box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight]"
CUT_OFF = """(cells) => cells.filter((cell) => {
    const {left, right} = cell.getBoundingClientRect();
    const sheet = cell.closest(".sheet").getBoundingClientRect();
    return left < sheet.left - 1 || right > Math.min(sheet.right + 1, innerWidth)
        || cell.scrollWidth > cell.clientWidth + 1;
}).map((cell) => cell.textContent)"""

TABLES = {
    "go fish for two": partial(crowds.go_fish, players=2, asks=24),
    "pairs for six": partial(crowds.go_fish, players=6, asks=30, book_size=2, must_hold=False),
    "eight alone": partial(crowds.hand_and_foot, players=8, turns=3),
    "two teams of four": partial(crowds.hand_and_foot, players=8, turns=3, teams=True),
    "four pairs": partial(crowds.hand_and_foot, players=8, turns=3, teams=True, team_size=2),
}


def in_reach(ada, selector):
    return ada.page.locator(selector).evaluate_all(IN_REACH)


def out_of_reach(ada):
    """What can't be tapped, even by following each gold cue as far as it leads."""
    reached = in_reach(ada, TAPPABLE)
    for edge in ("bottom", "top", "left", "right"):
        while (cue := ada.page.locator(f".cue.tappable.{edge}")).count():
            cue.first.click(timeout=10_000)
            ada.settle()
            reached = [*map(max, reached, in_reach(ada, TAPPABLE))]
    parts = ada.page.locator(TAPPABLE)
    return [
        parts.nth(at).evaluate("(it) => it.outerHTML") for at, it in enumerate(reached) if not it
    ]


@pytest.mark.parametrize("table", TABLES)
def test_a_table_fits_each_screen_and_all_of_it_can_be_tapped(ada, deals, table):
    crowds.sit_down(ada, TABLES[table](deals))
    ada.pick(ada.hand()[0])
    for size in SIZES:
        ada.resize(size)
        assert ada.page.locator("html").evaluate(OVERFLOW) == [0, 0], size
        assert ada.page.locator(".board").evaluate(OVERFLOW) == [0, 0], size
        assert all(in_reach(ada, ".dock :is(.button, .slot), .stock, .cars > :last-child")), size
        if not all(in_reach(ada, ".rivals .place")):
            expect(ada.page.locator(".cue.right")).not_to_have_count(0)
    # Apart, since this scrolls the train.
    for size in (PHONE, LANDSCAPE):
        ada.resize(size)
        assert out_of_reach(ada) == [], size
    ada.assert_accessible()


def test_cues_lead_to_all_of_a_long_train_and_a_huge_hand(ada, deals):
    game = crowds.hoard(deals)
    claims = [move for move in game.read(seat=0)["legal_moves"] if move["type"] == "take_train"]
    ada.resize(PHONE)
    crowds.sit_down(ada, game)
    hidden = in_reach(ada, ".cars .ready").count(False)
    assert 10 < hidden < len(claims) == ada.page.locator(".cars .ready").count()
    ada.sees(".cue.tappable.left", f"{hidden} to tap")
    for size in SIZES:
        ada.resize(size)
        assert out_of_reach(ada) == [], size

    ada.move(ada.page.locator(".cars .ready").first)
    assert len(ada.hand()) > 80
    for size in SIZES:
        ada.resize(size)
        assert all(in_reach(ada, ".actions .button")), size
        assert out_of_reach(ada) == [], size


def test_the_score_sheet_shows_every_figure_of_eight_players(ada, deals):
    game = crowds.hand_and_foot(deals, 8, None, packs=4, red_three_bonus=100)
    crowds.sit_down(ada, game)
    ada.button("Scores").click()
    totals = [side["total"] for side in game.read()["table"]["rounds"][0]["sides"]]
    assert [(row[0], row[-1]) for row in ada.sheet()[1:]] == [
        (name, f"{total:,}".replace("-", "\N{MINUS SIGN}"))
        for name, total in zip(crowds.NAMES, totals, strict=True)
    ]
    for size in SIZES:
        ada.resize(size)
        assert ada.page.locator(".sheet tbody :is(th, td)").evaluate_all(CUT_OFF) == [], size
        assert in_reach(ada, "dialog .button") == [True], size

    # Where even that is too long, the dialog says so.
    ada.resize({"width": 360, "height": 400})
    ada.page.locator("dialog .cue.bottom").click()
    expect(ada.page.locator("dialog .cue.top")).to_be_visible()
    ada.assert_accessible()
