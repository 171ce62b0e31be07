from playwright.sync_api import expect

from tests.browser.deals import GO_FISH, ask_bo
from tests.browser.players import Player, panel, rows, stored
from tests.browser.visitor import PHONE
from tests.support.processes import eventually


def standings(visitor):
    return rows(visitor).locator(".badge, .standing")


def proves_everything(visitor):
    visitor.watch_replay()
    for check in ("Commitment", "History", "Your entropy"):
        expect(visitor.page.locator(".findings .holds", has_text=f"{check}.")).to_be_visible()


def test_games_on_turn_come_first_and_the_list_keeps_itself_fresh(visit, deals):
    ada = visit(size=PHONE)
    me, bo, cy = (Player(deals.operator, name) for name in ("Ada", "Bo", "Cy"))
    me.meets(cy, turn_seconds=3600)
    mine = me.meets(bo)
    theirs = bo.meets_with_known_cards(me)
    ended = [me.beats(bo) for _ in range(10)]
    held = []
    ada.page.route("**/me/games?status=finished*", lambda route: held.append(route), times=1)
    me.signs_in(ada)
    expect(standings(ada)).to_have_text(["Your turn"] * 2 + ["Bo's turn"])
    eventually(lambda: ada.page.evaluate("1") and held)[0].continue_()
    expect(standings(ada)).to_have_text(["Your turn"] * 2 + ["Bo's turn"] + ["You won"] * 2)
    expect(rows(ada).first).to_contain_text("Go Fish with Cy")
    expect(rows(ada).first).to_contain_text("Play by")
    ada.button("Show more").click()
    expect(rows(ada)).to_have_count(13)
    expect(ada.button("Show more")).to_have_count(0)

    bo.play(theirs, "ask", rank="K", target=1)
    expect(ada.page).to_have_title("Your turn in 3 games · cardledger")
    deals.operator.delete(f"/v1/games/{mine}").raise_for_status()
    invited = [cy.meets({"kind": "open", "player_id": me.id}) for _ in range(2)]
    bo.ask("POST", f"games/{ended[0]}/rematch", {})
    offers = ["Rematch offered", "You are invited", "You are invited"]
    expect(standings(ada)).to_have_text(["Your turn"] * 2 + offers + ["You won"] * 10)
    ada.assert_accessible()

    ada.button("Decline").last.click()
    ada.button("Yes, decline").click()
    expect(ada.button("Decline")).to_have_count(2)
    ada.page.get_by_role("link", name="Join").click()
    ada.button("Take a seat").click()
    ada.sees(".status", "Cy's turn")
    assert [cy.ask("GET", f"games/{it}")["status"] for it in invited] == ["waiting", "playing"]

    ada.page.get_by_role("link", name="cardledger home").click()
    ada.button("Accept").click()
    ada.sees(".rivals", "Bo")
    assert ada.hand()
    assert ada.page.url.split("/")[-2] == me.ask("GET", f"games/{ended[0]}")["rematch_id"]


def test_a_player_starts_joins_and_rematches_with_a_deal_that_can_be_proved(ada, deals):
    me = Player(deals.operator, "Ada")
    deals.go_fish(ada)
    me.signs_in(ada)
    ada.sees(".my-games", "Your games as a guest")
    ada.page.get_by_role("radio", name="Go Fish").check()
    ada.button("Start game").click()
    ada.waits_for_turn()
    ada.resign()
    proves_everything(ada)
    ada.page.get_by_role("link", name="Result").click()
    with ada.page.expect_response("**/review?seat=0") as review:
        ada.page.get_by_role("link", name="Review").click()
    assert review.value.ok
    ada.page.get_by_role("link", name="Result").click()
    ada.button("Rematch").click()
    ada.waits_for_turn()
    ada.resign()
    proves_everything(ada)

    game = deals.create("go_fish", GO_FISH)
    ada.open(f"/#/join/{game.invite_code}")
    ada.button("Take a seat").click()
    ada.waits_for_turn()
    ada.open(f"/#/join/{game.invite_code}")
    ada.waits_for_turn()
    ask_bo(ada, "7H")
    assert "7D" in ada.hand()
    assert len(me.ask("GET", "me/games")["games"]) == 3
    assert stored(ada).count(me.token) == 1


def test_statistics_luck_and_the_leaderboard_are_the_servers(ada, deals):
    me = Player(deals.operator, "Ada")
    rivals = [Player(deals.operator, name) for name in ["<b>Bo</b>", "\u200b", "ada ", *"DEFGHIJK"]]
    for rival in rivals:
        me.beats(rival, rated=True, pool=me.id)
    last = me.meets({"kind": "bot", "level": "easy"}, game="hand_and_foot")
    eventually(lambda: me.games_counted() == 11)
    [rating] = me.ask("GET", "stats")["ratings"]
    me.signs_in(ada)
    statistics, luck, board = (panel(ada, it) for it in ("Statistics", "Luck", "Leaderboard"))
    for cells in (f"Go Fish ({me.id}) {rating['rating']:,} 1 11", "Anyone 11 11"):
        expect(statistics.get_by_role("row", name=cells, exact=True)).to_be_visible()

    expect(board.locator("tbody tr")).to_have_count(10)
    board.get_by_role("button", name="Show more").click()
    ranked = me.ask("GET", f"leaderboard?game=go_fish&pool={me.id}")["players"]
    lines = [f"{it['rank']} {it['name']}".replace("\u200b", "No name") for it in ranked]
    lines = [it.replace("Ada", "Ada (1) You").replace("ada ", "ada (2)") for it in lines]
    expect(board.locator("tbody th")).to_have_text(lines)
    board.get_by_label("Ratings in").select_option("Hand and Foot")
    expect(board).to_contain_text("Nobody has a rating here yet.")

    me.play(last, "resign")
    expect(statistics.get_by_role("row", name="Easy bots 1 0")).to_be_visible()
    report = me.ask("GET", "luck")
    expect(luck).to_contain_text(report["summary"].replace("this player's", "your"))
    luck.get_by_text("All the counts").click()
    [wilds] = [it for it in report["measures"] if it["name"] == "wilds_dealt"]
    cells = luck.get_by_role("row", name="Wilds dealt").get_by_role("cell")
    for cell, count in zip(cells.all(), (wilds, wilds["rivals"]), strict=True):
        assert cell.text_content().split()[0] == str(count["got"])
    expect(luck).to_contain_text("don't prove that any one deal was fair")
    ada.assert_accessible()
