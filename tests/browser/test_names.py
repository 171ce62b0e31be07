import pytest

from cardledger.domain.ledger.labels import player_labels
from tests.browser.visitor import PHONE
from tests.support.names import FOR_PLAYERS

LABELS = 'async (tables) => tables.map((await import("./static/js/page/labels.js")).labels)'
# The letters of each name that lie inside their box, and clear of its ellipsis.
READABLE = """(tags) => tags.map((tag) => Array.from(tag.children, (part) => {
    const isCut = part.scrollWidth > part.clientWidth;
    const ellipsis = isCut ? parseFloat(getComputedStyle(part).fontSize) : 0;
    const edge = part.getBoundingClientRect().right - ellipsis + 1;
    const range = new Range();
    return part.textContent.split("").filter((_, place) => {
        range.setStart(part.firstChild, place);
        range.setEnd(part.firstChild, place + 1);
        return range.getBoundingClientRect().right <= edge;
    }).join("");
}).join(""))"""
LONG_NAMES = [
    "Christopher Alexander Smith",
    "Christopher Alexander Smyth",
    "Christopher Alexander",
    "W" * 64,
    "W" * 64,
    "Christina of the long name 1",
    "Christina of the long name 2",
]


def seats_named(names):
    return [{"kind": "open"}, *({"kind": "human", "name": name} for name in names)]


def labels_on_the_page(ada, tables):
    return ada.page.evaluate(LABELS, tables)


def test_awkward_names_get_the_labels_that_the_server_gives_them(ada, deals):
    names = ["\u200b", "Ada\u2060 ", "You", "Player 2"]
    game = deals.go_fish(ada, seats=seats_named(names))
    assert ada.page.locator(".place .who strong").all_text_contents() == [
        "Player 2",
        "Ada (3)",
        "You (4)",
        "Player 2 (5)",
        "Ada (1)",
    ]
    assert [seat["name"] for seat in game.read()["seats"]] == ["Ada", *names]

    tables, labels = zip(*FOR_PLAYERS.values(), strict=True)
    assert labels_on_the_page(ada, tables) == list(labels)

    # Python lists the unseen characters, where the page has Unicode's own property.
    codes = [*range(0x250), *range(0x2000, 0x2070), *range(0xFE00, 0xFE10), *range(0xFFF0, 0xFFFE)]
    codes += [0x34F, 0x61C, 0x17B4, 0x180E, 0x1BCA0, 0x1D159, 0x1D173, 0xE0001, 0xE0FFF]
    tables = [[chr(code), f"A{chr(code)}b", "Ab"] for code in codes]
    assert labels_on_the_page(ada, tables) == list(map(player_labels, tables))


@pytest.mark.parametrize(("game", "rivals"), [("go_fish", 5), ("hand_and_foot", 7)])
def test_long_names_that_begin_alike_can_be_told_apart_on_a_phone(visit, deals, game, rivals):
    ada = visit(size=PHONE)
    ada.join(deals.create(game, seats=seats_named(LONG_NAMES[:rivals])).invite_code)
    ada.waits_for_turn()
    for where in [".rivals", ".actions"] if game == "go_fish" else [".rivals"]:
        readable = ada.page.locator(f"{where} .name-tag").evaluate_all(READABLE)
        assert len(set(readable)) == rivals, readable
