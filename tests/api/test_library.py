"""`cardledger.new_game` and what it returns."""

import subprocess
import sys

import pytest

import cardledger
from cardledger.domain.cards import plural
from cardledger.domain.games import GAMES
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.setup import Setup
from cardledger.service.store.keys import GAME_ID


def played_out(game):
    while game.result is None:
        game.play(game.turn, game.legal_moves()[0])
    return game


@pytest.mark.parametrize("name", GAMES)
def test_a_game_plays_to_its_end_and_verifies(name):
    game = played_out(cardledger.new_game(name, players=3, preset="traditional"))
    assert (game.turn, game.legal_moves()) == (None, [])
    assert game.result == game.view()["result"]
    assert cardledger.verify(game.record()).holds
    assert GAME_ID.fullmatch(game.record()["id"])


@pytest.mark.parametrize("seed", [0, "text", b"bytes", bytes(32)])
def test_a_seed_repeats_a_game_exactly(seed):
    first, second = (played_out(cardledger.new_game("go_fish", seed=seed)) for _ in range(2))
    assert first.record() == second.record()
    assert first.view(0) != played_out(cardledger.new_game("go_fish", seed=7)).view(0)


def test_a_seat_sees_only_its_own_cards():
    game = cardledger.new_game("go_fish")
    dealt = [event for event in game.entries(1)[0]["events"] if event["type"] == "hand_dealt"]
    assert ["cards" in event for event in dealt] == [False, True]
    assert game.view()["table"]["hand"] is None


def ruin(value):
    for inner in list(value.values() if isinstance(value, dict) else value):
        if isinstance(inner, dict | list):
            ruin(inner)
    value.clear()


def test_nothing_given_to_a_game_or_taken_from_it_can_alter_any_game():
    def play(touch):
        options = {"card_points": {"A": 15}, "minimums": [30]}
        game = cardledger.new_game("hand_and_foot", options=options, seed=3)
        plain = cardledger.new_game("hand_and_foot", seed=3)
        for given in (options, plain.view(0), plain.record()):
            touch(given)
        while game.result is None:
            move = game.hint()
            for given in (game.play(game.turn, move), move, game.view(0), game.legal_moves()):
                touch(given)
        for given in (game.result, game.entries(0), game.record()):
            touch(given)
        return game.record(), game.view(0), plain.view(0)

    assert play(lambda _given: None) == play(ruin) == play(lambda _given: None)


MISTAKES = [
    {"type": "discard", "card": "4C", "rank": "7"},
    {"type": "ask"},
    {"type": "ask", "rank": 7},
    {"type": "ask", "rank": "7", "target": "1"},
    {"type": "ask", "rank": "7", "extra": 1},
    {"type": "ask", "rank": "7", "expected_version": 9},
    {"type": "undo"},
    ["ask"],
]


@pytest.mark.parametrize("move", MISTAKES)
def test_a_move_is_refused_in_the_servers_words_and_changes_nothing(move, api):
    problem = api.go_fish().move(0, move).json
    game = cardledger.new_game("go_fish", seed=1)
    before = game.record()
    with pytest.raises(cardledger.Refusal) as refused:
        game.play(0, move)
    assert (refused.value.code, refused.value.detail) == (problem["code"], problem["detail"])
    assert game.record() == before


def test_a_ledger_takes_no_move_of_another_game():
    ledger = Ledger(Setup.of("go_fish", [{"kind": "human"}] * 2), bytes(32))
    rank = ledger.match.table.hands[0][0][:-1]
    with pytest.raises(cardledger.Refusal, match="not a well-formed move of Go Fish"):
        ledger.play(0, {"type": "discard", "rank": rank})


@pytest.mark.parametrize(
    ("mistake", "why"),
    [
        (lambda _: cardledger.new_game("snap"), "one of: go_fish, hand_and_foot"),
        (lambda _: cardledger.new_game("go_fish", players=10**12), "takes 2 to 6 players"),
        (lambda _: cardledger.new_game("go_fish", players="2"), "not '2'"),
        (lambda _: cardledger.new_game("go_fish", preset="house"), "family or traditional"),
        (lambda _: cardledger.new_game("go_fish", options={"hand": 3}), "hand does not exist"),
        (lambda _: cardledger.new_game("go_fish", options=[1]), "must be a dict"),
        (lambda _: cardledger.new_game("go_fish", seed=1.5), "The seed must be"),
        (lambda game: game.view(-1), "no seat -1"),
        (lambda game: game.entries(True), "no seat True"),
        (lambda game: game.hint("perfect"), "easy, normal, hard"),
        (lambda game: game.play(2, {"type": "resign"}), "no seat 2"),
        (lambda game: game.play(None, {"type": "resign"}), "which seat"),
        (lambda game: game.play(1, game.hint()), "seat 0's turn"),
        (lambda game: game.play(0, {"type": {"ask"}}), "can't be written as JSON"),
        (lambda game: played_out(game).hint(), "The game is over"),
        (lambda game: played_out(game).play(game.turn, {"type": "resign"}), "The game is over"),
    ],
)
def test_a_mistake_gets_a_refusal_that_names_it(mistake, why):
    with pytest.raises(cardledger.Refusal, match=why):
        mistake(cardledger.new_game("go_fish", seed=1))


def test_a_local_game_gives_reasons_and_reviews():
    game = cardledger.new_game("go_fish", seed=1)
    assert game.reason().startswith(f"Ask for {plural(game.hint()['rank'])}: ")
    while game.result is None:
        game.play(game.turn, game.hint() if game.turn else game.legal_moves()[0])
    assert game.review(1) == []
    assert "Seat 1 " in game.review(0)[0]["reason"]


def test_playing_loads_neither_flask_nor_redis():
    program = (
        "import sys, cardledger; cardledger.verify(cardledger.new_game('go_fish').record());"
        "print({'flask', 'redis', 'gevent'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
