"""The list of this browser's seats says what the server says, and forgets none in play."""

import json
import re

from playwright.sync_api import expect

OPEN = {"kind": "open"}
BO = {"kind": "human", "name": "Bo"}
GAME = re.compile(r"/v1/games/\w+$")


def hold(visitor, deals, seats=(OPEN, BO), **settings):
    """Takes the first open seat, and stores its ticket as release 0.1.0 did."""
    game = deals.create("go_fish", seats=list(seats), **settings)
    joining = {"invite_code": game.invite_code, "name": "Ada", "entropy": "ab"}
    seated = deals.operator.post("/v1/join", json=joining).json()
    view = seated.pop("view")
    ticket = seated | {name: view[name] for name in ("game", "status", "version")}
    ticket |= {"names": [seat["name"] or "Player" for seat in view["seats"]], "seenAt": 1}
    ticket["receipt"] = {"commitment": view["commitment"], "head": view["head"], "entropy": "ab"}
    name = f"cardledger.seat.{game.id}.{seated['seat']}"
    visitor.page.evaluate("([name, it]) => localStorage[name] = it", [name, json.dumps(ticket)])
    return game


def row(visitor, game):
    return visitor.page.locator(f".my-games li[data-key*='{game.id}']")


def looks(visitor):
    return len([request for request in visitor.requests if GAME.search(request.url)])


def test_each_row_is_checked_and_nothing_that_was_kept_changes(ada, deals):
    ada.excuse(401, 404, "ERR_FAILED")
    ada.open()
    games = {
        "Your turn": hold(ada, deals),
        "Bo's turn": hold(ada, deals, (BO, OPEN)),
        "Waiting for 2 players": hold(ada, deals, (OPEN, OPEN, OPEN)),
        "You won": (won := hold(ada, deals)),
        "Called off": (aborted := hold(ada, deals, (OPEN, OPEN))),
        "No longer your seat": (removed := hold(ada, deals, (OPEN, OPEN))),
        "You are out": (out := hold(ada, deals, (OPEN, BO, BO))),
        "Seat revoked": (revoked := hold(ada, deals)),
        "No longer on the server": (gone := hold(ada, deals)),
    }
    won.play("resign")
    out.tokens[0] = ada.stored(f"seat.{out.id}")[0]["token"]
    out.play("resign", seat=0)
    deals.operator.post(f"/v1/games/{aborted.id}/abort", json={})
    deals.operator.delete(f"/v1/games/{removed.id}/seats/0")
    deals.operator.post(f"/v1/games/{revoked.id}/seats/0/token", json={"revoke": True})
    deals.operator.delete(f"/v1/games/{gone.id}")
    kept = ada.stored("seat.")

    ada.page.reload()
    for words, game in games.items():
        expect(row(ada, game)).to_contain_text(words)
    expect(row(ada, games["Waiting for 2 players"])).to_contain_text("Ada with 2 open seats")
    assert (looks(ada), ada.stored("seat.")) == (9, kept)
    receipt = row(ada, revoked).get_by_role("link", name="Receipt")
    expect(receipt).to_have_attribute("href", f"#/replay/{revoked.id}/0")
    ada.assert_accessible()
    for game, title in ((revoked, "seat was revoked"), (gone, "This game is gone")):
        ada.open(f"/#/game/{game.id}/0")
        ada.sees("h1", title)

    # A server that doesn't answer is asked once, and no seat is taken for lost.
    ada.requests.clear()
    ada.page.route(GAME, lambda route: route.abort())
    ada.open()
    ada.sees(".my-games", "these may be old")
    assert (looks(ada), ada.stored("seat.")) == (1, kept)


def test_only_rows_that_are_shown_and_may_have_changed_are_checked(ada, deals):
    ada.open()
    for _ in range(12):
        hold(ada, deals).play("resign")
    live = hold(ada, deals, (OPEN, OPEN))
    ada.page.reload()
    checked = ada.page.locator(".my-games li").filter(has_text=re.compile("You won|Waiting"))
    expect(checked).to_have_count(10)
    assert looks(ada) == 10
    ada.button("Show more games").click()
    expect(checked).to_have_count(13)

    ada.requests.clear()
    deals.operator.post(f"/v1/games/{live.id}/start", json={})
    ada.page.reload()
    expect(ada.page.locator(".my-games li").first).to_contain_text("Your turn")
    assert looks(ada) == 1


def test_a_live_game_is_left_resigned_or_called_off_before_it_is_forgotten(ada, deals):
    ada.open()
    waiting, dealt = (hold(ada, deals, (OPEN, OPEN, BO)) for _ in range(2))
    hosted = hold(ada, deals, (OPEN, OPEN, BO), host_seat=0)
    ada.page.reload()

    def forget(game, warning):
        expect(row(ada, game)).to_contain_text("Waiting")
        row(ada, game).get_by_role("button", name="Forget").click()
        ada.sees("dialog", warning)

    forget(waiting, "You will leave the table first.")
    ada.assert_accessible()
    ada.button("Leave and forget").click()
    expect(row(ada, waiting)).to_have_count(0)
    assert waiting.read(seat=2)["seats"][0]["kind"] == "open"

    forget(hosted, "called off for everyone")
    ada.button("Call off and forget").click()
    expect(row(ada, hosted)).to_have_count(0)
    assert hosted.read(seat=2)["result"]["reason"] == "aborted"

    # Agreeing to leave is not agreeing to resign.
    forget(dealt, "You will leave the table first.")
    deals.operator.post(f"/v1/games/{dealt.id}/start", json={})
    ada.button("Leave and forget").click()
    ada.button("Resign and forget").wait_for()
    assert "resigned" not in dealt.read(seat=2)["seats"][0]
    ada.button("Resign and forget").click()
    expect(row(ada, dealt)).to_have_count(0)
    assert dealt.read(seat=2)["seats"][0]["resigned"]
    assert ada.stored("seat.") == ada.stored("standing.") == []
