from playwright.sync_api import expect

from tests.browser.deals import API_KEY
from tests.browser.players import Player, panel, rows, stored
from tests.browser.visitor import OTHER_HOST
from tests.support.processes import RedisServer, Server

BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new Error("Blocked") } })
}"""


def tab_history(visitor):
    session = visitor.page.context.new_cdp_session(visitor.page)
    return [entry["url"] for entry in session.send("Page.getNavigationHistory")["entries"]]


def test_a_token_leaves_the_address_and_a_second_player_is_asked_for(visit, ada, deals):
    first, second = Player(deals.operator, "Ada"), Player(deals.operator, "<b>Bo</b>")
    game_id = first.meets(second)
    # The token waits neither for the rest of the page nor for the server.
    ada.excuse("ERR_FAILED")
    ada.page.route("**/main.js", lambda route: route.abort(), times=1)
    ada.open(f"/#token={first.token}")
    assert ada.page.evaluate("location.hash") == "#/"
    ada.page.reload()
    ada.sees("h1", "Signed in as Ada")
    other_tab = visit(beside=ada)
    other_tab.open()
    other_tab.sees("h1", "Signed in as Ada")

    # The page is open, so from here on only the fragment changes.
    ada.excuse(401, 403)
    for wrong, reason in ((first.token[:-1], "not an API key or a token"), (API_KEY, "not hold")):
        ada.open(f"/#token={wrong}")
        ada.sees("main", reason)
    ada.open(f"/#{second.token}")
    ada.sees("main", "Ada is signed in here, and this link is for <b>Bo</b>.")
    ada.assert_accessible()
    ada.button("Stay as Ada").click()
    ada.sees("h1", "Signed in as Ada")
    assert second.token not in stored(ada)

    ada.open(f"/#/game/{game_id}?token={second.token}")
    ada.sees("h1", "Change player?")
    ada.page.reload()
    ada.button("Sign in as <b>Bo</b>").click()
    ada.sees(".status", "Ada's turn")
    assert ada.page.url == f"{ada.site}/#/game/{game_id}"
    assert not [url for url in tab_history(ada) if "clp_" in url or API_KEY in url]

    other_tab.sees("h1", "Signed in as <b>Bo</b>")
    other_tab.button("Sign out").click()
    other_tab.button("Yes, sign out").click()
    other_tab.sees("h1", "Pull up a chair")
    expect(ada.page.locator(".hand")).to_have_count(0)
    assert "clp_" not in stored(ada) + stored(other_tab)


def test_a_token_that_ends_signs_its_player_out_and_a_new_one_finds_what_was_kept(ada, deals):
    player = Player(deals.operator, "Ada")
    game_id = player.meets({"kind": "human"})
    commitment = player.ask("GET", f"games/{game_id}")["commitment"]
    ada.excuse(401)
    player.signs_in(ada)
    rows(ada).get_by_role("link").click()
    ada.waits_for_turn()
    player.token = player.new_token(revoke=True)
    ada.sees("main", "Ada is no longer signed in. This token is not valid")
    ada.assert_accessible()
    assert "clp_" not in stored(ada)

    player.play(game_id, "resign")
    ada.open(f"/#/game/{game_id}?token={player.token}")
    ada.watch_replay()
    expect(ada.page.get_by_label("Commitment")).to_have_value(commitment)

    player.new_token(revoke=True)
    ada.page.reload()
    ada.sees("main", "Ada is no longer signed in.")
    ada.sees("main", commitment)
    assert "clp_" not in stored(ada)

    # As if the browser had been closed until after the token's end.
    brief = {"token": player.new_token(ttl_seconds=1), "id": player.id, "name": "Ada"}
    ada.page.evaluate("(it) => localStorage['cardledger.player'] = JSON.stringify(it)", brief)
    ada.open()
    ada.sees("main", "Ada is no longer signed in. This token has expired.")
    ada.page.get_by_role("link", name="Back to the start").click()
    ada.sees("h1", "Pull up a chair")


def test_a_token_that_ends_while_an_invite_is_open_takes_no_seat_and_offers_a_guests(ada, deals):
    player, game = Player(deals.operator, "Ada"), deals.create("go_fish")
    ada.excuse(401)
    ada.open(f"/#/join/{game.invite_code}?token={player.token}")
    ada.button("Take a seat").wait_for()
    player.new_token(revoke=True)
    ada.button("Take a seat").click()
    ada.sees("main", "Ada is no longer signed in.")
    assert ("clp_" in stored(ada), game.read()["status"]) == (False, "waiting")
    ada.button("Go on as a guest").click()
    ada.button("Take a seat").click()
    ada.waits_for_turn()

    ada.open(f"/#/game/{game.id}/1")
    ada.sees("dialog", "This address is not that of your own seat")


def test_a_player_gets_by_with_no_name_storage_https_or_database(visit, tmp_path):
    with (
        RedisServer(tmp_path) as redis,
        Server(tmp_path, api_keys=API_KEY, redis_url=redis.url, bot_workers=0) as plain,
        plain.client(API_KEY) as operator,
    ):
        ada = visit(plain.url.replace("127.0.0.1", OTHER_HOST))
        ada.page.add_init_script(BLOCK_STORAGE)
        ada.excuse(404, 501)
        Player(operator, None).signs_in(ada)
        ada.open("/#/join/NOSUCHCODE00")
        ada.page.get_by_role("link", name="Back to the start").click()
        expect(panel(ada, "Statistics")).to_contain_text("This server has no database")
        expect(panel(ada, "Luck").or_(panel(ada, "Leaderboard"))).to_have_count(0)
        expect(ada.page.get_by_label("Rated")).to_be_hidden()

        Player(operator, "Bo").ask("POST", "matchmaking", {"game": "go_fish", "turn_seconds": 60})
        panel(ada, "Quick match").get_by_label("Your name").fill("Ada")
        ada.button("Find a match").click()
        ada.sees(".nearest .who strong", "Ada")
        ada.sees(".rivals", "Bo")
        ada.page.close()
