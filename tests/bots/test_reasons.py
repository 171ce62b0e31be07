"""What the bots say of their moves, and of other people's."""

import re
from random import Random

import pytest

from cardledger.domain.game import LEVELS
from cardledger.domain.games import GAMES
from cardledger.domain.ledger.review import judged_moves, most_important
from cardledger.domain.match.bots import advise
from cardledger.domain.match.view import SeatLog, turn_view
from cardledger.domain.opponents import Choice, opponent
from tests.bots.test_any_game import moments, with_unseen_cards_swapped
from tests.support.random_games import random_game, random_ledger
from tests.support.tables import DRAW, NO, ask, dealt, discard, hand_and_foot, lay, take_train

NAMES = ["Ada", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
SHORT = {"go_fish": {}, "hand_and_foot": {"minimums": [50]}}
DECK = "9C 4C 4D KC 2C  9D 5C 5D 6C 6D  7C 7D 8C 8D 10C  JC JD QC"
BOOKS = "KH*7 | QH*5 2C*2"
NEEDS_TWO_BOOKS = {"natural_books": 1, "unnatural_books": 1}


def advice(position, level="hard"):
    ledger = position.ledger
    return advise(ledger.match, ledger.seed, ledger.log, level, NAMES)


def regret(position, move):
    match, seat = position.match, position.turn
    log = SeatLog(match.game, position.ledger.log, seat)
    return match.game.bots["hard"].regret(turn_view(match, seat), log, move)


def overheard():
    """Bob has asked Cy for 9s, and Ada holds one."""
    position = dealt("go_fish", 3, decks=[DECK])
    position.play(ask("K", 1), ask("9", 2), ask("7", 1))
    return position


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_an_ask_names_its_evidence(level):
    assert advice(overheard(), level).reason == "Ask Bob for 9s: Bob asked for them two turns ago."


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (
            lambda: hand_and_foot("5C 6D", phase="draw"),
            "Draw: nothing can be taken from the train.",
        ),
        (
            lambda: hand_and_foot("9C 9D 4C 5C", phase="draw", melds="KH*3", train="9H KS KD 2C"),
            "Take four cards from the train: that brings three cards to meld and a wild, which "
            "beats a draw.",
        ),
        (
            lambda: hand_and_foot("KS 4C 5C 6C", melds="KH*6"),
            "Meld a king: that makes a natural book.",
        ),
        (
            lambda: hand_and_foot("KS KD 4C", melds="KH*3"),
            "Meld kings: that gets to the foot in this turn.",
        ),
        (
            lambda: hand_and_foot("3H 4C 5C", melds="KH*3", card_points={"RED_3": 300}),
            "Discard a red three: it can't be melded and would cost 300 points.",
        ),
        (
            lambda: hand_and_foot("KS KD 4C 9C AC 2C", melds="KH*3"),
            "Discard a 4: it is the card that the hand needs least, and the kings and wilds are "
            "worth more in hand for now.",
        ),
        (
            lambda: hand_and_foot("4C", foot="", melds=BOOKS, **NEEDS_TWO_BOOKS),
            "Discard a 4: it is the last card, and goes out.",
        ),
        (
            lambda: hand_and_foot("KS 4C", foot="", melds=BOOKS, stock="4S", **NEEDS_TWO_BOOKS),
            "Meld a king: that goes out in this turn, since the stock is about to run out.",
        ),
    ],
)
def test_a_hint_says_what_decided_it(position, reason):
    assert advice(position()).reason == reason


@pytest.mark.parametrize("game", GAMES)
def test_every_reason_is_one_sentence_that_no_unseen_card_changes(game):
    rng, reasons = Random(0), set()
    for seed in range(3):
        for ledger in moments(game, seed, every=9):
            match, log = with_unseen_cards_swapped(ledger, rng)
            for level in LEVELS:
                real = advise(ledger.match, ledger.seed, ledger.log, level, NAMES)
                assert re.fullmatch(r"[A-Z][^.:]*: [^.:]+\.", real.reason), real
                assert "None" not in real.reason
                assert advise(match, ledger.seed, log, level, NAMES) == real
                reasons.add(real.reason)
    assert len(reasons) > 30


def test_a_plug_in_needs_no_reasons_and_a_broken_one_spoils_no_move(monkeypatch):
    bots, move = GAMES["go_fish"].bots, ask("4", 2)
    monkeypatch.setitem(bots, "hard", lambda *_: move)
    assert advice(overheard()) == (move, None, None)
    monkeypatch.setitem(bots, "hard", opponent()(lambda *_: Choice(move, lambda names: names[9])))
    assert advice(overheard())[:2] == (move, None)


def test_leaving_a_known_card_costs_more_than_poor_odds():
    position = overheard()
    assert regret(position, ask("9", 1)) == 0
    assert regret(position, ask("2", 2)) > regret(dealt("go_fish", 3, decks=[DECK]), ask("2", 2))


def test_laying_in_several_moves_costs_nothing_but_leaving_a_book_unmade_does():
    position = hand_and_foot("KS QS 4C 5C 6C 7C", melds="KH*6 | QH*3")
    assert len(advice(position).move["melds"]) == 2
    assert regret(position, lay("QS")) == pytest.approx(0)
    assert regret(position, discard("KS")) > regret(position, discard("4C")) > 0


def test_spoiling_a_book_and_passing_up_a_rich_train_have_their_cost():
    assert regret(hand_and_foot("2C 4C 5C 6C", melds="KH*6"), meld_on("K", "2C")) > 100
    position = hand_and_foot("9C 9D 4C 5C", phase="draw", melds="KH*3", train="9H KS KD 2C")
    assert regret(position, DRAW) > regret(position, take_train(4)) == 0


def meld_on(rank, card):
    return {"type": "meld", "melds": [{"rank": rank, "cards": [card]}]}


def test_a_pickup_need_not_give_its_count_to_be_judged():
    position = hand_and_foot(
        "9C 9D 4C 5C", phase="draw", melds="KH*3", train="KS 9H", train_pickup="top_card"
    )
    assert regret(position, take_train(melds="9C 9D 9H")) == 0


def test_refusing_a_partner_on_the_last_turn_has_its_cost():
    rules = {"players": 4, "teams": True, "ask_partner": True}
    position = hand_and_foot("4C 5C", phase="answer", melds=BOOKS, stock="4S", **rules)
    assert regret(position, NO) > 0


def review(ledger, seat=0):
    return [
        moment for _, moment in judged_moves(ledger.history, ledger.seed, seat, NAMES) if moment
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_careless_players_review_is_ranked_and_leaves_out_what_was_undone(game):
    found = 0
    for seed in range(3):
        ledger = random_game(seed, game, **SHORT[game])
        stood = {entry["seq"]: entry for entry in ledger.log if entry["seat"] == 0}
        every = review(ledger)
        assert all(stood[it["seq"]]["move"] == it["played"] != it["suggested"] for it in every)
        costs = [it["cost"] for it in most_important(every)]
        assert costs == sorted((it["cost"] for it in every), reverse=True)[:20]
        found += len(costs)
    assert found > 10


@pytest.mark.parametrize("game", GAMES)
def test_whoever_followed_every_hint_has_nothing_to_review(game):
    ledger = random_ledger(Random(1), game, **SHORT[game])
    while turn := ledger.match.turn:
        ledger.play(turn.seat, advise(ledger.match, ledger.seed, ledger.log, "hard", NAMES).move)
    assert review(ledger) == []
