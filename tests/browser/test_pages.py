import pytest
from playwright.sync_api import expect


def test_the_api_browser_opens_with_a_closing_slash(ada):
    ada.open("/docs/")
    expect(ada.page.get_by_text("List the games and their options")).to_be_visible()


@pytest.mark.parametrize("path", ["/", "/docs"])
def test_a_page_may_run_only_its_own_scripts(deals, path):
    policy = deals.operator.get(path).headers["Content-Security-Policy"]
    assert {"default-src 'none'", "script-src 'self'"} < set(policy.split("; "))
    assert "unsafe" not in policy


def test_the_table_refuses_to_read_a_string_as_html(ada):
    ada.open()
    ada.page.evaluate("try { document.body.innerHTML = '<b>Bo</b>' } catch {}")
    ada.sees("h2", "New game")
    assert any("TrustedHTML" in fault for fault in ada.faults())
    ada.forget_errors()


@pytest.mark.parametrize(
    "name", ["..%2Fapi%2Fapp.py", "js", "index.html", "js/types.d.ts", "swagger-ui/VERSION", "%00"]
)
def test_only_the_pages_own_files_are_served(deals, name):
    assert deals.operator.get(f"/static/{name}").json()["code"] == "not_found"


def test_an_unchanged_file_is_not_sent_twice(deals):
    first = deals.operator.get("/static/js/main.js")
    assert first.headers["Content-Type"] == "text/javascript; charset=utf-8"
    again = deals.operator.get(first.url, headers={"If-None-Match": first.headers["ETag"]})
    assert (again.status_code, again.content) == (304, b"")


def test_a_game_that_the_page_cannot_draw_is_played_from_its_legal_moves(ada, deals):
    def rename(route):
        reply = route.fetch()
        route.fulfill(response=reply, json={**reply.json(), "game": "new_game"})

    ada.page.route("**/v1/games/*", rename)
    deals.go_fish(ada)
    ada.sees("h1", "New game")
    ada.move("Ask: rank 7, target 1")
    assert ada.page.locator(".nearest [aria-label*='7 of diamonds']").count() == 1
