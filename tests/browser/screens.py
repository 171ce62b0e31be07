"""Every screen of the card table. Each function leads Ada through some, and yields their names."""

import re

from tests.browser import crowds
from tests.browser.audits import choose_file
from tests.browser.deals import API_KEY
from tests.browser.players import Player, rows
from tests.browser.positions import seated
from tests.support.processes import eventually


def lobby(ada, deals):
    ada.open()
    ada.sees("h2", "New game")
    yield "home"
    ada.page.get_by_role("radio", name="Hand and Foot").check()
    ada.page.get_by_text("House rules").click()
    ada.page.get_by_text("Clock and hints").click()
    ada.page.get_by_label("Cards in a hand").fill("99")
    ada.button("Start game").click()
    yield "house-rules"
    game = deals.create("go_fish", seats=[{"kind": "human", "name": "Bo"}, *[{"kind": "open"}] * 2])
    ada.open(f"/#/join/{game.invite_code}")
    ada.button("Take a seat").wait_for()
    yield "invite"
    ada.start("Go Fish", "Invite a friend", "Normal bot")
    ada.sees(".status", "Waiting")
    yield "waiting"
    ada.button("Call it off").click()
    yield "confirming"
    ada.button("Yes, call it off").click()
    ada.sees(".status", "Called off")
    yield "called-off"
    ada.open()
    ada.sees(".my-games", "Called off")
    yield "your-games"


def seats(ada, deals):
    chairs = [{"kind": "human", "name": "Bo"}, *[{"kind": "open"}] * 5]
    game = deals.create("hand_and_foot", seats=chairs, options={"teams": True, "team_size": 2})
    invite = f"/#/join/{game.invite_code}"
    ada.open(invite)
    ada.button("Take a seat").wait_for()
    yield "invite-teams"
    unanswered = []
    ada.page.route("**/v1/join", lambda route: unanswered.append(route))
    with ada.page.expect_request("**/v1/join"):
        ada.button("Take a seat").click()
    ada.page.reload()
    ada.sees("h1", "Taking your seat")
    yield "taking-your-seat"
    ada.page.unroute_all()
    ada.page.reload()
    ada.seat_another("Grace")
    yield "waiting-guest"
    ada.open(invite)
    ada.sees("h1", "Whose seat?")
    yield "whose-seat"
    ada.page.get_by_role("link", name="Go back as Grace").click()
    ada.invite_code()
    deals.operator.delete(f"/v1/games/{game.id}/seats/2")
    ada.sees("h1", "You were removed")
    yield "removed"
    ada.open()
    ada.page.locator("li", has_text="Waiting").get_by_role("button", name="Forget").click()
    yield "forgetting"
    ada.open("/#/join/NOSUCHCODE00")
    ada.sees("h1", "That didn't work")
    yield "failure"


def signed_in(ada, deals):
    player, bo = Player(deals.operator, "Ada"), Player(deals.operator, "Bo")
    player.beats(bo, rated=True)
    player.meets(bo)
    player.beats(Player(deals.operator, "Bo"), rated=True)
    bo.meets({"kind": "open", "player_id": player.id})
    eventually(lambda: player.games_counted() == 2)
    player.signs_in(ada)
    ada.sees("[aria-label=Leaderboard]", "You")
    yield "player"
    ada.button("Find a match").click()
    ada.button("Cancel the search").wait_for()
    yield "searching"
    ada.open(f"/#/operator/{player.id}")
    ada.page.get_by_role("dialog").locator("input").fill(API_KEY)
    yield "key"
    ada.button("Continue").click()
    rows(ada).first.wait_for()
    yield "operator"
    bo.ask("POST", "matchmaking", {"game": "go_fish", "turn_seconds": 60})
    ada.sees("dialog", "Your match is ready")
    yield "match-ready"
    ada.open(f"/#token={bo.token}")
    ada.sees("h1", "Change player?")
    yield "change-player"
    ada.button("Stay as Ada").click()
    rows(ada).first.wait_for()
    player.new_token(revoke=True)
    ada.sees("h1", "You are signed out")
    yield "signed-out"


def go_fish(ada, deals):
    for players, asks in ((2, 24), (4, 30), (6, 40)):
        crowds.sit_down(ada, crowds.go_fish(deals, players, asks))
        ada.pick(ada.hand()[0])
        yield f"go-fish-{players}"
    ada.button("Menu").click()
    yield "menu"


def pairs(ada, deals):
    crowds.sit_down(ada, crowds.go_fish(deals, 6, 20, book_size=2, must_hold=False))
    yield "pairs"
    game = crowds.go_fish(deals, 6, None, book_size=2)
    crowds.sit_down(ada, game)
    yield "go-fish-result"
    ada.watch_replay()
    yield "go-fish-replay"
    ada.page.go_back()
    ada.page.get_by_role("link", name="Review").click()
    ada.sees(".telling", " of ")
    yield "go-fish-review"


def hand_and_foot(ada, deals):
    crowds.sit_down(ada, crowds.hand_and_foot(deals, 2, 11, hoards_after=5))
    yield "hand-and-foot-2"
    crowds.sit_down(ada, crowds.hand_and_foot(deals, 3, 0))
    ada.move("Draw")
    ada.pick(" ".join(ada.hand()[-3:]))
    ada.button("Set aside").click()
    yield "opening"
    seated(ada, deals, "KH KS KD QH QS QD 2C 4H", "9C 9D")
    ada.move("Draw")
    ada.pick("KH KS KD QH QS QD 2C")
    ada.button(re.compile("^Open")).click()
    ada.button("Lay them").wait_for()
    yield "preview"
    ada.page.keyboard.press("Escape")
    crowds.sit_down(ada, crowds.hoard(deals))
    yield "big-hand"


def crowded(ada, deals):
    crowds.sit_down(ada, crowds.hand_and_foot(deals, 8, 5))
    yield "hand-and-foot-8"
    crowds.sit_down(ada, crowds.hand_and_foot(deals, 8, 4, teams=True))
    yield "two-teams"
    crowds.sit_down(ada, crowds.hand_and_foot(deals, 8, 4, teams=True, team_size=2))
    yield "four-teams"


def scores(ada, deals):
    crowds.sit_down(ada, crowds.hand_and_foot(deals, 8, None, packs=4, going_out_bonus=100))
    ada.button("Scores").click()
    yield "scores"
    ada.button("Close").click()
    crowds.sit_down(ada, crowds.hand_and_foot(deals, 4, None, packs=3, teams=True, minimums=[50]))
    yield "hand-and-foot-result"
    ada.watch_replay()
    yield "hand-and-foot-replay"


def replay(ada, deals):
    game = deals.go_fish(ada)
    ada.pick("KD")
    ada.move("Ask Bo")
    ada.resign()
    ada.page.get_by_role("link", name="Review").click()
    ada.sees(".review [role=status]", "would have")
    yield "review"
    deals.operator.delete(f"/v1/games/{game.id}")
    ada.page.reload()
    ada.sees("h1", "Your receipt")
    yield "receipt"
    ada.open()
    ada.page.get_by_text("Watch a replay").click()
    yield "watch-a-replay"
    choose_file(ada, {"format": "cardledger-record"})
    ada.sees("h1", "This file can't be shown")
    yield "bad-file"
    ada.start("Go Fish", "Invite a friend")
    friend = {"invite_code": ada.invite_code(), "name": "Bo", "entropy": "Bo's own"}
    deals.operator.post("/v1/join", json=friend)
    ada.waits_for_turn()
    ada.resign()
    ada.watch_replay()
    ada.sees(".verdict", "Nothing wrong")
    yield "checks"


def api_docs(ada, _deals):
    ada.open("/docs")
    ada.page.locator(".opblock").first.wait_for()
    yield "api-docs"


_AROUND_THE_TABLE = (lobby, seats, signed_in, replay, api_docs)
_AT_THE_TABLE = (go_fish, pairs, hand_and_foot, crowded, scores)
WALKS = {walk.__name__: walk for walk in _AROUND_THE_TABLE + _AT_THE_TABLE}
