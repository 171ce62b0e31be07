"""How each level plays Go Fish, and what the hard one infers."""

from collections import Counter
from random import Random

import pytest

from cardledger.domain.cards import RANK_OF, RANKS
from cardledger.domain.go_fish.bots.knowledge import Knowledge
from cardledger.domain.match.view import SeatLog
from tests.bots.choosing import choices_of, move_of
from tests.support.random_games import random_ledger, random_moves
from tests.support.tables import Position, ask, dealt, kinds


def deal(*hands, stock="", **options):
    """A real deal, because these bots read the log."""
    deck = " ".join([*hands, stock])
    return dealt("go_fish", len(hands), decks=[deck], hand_size=len(hands[0].split()), **options)


def knowledge_of(position, seat):
    log = SeatLog(position.match.game, position.ledger.log, seat)
    return Knowledge(position.view(seat), log)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_asks_for_a_rank_that_it_heard_asked_for(level):
    position = deal("7C 4C 5C", "7D KD KH", "9C 9D 9H", stock="AS")
    position.play(ask("7", 2))
    assert choices_of(level, position, "rank") == {"7"}
    assert choices_of(level, position, "target") == {0}


def test_easy_does_not_listen_to_other_players():
    position = deal("7C 4C 5C", "7D KD KH", "9C 9D 9H", stock="AS")
    position.play(ask("7", 2))
    assert "K" in choices_of("easy", position, "rank")


@pytest.mark.parametrize(("level", "rank"), [("normal", "5"), ("hard", "K")])
def test_after_a_hit_normal_tries_another_rank_and_hard_draws_without_telling(level, rank):
    position = deal("KC KD 5C", "KH 8D 9D")
    position.play(ask("K"))
    assert choices_of(level, position, "rank") == {rank}


def test_hard_never_misses_against_one_player_once_the_stock_is_gone():
    asks = 0
    for seed in range(10):
        position = Position(random_ledger(Random(seed), "go_fish", players=2))
        while position.turn is not None:
            stock = position["stock"]
            events = position.play(move_of("hard", position))
            asks += not stock
            assert stock or "missed" not in kinds(events)
    assert asks


def test_only_hard_remembers_an_ask_from_long_ago():
    stock = "AS AC QC QD JC JD 10C 10D 6C 6D 5C 5D 3C 7D 3D"
    position = deal("7C 4C 4D", "9C 9D 8H", stock=stock)
    position.play(ask("7"), *[ask("9"), ask("4")] * 7)
    assert choices_of("hard", position, "rank") == {"7"}
    assert choices_of("normal", position, "rank") != {"7"}


def test_hard_keeps_a_lone_card_secret_when_it_has_already_told_of_another_rank():
    position = deal("7C 4C 5C", "9C 9D 8H", stock="AS QS")
    position.play(ask("7"), ask("9"))
    assert choices_of("hard", position, "rank") == {"7"}


def test_a_miss_rules_a_rank_out_until_the_next_draw():
    position = deal("7C 4C 5C", "9C 9D 8H", stock="AS QS")
    position.play(ask("7"))
    assert knowledge_of(position, 0).chance(1, "7") == 0
    position.play(ask("9"))
    knowledge = knowledge_of(position, 0)
    assert 0 < knowledge.chance(1, "7") < knowledge.chance(1, "4")


@pytest.mark.parametrize(("lucky_draw", "ruled_out"), [(True, {"7"}), (False, set())])
def test_a_draw_that_is_not_shown_was_not_the_lucky_one(lucky_draw, ruled_out):
    position = deal("7C 4C 5C", "9C 9D 8H", stock="AS", lucky_draw=lucky_draw)
    position.play(ask("7"))
    assert knowledge_of(position, 1).hands[0].unknown[-1] == ruled_out


def test_inference_is_never_wrong_and_its_chances_are_honest():
    forecasts = {}
    for seed in range(40):
        rng = Random(seed)
        position = Position(random_ledger(rng, "go_fish"))
        for entry in random_moves(rng, position.ledger):
            if position.turn is None or entry["seq"] > 120:
                break
            seat = position.turn
            knowledge = knowledge_of(position, seat)
            for other, hand in enumerate(position.match.table.hands):
                held, public = Counter(RANK_OF[card] for card in hand), knowledge.hands[other]
                assert Counter(public.known) <= held
                assert sum(public.known.values()) + len(public.unknown) == len(hand)
                for rank in RANKS if other != seat else ():
                    chance = knowledge.chance(other, rank)
                    assert chance > 0 or not held[rank]
                    forecasts.setdefault(round(chance * 4), []).append((chance, held[rank] > 0))
    for group in forecasts.values():
        assert abs(sum(chance - held for chance, held in group)) / len(group) < 0.06
