"""The odds that a luck report rests on, and what it makes of them."""

from dataclasses import replace
from itertools import permutations
from math import comb
from random import Random
from statistics import fmean, pvariance

import pytest

from benchmarks.luck import crooked, flagged, honest
from cardledger.domain.games import GAMES
from cardledger.domain.hand_and_foot.cards import THREES, WILDS
from cardledger.domain.ledger.luck import PARTS, Sums, by_seat, luck_in
from cardledger.domain.ledger.luck_report import luck_report
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.luck import Chance, Luck, Odds
from cardledger.domain.match.evolve import undone_by
from cardledger.domain.match.setup import Setup
from tests.audit.records import HUMAN, OPEN, aborted, eventful_record, new_ledger, play_one

FISH, FOOT = GAMES["go_fish"].luck, GAMES["hand_and_foot"].luck


def drawn(count, seat=0):
    return {"type": "cards_drawn", "seat": seat, "count": count}


def measured(luck, deck, *events):
    return list(luck.chances([{"type": "dealt", "deck": list(deck)}, *events]))


@pytest.mark.parametrize("count", [1, 2, 4, 5])
@pytest.mark.parametrize("rest", ["KH KS KH KD 2C 3H", "KH KS KD 9C 9D JOKER", "2C 2D 3S 3H 9C 9D"])
def test_the_odds_are_those_of_every_order_of_the_cards_left(rest, count):
    seen = ["KC", "2H", "3C", "9H"]
    before = [drawn(3, seat=1), {"type": "card_turned_up"}]
    orders = [
        measured(FOOT, seen + list(order), *before, drawn(count))[-3:]
        for order in permutations(rest.split())
    ]
    for chances in zip(*orders, strict=True):
        [odds], counts = {it.odds for it in chances}, [it.got for it in chances]
        assert odds == pytest.approx((fmean(counts), pvariance(counts)), abs=1e-9)


def test_a_hand_and_its_foot_are_measured_apart_and_a_buried_card_not_at_all():
    deal = {"type": "hand_dealt", "seat": 0, "count": 4, "foot": 3}
    deck = ["KH", "KS", "KD", "2C", "KC", "3H", "3S", "JOKER", "9C"]
    chances = measured(FOOT, deck, deal, {"type": "card_turned_up"}, drawn(2), drawn(1))
    assert [it.got for it in chances] == [1, 0, 3, 0, 2, 0, 0, 0, 0]
    assert chances[-3] == Chance(0, "wilds_drawn", 0, Odds(0, 0))


def test_a_lucky_draw_is_as_likely_as_its_rank_is_common_in_the_stock():
    miss = {"type": "missed", "seat": 1, "rank": "7"}
    events = [{"type": "hand_dealt", "count": 1}, miss, drawn(1), miss, drawn(3), miss]
    assert measured(FISH, ["7C", "7D", "9C", "7H", "KS"], *events) == [
        Chance(1, "lucky_draws", 1, Odds(1 / 2, 1 / 4)),
        Chance(1, "lucky_draws", 0, pytest.approx((1 / 3, 2 / 9))),
    ]


@pytest.mark.parametrize("options", [{}, {"up_card": True, "red_three_bonus": 100}])
def test_it_counts_the_cards_that_the_log_shows(options):
    options = {"packs": 2, "hand_size": 7, "foot_size": 5, "minimums": [30], **options}
    ledger, rng = (
        Ledger(Setup.of("hand_and_foot", [HUMAN] * 2, options=options), bytes(32)),
        Random(1),
    )
    while ledger.match.turn and len(ledger.match.table.stock) > 10:
        play_one(ledger, rng)
    draws = [
        event
        for entry in ledger.log
        for event in entry["events"]
        if event["type"] in ("cards_drawn", "replacements_drawn")
    ]
    for seat, luck in enumerate(luck_in(ledger.history)):
        cards = [card for it in draws if it["seat"] == seat for card in it["cards"]]
        assert luck["wilds_drawn"].got == sum(card in WILDS for card in cards) > 0
        assert luck["threes_drawn"].got == sum(card in THREES for card in cards)


def test_lucky_draws_are_the_cards_that_were_shown():
    ledger = Ledger(Setup.of("go_fish", [HUMAN] * 2, options={"lucky_draw": True}), bytes(32))
    rng = Random(2)
    while ledger.match.turn:
        play_one(ledger, rng)
    shown = [it for entry in ledger.log for it in entry["events"] if it["type"] == "card_shown"]
    assert sum(luck["lucky_draws"].got for luck in luck_in(ledger.history)) == len(shown) > 0


def test_stacked_and_undealt_games_are_left_out_but_not_one_that_was_given_up():
    assert luck_in(aborted(new_ledger(stacked_decks=[["AS"]]))["entries"]) == []
    assert luck_in(aborted(new_ledger(seats=[HUMAN, OPEN]))["entries"]) == []
    assert luck_in(aborted(new_ledger("hand_and_foot"))["entries"])[0]["wilds_dealt"].expected > 0


def test_any_game_may_measure_and_is_not_shown_what_was_undone(monkeypatch):
    def melds(events):
        return (Chance(it["seat"], "m", 1, Odds(1, 0)) for it in events if it["type"] == "melded")

    entries = eventful_record("hand_and_foot")["entries"]
    setup = Setup.recorded_in(entries[0]["events"][0])
    undone = {seq for entry in entries for seq in undone_by(entry)}
    laid = [e["seq"] for e in entries for it in e["events"] if it["type"] == "melded"]
    own = replace(setup.game, luck=Luck(measures={"m": "melds"}, chances=melds))
    monkeypatch.setattr(Setup, "recorded_in", lambda _event: replace(setup, game=own))
    counted = sum(luck["m"].got for luck in luck_in(entries))
    assert counted == sum(seq not in undone for seq in laid) < len(laid)


def test_a_partner_is_no_rival():
    chances = [Chance(seat, "m", 10**seat, Odds(seat, 0.5)) for seat in range(4)]
    first, *_ = by_seat(chances, ["m"], [[0, 2], [1, 3]])
    assert first["m"] == Sums(1, 1, 0, PARTS // 2, 1010, 4 * PARTS, PARTS)


def report(variance=100, **got):
    totals = {name: Sums(50, it, 100 * PARTS, variance * PARTS) for name, it in got.items()}
    return luck_report({"hand_and_foot": totals})


def test_what_stands_out_alone_is_ordinary_among_six_measures():
    assert report(wilds_dealt=78)["summary"] == (
        "Over 50 games, wilds dealt (78 against 100.0 expected) stood out: "
        "fair deals do that to about 1 player in 36."
    )
    among_six = report(**dict.fromkeys(FOOT.measures, 100) | {"wilds_dealt": 78})
    assert (among_six["flagged"], among_six["measures"][0]["percentile"]) == (False, 1.39)
    assert "within ordinary luck" in among_six["summary"]
    assert report(**dict.fromkeys(FOOT.measures, 100) | {"pairs_drawn": 127})["flagged"]


@pytest.mark.parametrize(("draws", "got"), [(45, 10), (45, 12), (100, 20), (400, 58)])
def test_a_run_of_luck_is_not_called_much_rarer_than_it_is(draws, got):
    chance = 0.08
    tail = sum(comb(draws, k) * chance**k * (1 - chance) ** (draws - k) for k in range(got, draws))
    sums = Sums(7, got, round(draws * chance * PARTS), round(draws * chance * (1 - chance) * PARTS))
    summary = luck_report({"go_fish": {"lucky_draws": sums}})["summary"]
    one_in = int(summary.rpartition(" ")[2].strip(".").replace(",", ""))
    assert 0.5 < one_in * 2 * tail < 2.5


def test_too_little_play_flags_nobody():
    little = report(variance=2, wilds_dealt=110)
    assert (little["flagged"], "too few deals" in little["summary"]) == (False, True)


def test_fair_deals_are_seldom_flagged_and_a_stolen_wild_always():
    """`scripts/bench luck` is the full run."""
    assert 2 <= flagged("hand_and_foot", honest, players=100, games=4) <= 11
    assert 2 <= flagged("go_fish", honest, players=100, games=8) <= 11
    assert flagged("hand_and_foot", crooked, players=3, games=50) == 3
