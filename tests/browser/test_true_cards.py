"""The page draws no card that isn't where it is drawn."""

from collections import Counter

from cardledger.domain.match.evolve import fold
from tests.browser import crowds
from tests.browser.visitor import PHONE

FACES = "(faces) => faces.map((face) => face.getAttribute('href').replace('#face-', ''))"


def faces(ada, where="main"):
    return Counter(ada.page.locator(f"{where} .card use").evaluate_all(FACES))


def books(ada, where):
    return [it.locator(".book").all_text_contents() for it in ada.page.locator(where).all()]


def test_pairs_lie_by_rank_alone_and_are_all_shown_at_the_end(visit, deals):
    ada = visit(size=PHONE)
    game = crowds.go_fish(deals, 3, 20, book_size=2)
    crowds.sit_down(ada, game)
    table = game.read(seat=0)["table"]
    laid = [player["books"] for player in table["players"]]
    assert any(card[:-1] in ranks for card in table["hand"] for ranks in laid)
    assert faces(ada) == Counter(table["hand"])
    assert books(ada, ".place") == [*laid[1:], laid[0]]

    game = crowds.go_fish(deals, 3, None, book_size=2)
    crowds.sit_down(ada, game)
    laid = [player["books"] for player in game.read()["table"]["players"]]
    names = ada.page.locator(".result .who strong").all_text_contents()
    shown = dict(zip(names, books(ada, ".result li"), strict=True))
    assert shown == dict(zip(crowds.NAMES, laid, strict=False))
    assert sum(map(len, laid)) == 26
    ada.assert_accessible()

    ada.watch_replay()
    ada.button("Last entry").click()
    ada.page.wait_for_function("document.querySelectorAll('.place .book').length === 26")
    assert not faces(ada)


def test_hand_and_foot_shows_only_true_cards_in_play_and_in_the_replay(ada, deals):
    rules = {"starter": "drawn", "up_card": True, "red_three_bonus": 100, "teams": True}
    # The server draws the starter, and not every draw leads to a book.
    for _ in range(20):
        game = crowds.hand_and_foot(deals, 4, 7, **rules)
        table = game.read(seat=0)["table"]
        melds = [meld for side in table["sides"] for meld in side["melds"]]
        if has_book := any(meld["book"] for meld in melds):
            break
    assert has_book
    crowds.sit_down(ada, game)
    assert (faces(ada, ".hand"), faces(ada, ".train")) == (
        Counter(table["hand"]),
        Counter(table["train"]),
    )
    assert faces(ada, ".place") <= Counter(card for meld in melds for card in meld["cards"])

    for seat in (1, 3):
        game.play("resign", seat)
    ada.watch_replay()
    dealt = fold(game.read("/record")["entries"][:1]).table
    for place, seat in enumerate((1, 3, 0, 2)):
        player = f".player >> nth={place} >>"
        assert faces(ada, f"{player} .foot") == Counter(dealt.feet[seat])
        assert faces(ada, player) == Counter([*dealt.hands[seat], *dealt.feet[seat]])
