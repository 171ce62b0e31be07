from playwright.sync_api import expect

from tests.browser.deals import API_KEY
from tests.browser.visitor import OTHER_HOST, PHONE
from tests.support.processes import Server


def test_two_browsers_meet_by_invite_on_plain_http_and_play_a_rematch(visit, server):
    site = server.url.replace("127.0.0.1", OTHER_HOST)
    ada, grace = visit(site), visit(site, size=PHONE)
    ada.start("Go Fish", "Invite a friend")
    assert not ada.page.evaluate("isSecureContext")
    ada.button("Copy link").click()
    ada.sees(".notice", "Link copied.")
    ada.assert_accessible()
    grace.join(ada.invite_code(), "Grace")

    ada.waits_for_turn()
    assert not set(ada.hand()) & set(grace.hand())
    ada.pick(ada.hand()[0])
    ada.move("Ask Grace")
    grace.sees(".news", "Ada asked you for")

    grace.resign()
    ada.sees(".result", "You win!")
    ada.button("Rematch").click()
    ada.sees(".waiting", "not here yet")
    grace.sees(".status", "A rematch is waiting for you.")
    grace.button("Rematch").click()
    grace.sees(".status", "Ada's turn")
    ada.sees(".status", "Your turn")


def test_two_tabs_of_one_browser_keep_their_own_seats(visit, ada):
    ada.start("Hand and Foot", "Invite a friend", "Invite a friend")
    grace = visit(beside=ada)
    grace.open(f"/#/join/{ada.invite_code()}")
    grace.seat_another("Grace")
    ada.move("Fill the seats with bots")
    for tab, name in ((ada, "Ada"), (grace, "Grace")):
        tab.page.reload()
        tab.sees(".nearest .who strong", name)

    grace.open()
    expect(grace.page.locator(".my-games li")).to_have_count(2)
    grace.page.get_by_role("listitem").filter(has_text="Grace with").get_by_role("button").click()
    grace.button("Resign and forget").click()
    grace.page.get_by_role("link", name="Ada with").click()
    grace.sees(".status", "Your turn")
    assert grace.hand() == ada.hand()


def test_house_rules_reach_the_server_and_a_bad_one_is_named(ada, deals):
    ada.start("Hand and Foot", "Hard bot", cards_in_a_hand=99, points_to_open="10, 20", joker=77)
    ada.sees(".new-game .complaint", "“Cards in a hand” must be")
    ada.assert_accessible()
    ada.page.get_by_label("Cards in a hand").fill("6")
    ada.button("Start game").click()
    ada.sees(".round", "Round 1 of 2")

    view = deals.operator.get(f"/v1/games/{ada.page.url.split('/')[-2]}").json()
    assert view["seats"][1]["level"] == "hard"
    assert (view["options"]["minimums"], view["options"]["card_points"]["JOKER"]) == ([10, 20], 77)
    assert len(ada.hand()) == 6


def test_a_name_that_looks_like_html_stays_text_on_every_screen(ada, deals):
    name = "<img src=x onerror=alert(1)><b>Bo</b>"
    game = deals.create("go_fish", seats=[{"kind": "open"}, {"kind": "human", "name": name}])

    def shows_it_as_text(selector):
        ada.sees(selector, name)
        expect(ada.page.locator("img[src=x], b")).to_have_count(0)

    ada.open(f"/#/join/{game.invite_code}")
    shows_it_as_text(".seat-list")
    ada.assert_accessible()
    ada.join(game.invite_code)
    shows_it_as_text(".rivals")
    ada.resign()
    shows_it_as_text(".log")
    ada.watch_replay()
    shows_it_as_text(".legend")
    ada.open()
    shows_it_as_text(".my-games")


def test_the_commitment_is_seen_before_any_entropy_is_sent(ada):
    ada.start("Go Fish", "Easy bot")
    ada.waits_for_turn()
    create, join = [request for request in ada.requests if request.method == "POST"]
    assert create.post_data_json["seats"][0] == {"kind": "open"}
    assert "entropy" not in create.post_data
    assert len(join.post_data_json["entropy"]) == 32


def test_an_unknown_invite_gets_the_servers_sentence(ada):
    ada.excuse(404)
    ada.open("/#/join/NOSUCHCODE00")
    ada.sees("[role=alert]", "No game has this invite code.")


def test_a_server_without_guests_asks_for_its_key_once(visit, tmp_path):
    with Server(tmp_path, api_keys=API_KEY) as strict:
        ada = visit(strict.url)
        ada.excuse(401)
        ada.start("Go Fish", "Easy bot")
        key = ada.page.get_by_role("dialog").locator("input")
        key.fill("a-wrong-key")
        key.press("Enter")
        ada.sees("dialog .complaint", "This is not an API key")
        ada.assert_accessible()
        key.fill(API_KEY)
        key.press("Enter")
        assert ada.waits_for_turn()

        ada.start("Go Fish", "Easy bot")
        assert ada.waits_for_turn()
        assert API_KEY not in ada.page.evaluate("JSON.stringify(localStorage)")
        ada.page.close()
