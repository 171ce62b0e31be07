"""A page that is not a secure context, as friends get from `serve --lan`."""

import itertools

from tests.browser.audits import take_away_and_verify
from tests.browser.visitor import OTHER_HOST, PHONE


def test_a_whole_game_is_played_and_its_record_is_proved_by_the_command(visit, server, tmp_path):
    ada = visit(server.url.replace("127.0.0.1", OTHER_HOST), size=PHONE)
    # At a full table she has the fewest turns.
    ada.start("Go Fish", *["Normal bot"] * 5)
    assert not ada.page.evaluate("isSecureContext")
    for turn in itertools.takewhile(lambda _: ada.waits_for_turn(), itertools.count()):
        ada.pick(ada.hand()[-1])
        rivals = ada.page.locator(".place.askable")
        ada.move(rivals.nth(turn % rivals.count()))
    assert sum(map(int, ada.page.locator(".result .score").all_text_contents())) == 13

    ada.watch_replay()
    ada.sees(".audit code", "--receipt")
    verified = take_away_and_verify(ada, tmp_path)
    assert verified.returncode == 0, verified.stdout
