"""The house rules are in plain words, point at what is wrong, and are remembered."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import PHONE


def rule(visitor, title):
    return visitor.page.get_by_label(re.compile(f"^{title}"))


def open_form(visitor, players):
    visitor.open()
    visitor.page.get_by_role("radio", name="Hand and Foot").check()
    count_players(visitor, players)
    visitor.page.get_by_text("House rules").click()


def count_players(visitor, players):
    rule(visitor, r"Players(?! in)").select_option(str(players))


def is_blamed(visitor, field, sentence):
    visitor.button("Start game").click()
    expect(visitor.page.locator(".new-game .complaint")).to_have_text(sentence)
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_accessible_name(re.compile(re.escape(sentence)))
    expect(field).to_be_focused()
    expect(field).to_be_in_viewport()


def test_the_wrong_field_is_marked_with_its_title_and_range(visit):
    ada = visit(size=PHONE)
    ada.excuse(422)
    open_form(ada, 6)
    hand, minimums, joker = (rule(ada, it) for it in ("Cards in a hand", "Points to open", "Joker"))
    hand.fill("99")
    minimums.fill("50, ninety")
    joker.fill("1.5")
    ada.page.get_by_text("House rules").click()
    is_blamed(ada, hand, "“Cards in a hand” must be a whole number from 5 to 15.")
    expect(ada.page.locator("[aria-invalid]")).to_have_count(3)
    ada.assert_accessible()
    hand.fill("15")
    why = "must be 1 to 8 whole numbers from 0 to 300, with commas between."
    is_blamed(ada, minimums, f"“Points to open” {why}")
    minimums.fill("50")
    is_blamed(ada, joker, "“Card points” for Joker must be a whole number from 0 to 1,000.")
    joker.fill("")
    expect(ada.page.locator("[aria-invalid]")).to_have_count(0)
    assert not [request for request in ada.requests if request.method == "POST"]

    # Only the server knows which rules go together.
    packs, steps = (rule(ada, it) for it in ("Packs", "Scores that raise"))
    packs.fill("2")
    why = "is too low: 2 packs have 108 cards, the deal takes 156, and 30 must be left."
    is_blamed(ada, packs, f"“Packs” {why} It goes from 2 to 8.")
    steps.fill("1000")
    why = "has no minimum to step to: “Points to open” must be the longer list."
    is_blamed(ada, steps, f"“Scores that raise the opening” {why}")


def test_a_rule_that_needs_another_shows_what_will_be_played(ada, deals):
    open_form(ada, 4)
    rule(ada, "Preset").select_option("Classic")
    teams, asking = rule(ada, "Play in teams"), rule(ada, "Ask before going out")
    size, wilds = rule(ada, "Players in a team"), rule(ada, "Wilds can be")
    size.select_option("Two")
    teams.uncheck()
    expect(asking).to_be_disabled()
    expect(asking).not_to_be_checked()
    expect(asking).to_have_accessible_name(re.compile("To use this, change “Play in teams”."))
    expect(size).to_have_value("Half of the players")
    teams.check()
    expect(asking).to_be_checked()
    expect(size).to_have_value("Two")

    teams.uncheck()
    expect(wilds).to_be_checked()
    rule(ada, "What claims a card").select_option("Nothing: no pickups")
    expect(wilds).not_to_be_checked()
    ada.button("Start game").click()
    ada.page.wait_for_url("**/game/*/0")
    played = deals.operator.get(f"/v1/games/{ada.page.url.split('/')[-2]}").json()["options"]
    assert (played["ask_partner"], played["team_size"], played["claim_wilds"]) == (False, 0, False)


def test_edits_outlast_other_choices_and_the_game_until_they_are_put_back(ada, deals):
    page = ada.page
    open_form(ada, 2)
    hand = rule(ada, "Cards in a hand")
    hand.fill("9")
    rule(ada, "Joker").fill("77")
    rule(ada, "Preset").select_option("Traditional")
    count_players(ada, 6)
    page.get_by_role("radio", name="Go Fish").check()
    expect(hand).to_have_value("5")
    page.get_by_role("radio", name="Hand and Foot").check()
    expect(hand).to_have_value("9")
    expect(rule(ada, "Cards in a foot")).to_have_value("13")
    rule(ada, "Players in a team").select_option("Two")
    ada.sees(".teams", "You and Player 4; Player 2 and Player 5; Player 3 and Player 6.")
    page.get_by_text("Clock and hints").click()
    rule(ada, "Time for a turn").select_option("1 day")
    rule(ada, "After three timeouts").select_option("A bot keeps standing in")
    ada.button("Start game").click()

    ada.button("Menu").click()
    page.get_by_text("This game's rules").click()
    for words in ("Cards in a hand9", "Who startsDrawn by the shuffle", "Time for a turn1 day"):
        ada.sees(".rule-sheet", words)
    ada.assert_accessible()
    view = deals.operator.get(f"/v1/games/{page.url.split('/')[-2]}").json()
    points = view["options"]["card_points"]
    assert (points["JOKER"], points["RED_3"], view["on_timeout"]) == (77, 100, "stand_in")
    assert [side["seats"] for side in view["table"]["sides"]] == [[0, 3], [1, 4], [2, 5]]

    open_form(ada, 8)
    ada.sees(".house-rules summary", "Traditional, with 3 changes")
    expect(hand).to_have_value("9")
    ada.button("Back to Traditional").click()
    expect(hand).to_have_value("13")
    open_form(ada, 8)
    expect(page.locator(".house-rules summary")).to_have_text("House rules Traditional")


def test_every_rule_and_preset_is_offered_in_plain_words(ada, deals):
    open_form(ada, 2)
    for game in deals.operator.get("/v1/rules").json()["games"]:
        ada.page.get_by_role("radio", name=game["title"]).check()
        titles = ada.page.locator(".house-rules :is(.field > span, legend)").all_text_contents()
        assert {option["title"] for option in game["options"]} <= set(titles)
        expect(rule(ada, "Who starts")).to_have_value("Drawn by the shuffle")
        choices = ada.page.locator(".house-rules option").all_text_contents()
        assert not {"Seat 0", "Minority", "Top card", "Pair or meld", "0"} & set(choices)
        for preset in game["presets"]:
            rule(ada, "Preset").select_option(preset.capitalize())
            expect(rule(ada, "Preset")).to_have_accessible_name(re.compile(r"\.$"))
