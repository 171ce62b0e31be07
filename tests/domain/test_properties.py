"""What must hold throughout whole random games, under random house rules."""

from collections import Counter
from copy import deepcopy
from functools import lru_cache
from random import Random
from typing import NamedTuple

import pytest

from cardledger.domain.ledger.chain import next_entry
from cardledger.domain.match.evolve import fold, undone_by
from cardledger.domain.match.moves import decide
from cardledger.domain.match.state import Match
from cardledger.domain.match.view import legal_moves, view
from cardledger.domain.refusal import Refusal
from tests.domain.brute_force import allows, is_wild, rank_of
from tests.domain.candidates import gist, moves_to_list, own_side, plausible_move
from tests.domain.seeds import seeds
from tests.support.random_games import random_ledger, random_move
from tests.support.tables import NO, RESIGN, kinds

GAMES = [("go_fish", seed) for seed in seeds(30)] + [("hand_and_foot", seed) for seed in seeds(30)]
MOST_ENTRIES = 20_000
SAMPLED_POSITIONS = 50


class Played(NamedTuple):
    ledger: object
    # The match after each entry, by seq.
    matches: dict[int, Match]

    def sample(self):
        """Some positions with a player on turn: evenly spread, and with the smallest hands."""
        live = [match for match in self.matches.values() if match.turn]
        tight = sorted(live, key=lambda match: len(match.table.hands[match.turn.seat]))
        return live[:: len(live) // SAMPLED_POSITIONS + 1] + tight[:SAMPLED_POSITIONS]

    def events_of(self, match, move):
        return decide(match, self.ledger.seed, match.turn.seat, move, "bot").events

    def is_dead_end(self, match, move):
        """Whether the player is left with nothing but undo, or with less."""
        decision = decide(match, self.ledger.seed, match.turn.seat, move, "bot")
        after = fold([next_entry(decision, match, self.ledger.seed, self.ledger.now)], match)
        if move["type"] == "ask_to_go_out":
            return self.is_dead_end(after, NO)
        return bool(after.turn) and not after.game.legal_moves(after.table, after.turn.seat)


@lru_cache(maxsize=60)
def play(game, seed):
    """Mix listed moves with unlisted ones, timeouts and resignations."""
    rng = Random(seed)
    rounds = [rng.choice([0, 50, 120, 300]) for _ in range(rng.randint(1, 2))]
    fixed = {} if game == "go_fish" else {"minimums": rounds}
    if game == "hand_and_foot" and seed % 3 == 0:
        # Chance seldom brings partners together with books that they can make.
        fixed |= {"teams": True, "ask_partner": True, "natural_books": 0, "wild_books": 0}
        fixed |= {"unnatural_books": rng.randint(0, 1), "hand_size": 5, "foot_size": 5}
    ledger = random_ledger(rng, game, **fixed)
    matches = {1: ledger.match}
    while (match := ledger.match).turn and match.version < MOST_ENTRIES:
        ledger.now += 1000
        seat, seen = match.turn.seat, view(match, match.turn.seat, standing_in=True)
        assert seen["legal_moves"], "The player on turn has no legal move."
        by = "timeout" if match.turn_is_forfeit or rng.random() < 0.03 else "player"
        move = random_move(rng, seen["legal_moves"])
        if rng.random() < 0.001:
            seat, move, by = rng.randrange(len(match.seats)), RESIGN, "player"
        elif match.seats[seat].resigned:
            by = "bot"
        if move != RESIGN and rng.random() < 0.5:
            move = plausible_move(rng, seen)
        try:
            ledger.play(seat, move, by)
        except Refusal:
            continue
        matches[ledger.match.version] = ledger.match
    return Played(ledger, matches)


@pytest.fixture(params=GAMES, ids=lambda game: "{}-{}".format(*game), scope="module")
def played(request):
    return play(*request.param)


def test_every_game_ends_and_the_best_score_that_did_not_resign_wins(played):
    match = played.ledger.match
    assert match.status == "finished"
    scores = match.result["scores"]
    staying = [number for number, seat in enumerate(match.seats) if not seat.resigned]
    best = [seat for seat in staying if all(scores[seat] >= scores[other] for other in staying)]
    assert match.result["winners"] == best


def test_no_card_is_lost_or_doubled(played):
    setup = played.ledger.match.setup
    deck, booked = sorted(setup.game.deck(setup.options)), []
    for entry in played.ledger.history:
        table = played.matches[entry["seq"]].table
        booked += [event["cards"] for event in entry["events"] if event["type"] == "book_laid"]
        piles = [table.stock, *table.hands, *booked]
        if setup.game.name == "hand_and_foot":
            piles += [table.train, *table.feet, *table.red_threes]
            piles += [meld.cards for melds in table.melds for meld in melds]
        assert sorted(card for pile in piles for card in pile) == deck


def test_nothing_stays_in_a_hand_or_on_the_table_against_the_rules(played):
    for match in played.sample():
        options, table = match.setup.options, match.table
        held = [card for hand in table.hands for card in hand]
        if match.game.name == "go_fish":
            counts = [
                count for hand in table.hands for count in Counter(map(rank_of, hand)).values()
            ]
            assert max(counts) < options["book_size"]
            continue
        assert not (options["red_three_bonus"] and {"3D", "3H"} & {*held, *table.train})
        for meld in (meld for melds in table.melds for meld in melds):
            naturals = [rank_of(card) for card in meld.cards if not is_wild(card)]
            wilds = len(meld.cards) - len(naturals)
            assert 3 <= len(meld.cards) <= (7 if options["closed_books"] else 99)
            assert set(naturals) <= {meld.rank} - {"3"}
            if meld.rank == "WILD":
                assert options["wild_books"]
            else:
                assert allows(options, len(naturals), wilds)


def test_every_listed_move_is_accepted_and_none_leads_to_a_dead_end(played):
    for match in played.sample():
        for move in legal_moves(match, match.turn.seat):
            # Only a last card or two can be stuck, and listing what follows each move is slow.
            if move["type"] != "undo" and _cards_left(match, move) <= 2:
                assert not played.is_dead_end(match, move), move
            else:
                assert "undo_required" not in kinds(played.events_of(match, move))


def _cards_left(match, move):
    laid = sum(len(item["cards"]) for item in move.get("melds", ()))
    return len(match.table.hands[match.turn.seat]) - laid


def test_every_simple_move_that_is_accepted_is_listed(played):
    for match in played.sample():
        seen = view(match, match.turn.seat, standing_in=True)
        listed = {gist(move) for move in seen["legal_moves"]}
        # The openings that must be listed are checked against brute force.
        must_open = seen["game"] == "hand_and_foot" and not own_side(seen)["opened"]
        for move in moves_to_list(seen):
            if gist(move) in listed or (must_open and "melds" in move):
                continue
            try:
                assert played.is_dead_end(match, move), move
            except Refusal:
                continue


def test_deciding_changes_nothing_whether_the_move_is_refused_or_not(played):
    rng, refusals = Random(0), 0
    for match in played.sample()[::4]:
        before = deepcopy((match.table, match.seats, match.takebacks))
        seen = view(match, match.turn.seat, standing_in=True)
        for move in [{"type": "undo"}, *(plausible_move(rng, seen) for _ in range(8))]:
            try:
                played.events_of(match, move)
            except Refusal:
                refusals += 1
        assert (match.table, match.seats, match.takebacks) == before
    assert refusals


def test_undo_restores_the_earlier_position_exactly(played):
    history = played.ledger.history
    for entry in history:
        if undone := undone_by(entry):
            earlier, now = played.matches[undone[0] - 1], played.matches[entry["seq"]]
            assert (now.table, now.takebacks) == (earlier.table, earlier.takebacks)
            assert now.turn.seq == earlier.turn.seq
            assert {history[seq - 1]["move"]["type"] for seq in undone} <= {"meld", "take_train"}


def test_a_replay_of_the_log_or_of_the_whole_history_reaches_the_same_match(played):
    ledger = played.ledger
    assert fold(ledger.log) == fold(ledger.history) == ledger.match
    # The end of a game forgets its turns, so each turn with an undo is replayed too.
    for entry in filter(undone_by, ledger.history):
        now = played.matches[entry["seq"]]
        turn = ledger.history[now.turn.seq : now.version]
        gone = {seq for other in turn for seq in undone_by(other)}
        kept = [other for other in turn if other["seq"] not in gone]
        start = played.matches[now.turn.seq]
        assert fold(kept, start) == fold(turn, start) == now


def test_the_random_games_reach_the_rare_corners():
    histories = [play(*game).ledger.history for game in GAMES if game[1] < 30]
    entries = [entry for history in histories for entry in history]
    assert {kind for entry in entries for kind in kinds(entry["events"])} >= {
        *("card_shown", "red_three_laid", "book_spoiled", "foot_picked_up", "went_out"),
        *("undo_required", "undone", "timed_out", "resigned"),
        *("starter_drawn", "card_turned_up", "partner_asked", "partner_answered"),
    }
    assert {len(play(*game).ledger.match.seats) for game in GAMES if game[1] < 30} >= {2, 6, 8}
    moves = [entry["move"] for entry in entries if entry["move"]]
    assert {move["type"] for move in moves if len(move.get("melds", ())) > 1} == {
        "meld",
        "take_train",
    }
