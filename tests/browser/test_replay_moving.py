"""Finding one's way through a replay: addresses, rounds, Play and the review."""

import re

from playwright.sync_api import expect

from tests.browser.deals import ask_bo
from tests.browser.visitor import PHONE

TWO_SHORT_ROUNDS = {"packs": 2, "hand_size": 15, "foot_size": 15, "minimums": [30, 30]}


def two_rounds(deals):
    """Nobody melds, so the stock ends the first round. Returns the seq of the entry that does."""
    seats = [{"kind": "human", "name": name} for name in ("Ada", "Bo")]
    game = deals.create("hand_and_foot", seats=seats, options=TWO_SHORT_ROUNDS)
    view = game.read()
    while view["table"]["round"] == 1:
        hand = game.play("draw", view["turn"])["table"]["hand"]
        view = game.play("discard", view["turn"], card=hand[-1])
    game.play("resign")
    return game, view["version"]


def test_each_position_has_an_address_and_only_jumps_add_to_the_history(ada, deals):
    game, end = two_rounds(deals)
    ada.enter(f"/#/replay/{game.id}?at=3&as=1", game.spectator_token)
    ada.sees(".telling", "3 of ")
    expect(ada.page.get_by_label("Point of view").locator(":checked")).to_have_text("As Bo saw it")
    length = ada.page.evaluate("history.length")
    for _ in range(4):
        ada.button("Next entry").click()
    ada.page.wait_for_url("**?at=7&as=1")
    assert ada.page.evaluate("history.length") == length

    ada.button("Scores").click()
    ada.sees("dialog .sheet", "the stock ran out")
    ada.assert_accessible()
    ada.page.get_by_role("link", name="See round 1's last table").click()
    ada.sees(".telling", re.compile(f"^{end} of .* discarded .* Round 1 scored (?!.*dealt)"))
    ada.sees(".middle", "Round 1 of 2")
    ada.sees(".middle", f"Train {(end - 1) // 2}")
    ada.page.go_back()
    ada.sees(".telling", "7 of ")
    ada.page.go_forward()
    ada.sees(".telling", "Round 1 scored")
    assert sum(it.url.endswith("/record") for it in ada.requests) == 1

    ada.page.reload()
    ada.button("Score sheet").click()
    ada.sees("dialog .sheet", "Round 1")
    ada.button("Close").click()
    ada.button("Next entry").click()
    ada.sees(".telling", re.compile(f"^{end} of {end + 1} Round 2 was dealt."))
    ada.sees(".middle", "Round 2 of 2")
    ada.page.wait_for_url(f"**?at={end}&as=1")

    ada.open(f"/#/replay/{game.id}?at=99999&as=7&review=7")
    ada.sees(".telling", "Bo resigned")
    ada.page.wait_for_url(f"**?at={end + 1}")


def test_play_keeps_the_mover_in_view_and_outlasts_a_lost_connection(visit, deals):
    ada = visit(size=PHONE)
    game = deals.create("hand_and_foot", seats=[{"kind": "human"}] * 6, options={"packs": 7})
    for seat in range(4):
        game.play("discard", seat, card=game.play("draw", seat)["table"]["hand"][-1])
    game.client.post(f"/v1/games/{game.id}/abort").raise_for_status()
    ada.enter(f"/#/replay/{game.id}", game.spectator_token)
    # Each discard passes the turn on, to a player who is off the screen.
    for seq, seat in ((3, 0), (9, 3), (5, 1)):
        ada.page.get_by_role("slider").fill(str(seq))
        ada.sees(".telling", f"{seq} of 10 Player {seat + 1} discarded")
        plate = ada.page.locator(f".mover .nameplate[data-seat='{seat}']")
        expect(plate).to_be_in_viewport(ratio=0.95)

    # More than a request's usual tries, with no waiting between them.
    refused = []

    def refuse(route):
        refused.append(route.request.url)
        route.fulfill(status=502, headers={"Retry-After": "0.01"}, body="")

    ada.excuse(502, 401)
    ada.page.route("**?at=6&seat=0", refuse, times=8)
    ada.page.route("**?at=8&seat=0", lambda route: route.fulfill(status=401, json={}), times=1)
    ada.button("Play").click()
    ada.sees(".telling", "Entry 8 can't be shown.")
    assert len(refused) == 8
    ada.button("Play").click()
    ada.sees(".telling", "10 of 10")


def test_the_review_waits_says_why_it_failed_and_leads_to_each_position(visit, deals):
    ada = visit(size=PHONE)
    game = deals.create("go_fish", "7H 7S KD 2C 3C  7C 9D 9H 4S 5S  JC JD 9C QC QD")
    ada.join(game.invite_code)
    for card, rank in (("KD", "9"), ("2C", "4")):
        ask_bo(ada, card)
        game.play("ask", rank=rank)
        ada.waits_for_turn()
    ask_bo(ada, "3C")
    ada.resign()

    held = []
    ada.excuse(422, 503)
    ada.page.route("**/review?*", lambda route: held.append(route), times=2)
    ada.page.get_by_role("link", name="Review").click()
    for status, detail, buttons in ((503, "No worker is free.", 1), (422, "Too long.", 0)):
        ada.sees(".review", "The hard bot is going through the moves.")
        expect(ada.page.locator(".review h2")).to_be_in_viewport()
        while not held:
            ada.page.evaluate("0")
        held.pop().fulfill(status=status, json={"detail": detail})
        ada.sees(".review", f"No review. {detail}")
        expect(ada.button("Try again")).to_have_count(buttons)
        ada.button("Try again" if buttons else "Review").click()

    first = ada.page.locator(".review a").first
    expect(first).to_contain_text("Ada asked Bo for 3s.")
    expect(first).to_contain_text("Instead: Ask for 9s: Bo asked for them three turns ago.")
    ada.assert_accessible()
    first.click()
    ada.sees(".telling", "6 of 8")
    ada.sees(".remark", "Next: Ada asked Bo for 3s.")
    expect(ada.page.locator(".remark")).to_be_in_viewport()
    expect(ada.page.locator(".fan.open")).to_have_count(1)
    ada.page.reload()
    ada.sees(".remark", "Instead: Ask for 9s")
    ada.button("Next entry").click()
    expect(ada.page.locator(".remark")).to_be_empty()

    ada.page.get_by_label("Whose moves to review").select_option("Bo's moves")
    ada.button("Review").click()
    ada.page.wait_for_url("**review=1")
    ada.sees(".review [role=status]", re.compile("^(Where the|The) hard bot (would|found)"))
