import pytest
from playwright.sync_api import expect

from tests.browser.audits import failed_checks
from tests.browser.deals import HAND_AND_FOOT
from tests.browser.visitor import OTHER_HOST, PHONE


@pytest.fixture
def finished(deals):
    """Entries: the deal, a draw, an opening, its undo, a discard, and Bo's resignation."""
    seats = [{"kind": "human", "name": "Ada"}, {"kind": "human", "name": "Bo"}]
    options = {"hand_size": 8, "foot_size": 5, "minimums": [30]}
    game = deals.create("hand_and_foot", HAND_AND_FOOT, seats, options=options)
    game.play("draw", 0)
    game.play("meld", 0, melds=[{"rank": "K", "cards": ["KH", "KS", "KD"]}])
    game.play("undo", 0)
    game.play("discard", 0, card="4H")
    game.play("resign")
    return game


def view(auditor, game):
    auditor.enter(f"/#/replay/{game.id}", game.spectator_token)
    auditor.sees(".telling", "1 of 6")


def test_the_viewer_steps_and_scrubs_and_marks_undone_moves(ada, finished):
    view(ada, finished)
    ada.button("Next entry").click()
    ada.sees(".telling", "2 of 6 Ada drew the 5 of spades and the 9 of diamonds.")
    ada.page.get_by_role("slider").fill("3")
    ada.sees(".telling", "3 of 6 Undone Ada melded three kings")
    kings = ada.page.get_by_role("img", name="Meld of kings")
    expect(kings).to_be_visible()
    expect(ada.page.locator(".legend strong")).to_have_text(["30", "0"])
    ada.assert_accessible()

    ada.button("Play").click()
    ada.sees(".telling", "6 of 6 Bo resigned.")
    expect(kings).to_have_count(0)
    expect(ada.page.locator(".legend strong")).to_have_text(["0", "0"])
    assert [line.startswith("Undone") for line in ada.log()].count(True) == 1


def test_one_seats_view_hides_what_that_seat_could_not_see(visit, finished):
    auditor = visit(size=PHONE)
    view(auditor, finished)
    face_up = auditor.page.locator(".fan.open")
    expect(face_up).to_have_count(4)
    bos_foot = "10 of clubs, 10 of diamonds, 10 of hearts, 10 of spades, jack of clubs"
    expect(auditor.page.get_by_role("img", name=bos_foot, exact=True)).to_be_visible()
    auditor.assert_accessible()

    auditor.page.get_by_label("Point of view").select_option("As Bo saw it")
    expect(face_up).to_have_count(1)
    assert face_up.get_attribute("aria-label").startswith("4 of clubs, 4 of diamonds")
    assert auditor.log()[1] == "Ada drew 2 cards."


def test_a_seat_that_was_left_is_told_without_a_name_and_its_shuffle_checks_out(ada, deals):
    seats = [{"kind": "open"}, {"kind": "human", "name": "Bo"}, {"kind": "open"}]
    game = deals.create("go_fish", seats=seats)
    for name in ("Ann", "Cy"):
        body = {"invite_code": game.invite_code, "name": name, "entropy": name}
        game.client.post("/v1/join", json=body).raise_for_status()
        if name == "Ann":
            game.client.delete(f"/v1/games/{game.id}/seats/0").raise_for_status()
    for route in ("start", "abort"):
        game.client.post(f"/v1/games/{game.id}/{route}").raise_for_status()
    ada.enter(f"/#/replay/{game.id}", game.spectator_token)
    ada.sees(".findings", "1 deck rebuilt from the seed")
    assert ada.log()[1:4] == [
        "Someone sat down.",
        "Someone was removed from the table.",
        "Cy sat down.",
    ]


def test_a_wrong_hash_fails_the_check_that_rests_on_it(ada, finished):
    view(ada, finished)
    ada.sees(".verdict", "Nothing wrong was found.")
    ada.sees(".findings", "The game's creator chose the top cards.")
    ada.page.get_by_text("Kept from play").click()
    right, wrong = finished.read(), "0" * 64
    for commitment, head, sentence, failed in (
        (wrong, right["head"], "does not match the commitment that you kept", "Commitment"),
        (right["commitment"], wrong, "head that you kept is not in this record", "History"),
    ):
        ada.page.get_by_label("Commitment").fill(commitment)
        ada.page.get_by_label("Head").fill(head)
        ada.button("Check again").click()
        ada.sees(".findings", sentence)
        assert failed_checks(ada) == [failed]


def test_a_forged_move_deck_seed_or_ending_is_caught_in_the_browser(ada, finished):
    view(ada, finished)
    ada.page.route("**/record", lambda route: route.fulfill(json=forged))
    for forge, failed in (
        (lambda record: record["entries"][4]["move"].update(card="9C"), "Chain"),
        (lambda record: record["entries"][0]["events"][1]["deck"].reverse(), "Shuffles Chain"),
        (lambda record: record.update(seed="ab" * 32), "Commitment Shuffles Chain"),
        (lambda record: record["entries"].pop(), "Chain Seal"),
    ):
        forged = finished.read("/record")
        forge(forged)
        ada.page.reload()
        assert failed_checks(ada) == failed.split()


def test_without_webcrypto_the_viewer_works_and_says_that_nothing_was_checked(
    visit, server, finished
):
    auditor = visit(server.url.replace("127.0.0.1", OTHER_HOST))
    view(auditor, finished)
    auditor.sees(".verdict", "only on https and localhost, so nothing has been checked")
    expect(auditor.page.locator(".findings li")).to_have_count(0)
    expect(auditor.page.get_by_text("cardledger verify")).to_be_visible()
