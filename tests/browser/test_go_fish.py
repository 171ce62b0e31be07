import itertools
import re

from playwright.sync_api import expect

from tests.browser.deals import ask_bo
from tests.browser.visitor import PHONE


def test_a_whole_game_is_played_by_clicking_and_proves_fair(ada):
    ada.start("Go Fish", "Normal bot", cards_in_a_hand=8)
    for turn in itertools.takewhile(lambda _: ada.waits_for_turn(), itertools.count()):
        hand = ada.hand()
        ada.pick(hand[turn % len(hand)])
        ada.move(ada.page.locator(".place.askable"))

    books = [int(score) for score in ada.page.locator(".result .score").all_text_contents()]
    assert sum(books) == 13
    assert ada.log()[-1].endswith(" won.")
    ada.assert_accessible()

    ada.watch_replay()
    ada.sees(".verdict", "Every check passed")
    ada.sees(".findings", "Your entropy. This browser's random text went in last")
    ada.button("Last entry").click()
    charted = ada.page.locator(".legend strong").all_text_contents()
    assert sorted(map(int, charted), reverse=True) == books


def test_a_tap_picks_a_whole_rank_and_the_log_tells_the_ask(ada, deals):
    deals.go_fish(ada)
    assert ada.hand() == ["2C", "7H", "7S", "10C", "KD"]
    ada.pick("7S")
    expect(ada.page.get_by_role("button", pressed=True)).to_have_count(2)
    ada.assert_accessible()
    ada.move("Ask Bo")
    ask_bo(ada, "KD")

    assert ada.log()[-2:] == [
        "You asked Bo for 7s. Bo handed over one 7.",
        "You asked Bo for kings. Go fish! You drew the ace of spades.",
    ]
    ada.sees(".status", "Bo's turn")
    assert ada.page.title() == "Bo's turn · Go Fish"


def test_a_hint_is_played_only_when_the_player_says_so(ada, deals):
    game = deals.go_fish(ada)
    ada.button("Hint").click()
    ada.sees(".notice", "Hint. Ask for ")
    assert game.read()["version"] == 2
    rank = re.search(r"for (\w+): \w", ada.page.inner_text(".notice"))[1]
    ada.move("Play it")
    assert ada.log()[-1].startswith(f"You asked Bo for {rank}.")


def test_a_timed_turn_counts_down_and_a_game_without_hints_offers_none(ada, deals):
    deals.go_fish(ada, turn_seconds=600, hints=False)
    timer = ada.page.get_by_role("timer")
    expect(timer).to_have_text(re.compile(r"^9:\d\d left"))
    expect(timer).not_to_have_text(timer.inner_text())
    expect(ada.button("Hint")).to_have_count(0)


def test_one_of_six_who_resigns_on_a_phone_watches_the_rest(visit, deals):
    ada = visit(size=PHONE)
    others = [{"kind": "human", "name": "W" * 64}] * 5
    deals.go_fish(ada, seats=[{"kind": "open"}, *others])
    ada.pick("KD")
    expect(ada.page.locator(".place.askable")).to_have_count(5)
    ada.assert_accessible()
    ada.resign()
    ada.sees(".status", "You are watching.")
    assert ada.hand() == []
    ada.button("Log").click()
    expect(ada.page.get_by_role("group", name="Moves").get_by_text("You resigned.")).to_be_visible()
