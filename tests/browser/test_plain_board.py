"""The card table, with a plug-in's game, and under a path prefix."""

import re

from tests.support.embedded import Gunicorn
from tests.support.plugins import offering_crazy_eights
from tests.support.processes import Cardledger, RedisServer


def test_a_plug_ins_game_is_played_and_audited_under_a_prefix(visit, tmp_path):
    path = offering_crazy_eights(tmp_path / "site")
    variables = {"PYTHONPATH": path, "SCRIPT_NAME": "/cards", "CARDLEDGER_GUESTS": "on"}
    with RedisServer(tmp_path) as redis:
        worker = Cardledger(tmp_path, "worker", redis_url=redis.url)
        worker.environment["PYTHONPATH"] = path
        with worker, Gunicorn(tmp_path, redis.url, "cardledger.wsgi:app", **variables) as web:
            ada = visit(f"{web.url}/cards")
            ada.start("Crazy Eights", "Show off bot", cards_in_a_hand=4)
            assert ada.waits_for_turn()
            assert ada.page.locator(".nearest .card").count() == 4
            assert ada.page.locator(".rivals .card").count() == 0
            ada.sees(".plain", "Hand sizes")
            clipped = "(buttons) => buttons.filter((it) => it.scrollWidth > it.clientWidth).length"
            assert ada.page.locator(".actions button").evaluate_all(clipped) == 0
            ada.button("Hint").click()
            ada.sees(".notice", re.compile(r"Hint\. (Draw|Play the \w+ of \w+): .* fits"))
            assert ada.page.locator(".actions .primary").count() == 1
            ada.assert_accessible()
            while ada.waits_for_turn():
                ada.move(ada.page.locator(".actions button").first)
            assert any(line.startswith("Card played: ") for line in ada.log())
            ada.watch_replay()
            ada.sees(".findings", "Every check passed in this browser.")
