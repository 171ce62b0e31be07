"""What the table says of departures, endings and the rematch."""

import json

from playwright.sync_api import expect

from tests.browser.positions import play_for
from tests.browser.wire import Wire
from tests.support.tables import DRAW, cards, lay


def as_seat(token):
    return {"Authorization": f"Bearer {token}"}


def test_the_log_tells_who_came_and_went_and_why_it_ended(ada, deals):
    operator = deals.operator
    game = deals.go_fish(ada, seats=[{"kind": "open"}] * 3)
    path = f"/v1/games/{game.id}"

    def join(name):
        joined = operator.post("/v1/join", json={"invite_code": game.invite_code, "name": name})
        ada.sees(".log", f"{name} sat down.")
        return joined.json()["token"]

    operator.delete(f"{path}/seats/1", headers=as_seat(join("Bo")))
    ada.sees(".log", "Bo left the table.")
    join("Cy")
    operator.delete(f"{path}/seats/1")
    ada.sees(".log", "Cy was removed from the table.")
    join("Di")
    operator.post(f"{path}/seats/1/token", json={"revoke": True})
    operator.post(f"{path}/start")
    operator.post(f"{path}/abort")
    ada.sees(".result", "The game was called off by the operator.")

    ada.page.reload()
    ada.sees(".log", "Nobody won.")
    assert ada.log()[2:] == [
        "Someone sat down.",
        "Someone left the table.",
        "Someone sat down.",
        "Someone was removed from the table.",
        "Di sat down.",
        "The operator issued a new token for Di, and revoked the older ones.",
        "A normal bot took an open seat. The cards were dealt.",
        "The game was called off by the operator. Nobody won.",
    ]


def test_an_ending_that_nobody_chose_is_explained(ada, deals):
    wire = Wire(ada)

    def ending_in(reason):
        """These take days, or hundreds of moves, to come about."""
        return lambda message: [json.loads(json.dumps(message).replace("aborted", reason))]

    for seats, reason, sentence in (
        (None, "stalemate", "Nobody could make progress."),
        (None, "abandoned", "The game was closed, as nobody had moved for too long."),
        ([{"kind": "open"}] * 2, "abandoned", "as its seats were never all taken."),
    ):
        wire.inward = ending_in(reason)
        game = deals.go_fish(ada, seats=seats)
        deals.operator.post(f"/v1/games/{game.id}/abort").raise_for_status()
        ada.sees(".log", f"{sentence} Nobody won.")
        ada.sees(".board", "Nobody came" if seats else sentence)


def test_one_who_is_away_comes_back_to_one_score_sheet_or_to_the_result(ada, deals):
    sizes = {"hand_size": 5, "foot_size": 5, "packs": 8}
    options = {**sizes, "minimums": [0] * 3, "natural_books": 0, "unnatural_books": 0}
    decks = [cards("KH*5 KS*5 KH*3 KS*2 KD*5 KC*2")] * 2
    seats = [{"kind": "human", "name": name} for name in ("Ada", "Bo")]
    game = deals.create("hand_and_foot", seats=seats, options=options, stacked_decks=decks)
    ada.enter(f"/#/game/{game.id}", game.tokens[0])
    for finished, hand, foot in ((1, "KH*5", "KS*5"), (2, "KH*3 KS*2", "KD*5")):
        play_for(ada, game, DRAW, lay(f"{hand} KC*2"), lay(foot))
        expect(ada.page.locator("dialog caption strong")).to_have_text([f"Round {finished}"])

    game.play("resign")
    ada.sees(".result", "You win!")
    expect(ada.page.locator("dialog")).to_have_count(0)


def test_what_is_said_of_a_rematch_keeps_up_with_it(ada, deals):
    operator = deals.operator
    game = deals.go_fish(ada)
    game.play("resign")
    ada.sees(".result", "Bo resigned.")

    def bo_offers():
        path = f"/v1/games/{game.id}/rematch"
        offer = operator.post(path, headers=as_seat(game.tokens[1]), json={}).json()
        ada.sees(".status", "A rematch is waiting for you.")
        return f"/v1/games/{offer['id']}", as_seat(offer["token"])

    rematch, bo = bo_offers()
    operator.delete(f"{rematch}/seats/1", headers=bo).raise_for_status()
    ada.sees(".status", "The rematch was called off.")

    rematch, bo = bo_offers()
    ada.button("Rematch").click()
    ada.page.wait_for_selector(".hand")
    ada.page.go_back()
    ada.sees(".status", "The rematch has begun.")
    operator.post(f"{rematch}/moves", headers=bo, json={"type": "resign"}).raise_for_status()
    ada.sees(".status", "The rematch is over.")
    ada.page.reload()
    ada.button("See the rematch").click()
    ada.page.wait_for_url(f"**/{rematch.split('/')[-1]}/0")
    ada.sees(".result", "Bo resigned.")

    offer = operator.post(f"{rematch}/rematch", headers=bo, json={}).json()
    ada.sees(".status", "A rematch is waiting for you.")
    operator.post(f"/v1/games/{offer['id']}/start").raise_for_status()
    ada.sees(".status", "The rematch began without you.")
    expect(ada.page.locator(".actions button")).to_have_count(0)

    ada.excuse(404)
    operator.delete(f"/v1/games/{offer['id']}").raise_for_status()
    expect(ada.page.locator(".status p")).to_have_text("Game over")
