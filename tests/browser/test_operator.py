from playwright.sync_api import expect
from redis import Redis

from tests.browser.deals import API_KEY
from tests.browser.players import Player, panel, rows, stored
from tests.support.processes import RedisServer, Server, eventually


def test_an_operator_finds_a_players_games_and_replays_one_from_the_archive(visit, tmp_path):
    settings = {"api_keys": API_KEY, "archive_after_seconds": 0, "strict_ratings": "on"}
    database = f"sqlite:///{tmp_path}/archive.db"
    with (
        RedisServer(tmp_path) as store,
        Redis.from_url(store.url) as redis,
        Server(tmp_path, redis_url=store.url, database_url=database, **settings) as server,
        server.client(API_KEY) as operator,
    ):
        bo, cy = Player(operator, "Bo", prefix="a/b?c=%20&é #"), Player(operator, "Cy")
        oldest, *_ = [bo.beats(cy) for _ in range(21)]
        bo.meets({"kind": "human"})
        cy.meets({"kind": "human"})
        eventually(lambda: bo.games_counted() == 21 and not redis.keys(f"*:log:{oldest}"))

        ada = visit(server.url)
        ada.excuse(401, 403)
        ada.open()
        ada.page.get_by_role("link", name="Operator").click()
        key = ada.page.get_by_role("dialog").locator("input")
        for given in (cy.token, API_KEY):
            key.fill(given)
            key.press("Enter")
            if given != API_KEY:
                ada.sees("dialog .complaint", "This needs an API key.")
        expect(rows(ada).first).to_contain_text(cy.id)
        for secret in (cy.token, API_KEY):
            ada.page.get_by_label("Player's id").fill(secret)
            ada.button("Find").click()
            expect(ada.page.get_by_text("That is a token or key.")).to_be_visible()
        ada.page.get_by_label("Player's id").fill(bo.id)
        ada.button("Find").click()
        expect(panel(ada, "Statistics").get_by_role("row", name="Anyone 21 21")).to_be_visible()
        expect(panel(ada, "Luck")).to_contain_text("Over 21 games")
        expect(rows(ada)).to_have_count(20)
        ada.button("Show more").click()
        expect(rows(ada)).to_have_count(22)
        ada.assert_accessible()

        rows(ada).filter(has_text=oldest).get_by_role("link", name="Replay").click()
        ada.sees(".telling", " of ")
        ada.page.go_back()
        ada.page.get_by_label("Show").select_option("In play")
        expect(rows(ada)).to_have_count(1)
        assert API_KEY not in ada.page.evaluate("JSON.stringify(localStorage)")
        ada.button("Forget the key").click()
        ada.sees("h1", "Pull up a chair")
        assert API_KEY not in stored(ada)

        cy.signs_in(ada)
        ada.page.get_by_label("Rated").check()
        ada.button("Find a match").click()
        expect(panel(ada, "Quick match")).to_contain_text("Untick Rated.")
        ada.page.close()
