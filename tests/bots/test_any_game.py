"""What holds for every level, under any house rules."""

from dataclasses import replace
from random import Random

import orjson
import pytest

from cardledger.domain.game import LEVELS
from cardledger.domain.games import GAMES
from cardledger.domain.match.bots import bot_move
from cardledger.domain.refusal import InvalidRequest, Refusal
from tests.bots.soak import bot_game, mishaps
from tests.support.random_games import random_ledger, random_moves
from tests.support.tables import dealt, hand_and_foot, lay, undo

ONE_ROUND = {"go_fish": {}, "hand_and_foot": {"minimums": [90]}}

every_game = pytest.mark.parametrize("game", GAMES)


@every_game
@pytest.mark.parametrize("seed", range(20))
def test_bots_finish_a_game_with_no_stall_or_fallback(game, seed):
    played = bot_game(game, seed)
    assert played.ledger.match.result["reason"] == "completed"
    assert mishaps(played) == []
    moves = [entry["move"] for entry in played.ledger.history]
    assert orjson.loads(orjson.dumps(moves)) == moves


def moments(game, seed, every):
    """A game of careless players, who undo and leave turns half played, stopped now and then."""
    rng = Random(seed)
    ledger = random_ledger(rng, game, **ONE_ROUND[game])
    for entry in random_moves(rng, ledger):
        if ledger.match.turn and entry["seq"] % every == 0:
            yield ledger


@every_game
@pytest.mark.parametrize("seed", range(8))
def test_any_level_can_take_over_at_any_point(game, seed):
    for ledger in moments(game, seed, every=3):
        for level in LEVELS:
            assert bot_move(ledger.match, ledger.seed, ledger.log, level, Random(0)).failure is None


def with_unseen_cards_swapped(ledger, rng):
    """The match and log, with other cards wherever the seat on turn could not look."""
    match, seat = ledger.match.copy(), ledger.match.turn.seat
    table = match.table
    feet = [list(foot) for foot in getattr(table, "feet", ())]
    piles = [table.stock, *feet, *table.hands[:seat], *table.hands[seat + 1 :]]
    unseen = [card for pile in piles for card in pile]
    rng.shuffle(unseen)
    for pile in piles:
        pile[:] = [unseen.pop() for _ in pile]
    if feet:
        table.feet = [tuple(foot) for foot in feet]
    deck = match.game.deck(match.setup.options)

    def swapped(event):
        if event["type"] == "dealt":
            return event | {"deck": rng.sample(deck, len(deck))}
        face_down = ("hand_dealt", "cards_drawn", "replacements_drawn", "foot_picked_up")
        if event["type"] in face_down and event["seat"] != seat:
            return event | {"cards": rng.sample(deck, event["count"])}
        return event

    return match, [entry | {"events": list(map(swapped, entry["events"]))} for entry in ledger.log]


@every_game
def test_swapping_unseen_cards_never_changes_a_move(game):
    rng, swaps = Random(0), 0
    for seed in range(8):
        for ledger in moments(game, seed, every=7):
            match, log = with_unseen_cards_swapped(ledger, rng)
            swaps += match.table.hands != ledger.match.table.hands
            for level in LEVELS:
                real = bot_move(ledger.match, ledger.seed, ledger.log, level, Random(seed))
                twin = bot_move(match, ledger.seed, log, level, Random(seed))
                assert (twin.decision.move, twin.failure) == (real.decision.move, None)
    assert swaps > 50


def move_with(strategy, position):
    match, ledger = position.match, position.ledger
    match.setup = replace(match.setup, game=replace(match.game, bots={"hard": strategy}))
    return bot_move(match, ledger.seed, ledger.log, "hard", Random(0))


@every_game
@pytest.mark.parametrize(
    ("strategy", "failure"),
    [
        (lambda *_: 1 / 0, ZeroDivisionError),
        (lambda *_: None, InvalidRequest),
        (lambda *_: {"type": "resign"}, ValueError),
        (lambda *_: undo(), Refusal),
    ],
)
def test_a_broken_strategy_is_reported_and_a_legal_move_is_played(game, strategy, failure):
    position = dealt(game)
    move = move_with(strategy, position)
    assert isinstance(move.failure, failure)
    assert move.decision.move in position.legal_moves


def test_the_fallback_undoes_only_when_it_must():
    position = hand_and_foot("KS KD", foot="", melds="KH*3")
    position.play(lay("KS"))
    assert move_with(lambda *_: None, position).decision.move["type"] == "discard"
    position.play(lay("KD"))
    assert move_with(lambda *_: None, position).decision.move == undo()
