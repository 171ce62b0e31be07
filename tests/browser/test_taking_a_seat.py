"""However a request for a seat is cut off or repeated, it takes one seat, and that is ours."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audits import failed_checks

OPEN = {"kind": "open"}
BO = {"kind": "human", "name": "Bo"}


def lose_the_answer(visitor, path, act):
    """The server carries out the next request to `path`, and the page never hears."""

    def swallow(route):
        route.fetch()
        visitor.page.evaluate("document.body.dataset.answered = ''")

    visitor.page.route(f"**/v1/{path}", swallow, times=1)
    act()
    visitor.page.wait_for_selector("body[data-answered]")


def assert_kept_truly(visitor, deals, game_id=None):
    """The ticket has the game's commitment, and the entropy of its seat's one join."""
    game_id = game_id or visitor.page.url.split("/")[-2]
    [ticket] = visitor.stored(f"seat.{game_id}")
    log = deals.operator.get(f"/v1/games/{game_id}/events").json()
    joins = [it for entry in log["entries"] for it in entry["events"] if "entropy" in it]
    assert [(it["seat"], it["entropy"]) for it in joins] == [
        (ticket["seat"], ticket["receipt"]["entropy"])
    ]
    assert ticket["receipt"]["commitment"] == log["view"]["commitment"]
    assert visitor.stored("booking.") == []
    return game_id


def test_a_join_outlasts_a_reload_a_closed_tab_and_a_lost_connection(visit, ada, deals):
    game = deals.create("go_fish")
    ada.open(f"/#/join/{game.invite_code}")
    lose_the_answer(ada, "join", ada.button("Take a seat").click)
    ada.page.reload()
    ada.sees(".status", "Your turn")
    assert_kept_truly(ada, deals)

    game = deals.create("go_fish", seats=[OPEN, OPEN, BO])
    tab = visit(beside=ada)
    tab.open(f"/#/join/{game.invite_code}")
    lose_the_answer(tab, "join", tab.button("Take a seat").click)
    tab.page.close()
    deals.operator.post(f"/v1/games/{game.id}/invite", json={}).raise_for_status()
    ada.open()
    ada.sees(".my-games", "Waiting for 1 player")
    assert_kept_truly(ada, deals, game.id)

    game = deals.create("go_fish", seats=[OPEN, OPEN, BO])
    ada.excuse("ERR_FAILED")
    ada.page.route("**/v1/join", lambda route: (route.fetch(), route.abort()), times=2)
    ada.join(game.invite_code)
    assert_kept_truly(ada, deals)


@pytest.mark.parametrize("path", ["games", "join"])
def test_starting_a_game_outlasts_a_reload_at_either_request(ada, deals, path):
    lose_the_answer(ada, path, lambda: ada.start("Go Fish", "Invite a friend"))
    ada.page.reload()
    ada.sees(".waiting", "Ada")
    assert_kept_truly(ada, deals)
    posts = [it for it in ada.requests if it.method == "POST"]
    assert (len(posts), len({it.headers["idempotency-key"] for it in posts})) == (3, 2)


def test_a_rematch_outlasts_a_reload_and_keeps_only_entropy_that_was_used(ada, deals):
    ada.excuse(401, 409)
    game = deals.go_fish(ada)
    game.play("resign")
    finished = ada.page.url
    lose_the_answer(ada, "games/*/rematch", ada.button("Rematch").click)
    ada.page.reload()
    ada.sees(".waiting", "not here yet")
    assert_kept_truly(ada, deals)
    ada.button("Withdraw").click()
    ada.page.get_by_role("dialog").get_by_role("button", name="Withdraw").click()
    ada.sees(".my-games", "You won")
    assert len(ada.stored("seat.")) == 1

    # Between our two requests, another device makes an offer, withdraws it, and makes another.
    as_ada = {"Authorization": f"Bearer {ada.stored('seat.')[0]['token']}"}

    def overtake(route):
        path = f"/v1/games/{game.id}/rematch"
        offer = deals.operator.post(path, json={}, headers=as_ada).json()
        deals.operator.post(f"/v1/games/{offer['id']}/abort", json={}).raise_for_status()
        deals.operator.post(path, json={"entropy": "elsewhere"}, headers=as_ada)
        route.continue_()

    ada.page.goto(finished)
    ada.page.route("**/rematch", overtake, times=1)
    ada.button(re.compile("Rematch")).click()
    ada.sees(".waiting", "not here yet")
    refused, accepted = [it.post_data_json for it in ada.requests if it.url.endswith("match")][-2:]
    assert ("entropy" in refused, "entropy" in accepted) == (True, False)
    [ticket] = ada.stored(f"seat.{ada.page.url.split('/')[-2]}")
    assert ticket["receipt"]["commitment"] == accepted["commitment"] != refused["commitment"]
    assert "entropy" not in ticket["receipt"]


def test_a_server_that_drops_a_rematchs_entropy_fails_the_check(ada, deals):
    game = deals.go_fish(ada)
    game.play("resign")
    game.client.post(
        f"/v1/games/{game.id}/rematch", headers={"Authorization": f"Bearer {game.tokens[1]}"}
    ).raise_for_status()
    ada.page.route("**/rematch", lambda route: route.continue_(post_data="{}"))
    ada.button("Rematch").click()
    ada.page.wait_for_url(lambda url: f"/{game.id}/" not in url)
    ada.waits_for_turn()
    ada.resign()
    ada.watch_replay()
    assert failed_checks(ada) == ["Your entropy"]


def test_an_invite_leads_back_to_my_seat_and_another_is_taken_only_on_purpose(visit, ada, deals):
    game = deals.create("go_fish", seats=[OPEN, OPEN, BO])
    invite, seat = f"/#/join/{game.invite_code}", f"{ada.site}/#/game/{game.id}/0"
    tab = visit(beside=ada)
    tab.open(invite)
    tab.page.get_by_label("Your name").fill("Ada again")
    ada.join(game.invite_code)
    tab.button("Take a seat").click()
    expect(tab.page).to_have_url(seat)
    ada.open(invite.lower())
    expect(ada.page).to_have_url(seat)
    assert_kept_truly(ada, deals)

    tab.seat_another("Grace")
    tab.sees(".nearest", "Grace")
    tab.open(invite)
    tab.page.get_by_role("link", name="Go back as Ada").wait_for()
    tab.assert_accessible()

    tab.excuse(401)
    deals.operator.post(f"/v1/games/{game.id}/seats/1/token", json={"revoke": True})
    deals.operator.post(f"/v1/games/{game.id}/abort", json={})
    tab.page.reload()
    expect(tab.page).to_have_url(seat)
    tab.sees(".result", "No winner")


def test_a_player_hosts_and_comes_back_with_no_token_in_what_is_written_down(ada, deals):
    who = {"player_id": "seating-ada", "name": "Ada"}
    token = deals.operator.post("/v1/player-tokens", json=who).json()["token"]
    ada.open(f"/#/?token={token}")
    ada.page.get_by_label("Player 2").select_option("Invite a friend")
    lose_the_answer(ada, "join", ada.button("Start game").click)
    assert ada.stored("booking.")[0]["player"] == "seating-ada"
    assert token not in str(ada.stored("booking.")) + ada.page.evaluate(
        "JSON.stringify(sessionStorage)"
    )
    ada.page.reload()
    code = ada.invite_code()
    game_id = assert_kept_truly(ada, deals)
    ada.open(f"/#/join/{code}")
    ada.button("Call it off").wait_for()
    assert game_id in ada.page.url
