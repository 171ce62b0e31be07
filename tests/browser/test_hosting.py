"""The waiting room: who may do what there, and what the others see of it."""

from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.deals import API_KEY
from tests.browser.visitor import PHONE

FRIEND = "Invite a friend"
OPEN = {"kind": "open"}


def confirm(visitor, label, yes):
    visitor.button(label).click()
    visitor.page.get_by_role("dialog").get_by_role("button", name=yes, exact=True).click()
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)


def scanned(visitor):
    picture = visitor.page.get_by_role("img", name="QR code").screenshot()
    [found] = zxingcpp.read_barcodes(Image.open(BytesIO(picture)))
    return found.text


def sees_controls(visitor, *labels):
    expect(visitor.page.locator("main button")).to_have_text(list(labels))


def test_a_host_removes_a_guest_replaces_the_link_and_calls_the_game_off(visit):
    ada, grace = visit(size=PHONE), visit()
    grace.excuse(401, 404)
    ada.start("Go Fish", FRIEND, FRIEND)
    first = ada.invite_code()
    assert scanned(ada) == f"{ada.site}/#/join/{first}"
    grace.join(first, "Grace")
    sees_controls(grace, "Copy link", "Add a player here", "Leave")
    ada.button("Remove Grace").wait_for()
    ada.assert_accessible()

    grace.button("Menu").click()
    confirm(ada, "Remove Grace", "Remove")
    grace.sees("h1", "You were removed from this table")
    expect(grace.page.get_by_role("dialog")).to_have_count(0)
    grace.assert_accessible()
    grace.page.reload()
    grace.sees("h1", "You were removed from this table")
    grace.join(first, "Grace")
    confirm(ada, "New link", "Make a new link")
    second = ada.invite_code()
    assert second != first
    assert scanned(ada) == f"{ada.site}/#/join/{second}"
    expect(grace.page.locator("#invite-link")).to_have_value(f"{ada.site}/#/join/{second}")
    assert not [request.url for request in ada.requests if first in request.url]

    confirm(grace, "Leave", "Leave")
    grace.sees("h2", "New game")
    assert grace.stored("seat.") == []
    grace.open(f"/#/join/{first}")
    grace.sees("[role=alert]", "The host may have made a new link.")
    grace.join(second, "Grace")

    confirm(ada, "Call it off", "Yes, call it off")
    for visitor in (ada, grace):
        visitor.sees(".called-off", "This game was called off")
        sees_controls(visitor)
    grace.assert_accessible()


def test_a_guest_picks_a_team_and_the_host_picks_the_bots(visit, ada, deals):
    options = {"teams": True, "wild_limit": "half"}
    game = deals.create("hand_and_foot", seats=[OPEN] * 4, options=options, host_seat=0)
    ada.join(game.invite_code)
    grace = visit(size=PHONE)
    grace.open(f"/#/join/{game.invite_code}")
    grace.page.get_by_text("This game's rules").click()
    grace.sees(".rule-sheet", "Wilds to naturalsAt most half as many")
    grace.page.get_by_label("Your name").fill("Grace")
    grace.page.get_by_label("Your team").select_option("Team 1, with Ada")
    grace.assert_accessible()
    grace.button("Take a seat").click()
    partners = ada.page.locator(".seat-list li").filter(has_text="Team 1")
    expect(partners).to_contain_text(["Ada", "Grace"])

    ada.page.get_by_label("Level of bots").select_option("Easy")
    ada.move("Fill the seats with bots")
    seats = deals.operator.get(f"/v1/games/{game.id}").json()["seats"]
    assert [seat.get("level") for seat in seats] == [None, "easy", None, "easy"]


def test_an_operator_has_the_hosts_controls_and_a_spectator_none(ada, deals):
    seats = [{"kind": "human", "name": "Bo"}, {**OPEN, "player_id": "hosting-cy"}]
    game = deals.create("go_fish", seats=seats)
    ada.excuse(401)

    def enter(credential):
        ada.page.get_by_role("dialog").locator("input").fill(credential)
        ada.button("Continue").click()
        ada.sees(".waiting", "Reserved")

    ada.open(f"/#/game/{game.id}")
    enter(game.spectator_token)
    sees_controls(ada)
    ada.page.evaluate("sessionStorage.clear()")
    ada.page.reload()
    enter(API_KEY)
    hosts = (
        "Copy link",
        "New link",
        "Remove",
        "Release",
        "Fill the seats with bots",
        "Call it off",
    )
    sees_controls(ada, *hosts)
    confirm(ada, "Release seat 2", "Release")
    expect(ada.page.get_by_text("Reserved")).to_have_count(0)


def test_a_player_who_is_removed_is_told_so_and_stays_signed_in(ada, deals):
    ada.excuse(403)
    token = deals.operator.post("/v1/player-tokens", json={"player_id": "hosting-di"}).json()
    game = deals.create("go_fish", seats=[OPEN, OPEN])
    ada.open(f"/#/join/{game.invite_code}?token={token['token']}")
    ada.button("Take a seat").click()
    ada.invite_code()
    deals.operator.delete(f"/v1/games/{game.id}/seats/0").raise_for_status()
    ada.sees("h1", "You were removed from this table")
    ada.page.reload()
    ada.sees("h1", "You were removed from this table")
    assert ada.stored("player")
