from playwright.sync_api import expect

from tests.browser.players import Player, panel
from tests.support.processes import eventually

WISH = {"game": "go_fish", "turn_seconds": 60}


def search(visitor):
    """Gives the ticket's path."""
    with visitor.page.expect_response("**/v1/matchmaking") as answer:
        visitor.button("Find a match").click()
    return f"matchmaking/{answer.value.json()['ticket_id']}"


def test_a_search_outlasts_a_reload_and_ends_as_the_server_says(ada, deals):
    # Cy has no rating, and so is matched with anyone at once.
    me, bo, cy = (Player(deals.operator, name) for name in ("Ada", "Bo", "Cy"))
    me.signs_in(ada)
    ticket = search(ada)
    ada.page.reload()
    expect(panel(ada, "Quick match")).to_contain_text("Go Fish for 2, 1 minute a turn.")
    ada.assert_accessible()
    ada.button("Cancel the search").press("Enter")
    expect(ada.button("Find a match")).to_be_focused()
    assert me.ask("GET", ticket)["status"] == "cancelled"

    # An hour after its end, the server has no such ticket.
    ada.excuse(404)
    old = {"wish": WISH | {"players": 2}, "key": "old", "since": 0, "ticketId": "0" * 40}
    keep = "([id, it]) => localStorage[`cardledger.search.${id}`] = JSON.stringify(it)"
    ada.page.evaluate(keep, [me.id, old])
    ada.page.reload()
    expect(panel(ada, "Quick match")).to_contain_text("Your last search is over.")

    # The answer is lost, and the match is made before the page is back.
    ada.excuse("ERR_")
    ada.page.get_by_label("Rated").check()
    matches = []

    def lose_answer(route):
        route.fetch()
        matches.append(bo.ask("POST", "matchmaking", WISH | {"rated": True}))

    ada.page.route("**/v1/matchmaking", lose_answer, times=1)
    ada.button("Find a match").click()
    eventually(lambda: ada.page.evaluate("1") and matches)
    ada.page.reload()
    ada.sees(".rivals", "Bo")
    game_id = matches[0]["game_id"]
    assert ada.page.url.endswith(game_id)
    assert [it["rated"] for it in me.ask("GET", "me/games")["games"]] == [True]
    bo.play(game_id, "resign")
    ada.watch_replay()
    expect(ada.page.locator(".findings .holds", has_text="Commitment.")).to_be_visible()

    # A match is lost neither on another screen, nor to a cancel that comes too late.
    ada.page.get_by_role("link", name="cardledger home").click()
    expect(ada.page.get_by_label("Rated")).to_be_checked()
    ada.page.get_by_label("Rated").uncheck()
    search(ada)
    ada.open(f"/#/game/{game_id}")
    ada.sees(".result", "You win!")
    found = cy.ask("POST", "matchmaking", WISH)["game_id"]
    ada.page.get_by_role("link", name="Go to the table").click()
    ada.page.wait_for_url(f"**/{found}")

    ada.page.route("**/v1/matchmaking/*?wait=*", lambda _never_answered: None)
    ada.page.get_by_role("link", name="cardledger home").click()
    search(ada)
    found = cy.ask("POST", "matchmaking", WISH)["game_id"]
    ada.button("Cancel the search").click()
    ada.page.wait_for_url(f"**/{found}")

    ada.page.get_by_role("link", name="cardledger home").click()
    ticket = search(ada)
    ada.button("Sign out").click()
    ada.button("Yes, sign out").click()
    eventually(lambda: ada.page.evaluate("1") and me.ask("GET", ticket)["status"] == "cancelled")
