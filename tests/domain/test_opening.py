"""The openings that are listed, against brute force."""

from itertools import product
from random import Random

import pytest

from tests.domain.brute_force import can_lay_three, is_natural, most_points, rank_of, without
from tests.domain.seeds import seeds
from tests.support.tables import cards, hand_and_foot, lay

RANKS = ["4", "8", "9", "K", "A"]
NEEDS = ["pair", "one", "pair_or_meld"]
under_every_rule_for_melds = pytest.mark.parametrize(
    "rules",
    [
        {"wild_limit": limit, "closed_books": closed, "wild_books": wild_books}
        for limit, closed, wild_books in product(
            ["minority", "half", "equal"], [False, True], [0, 1]
        )
    ],
    ids=lambda rules: "-".join(map(str, rules.values())),
)


def small_hands(rules):
    """Hands of few ranks, so that melds compete for wilds and overflow closed books."""
    for seed in seeds(40):
        rng = Random(f"{seed} {rules}")
        naturals = [rank + suit for rank in rng.sample(RANKS, rng.randint(1, 4)) for suit in "CH"]
        hand = rng.choices([*naturals, "3H"], k=rng.randint(1, 11))
        hand += rng.choices(["2C", "JOKER"], k=rng.choice([0, 1, 2, 3, 4, 5, 9]))
        keys = rng.sample([*RANKS, "2", "JOKER"], rng.choice([0, 4]))
        points = {key: rng.choice([0, 1, 7, 20]) for key in keys}
        train = rng.choices([*naturals, *naturals, "2C", "2C", "JOKER", "3S"], k=rng.randint(1, 4))
        more = {"most_wilds": rng.choice([0, 0, 1, 2]), "pickup_needs": rng.choice(NEEDS)}
        table = hand_and_foot(" ".join(hand), card_points=points, **rules, **more)
        table.match.table.train = train
        yield table, hand, train


def listed_under_each_minimum(table, best, kind, **options):
    """Yield the listed moves of a kind, which must be accepted, for minimums around `best`."""
    start = table.match
    for minimum in {0, *(n for most in best if most for n in (most // 2, most, most + 1))}:
        start.table.options = start.table.options | options | {"minimums": [minimum]}
        start.table.phase = "play" if kind == "meld" else "draw"
        moves = [move for move in table.legal_moves if move["type"] == kind]
        for move in moves:
            assert table.refusal(move) is None
            table.ledger.match = start
        yield minimum, moves


def reaches(most, minimum):
    return most is not None and most >= minimum


@under_every_rule_for_melds
def test_an_opening_is_listed_whenever_one_exists(rules):
    for table, hand, _ in small_hands(rules):
        most = most_points(hand, table.view()["options"])
        for minimum, moves in listed_under_each_minimum(table, [most], "meld"):
            assert bool(moves) == reaches(most, minimum), (hand, minimum)


@under_every_rule_for_melds
def test_a_pickup_is_listed_whenever_the_hand_can_open_without_its_pair(rules):
    for table, hand, train in small_hands(rules):
        best, needed = {}, 1 if table.view()["options"]["pickup_needs"] == "one" else 2
        for count, card in enumerate(reversed(train), start=1):
            pair = [held for held in hand if rank_of(held) == rank_of(card)][:needed]
            if is_natural(card) and len(pair) == needed:
                best[count] = most_points(without(hand, pair), table.view()["options"])
        for minimum, moves in listed_under_each_minimum(table, best.values(), "take_train"):
            possible = [count for count, most in best.items() if reaches(most, minimum)]
            assert [move["count"] for move in moves] == possible, (hand, train, minimum)


@under_every_rule_for_melds
def test_a_top_card_pickup_is_listed_whenever_an_opening_can_claim_it(rules):
    for table, hand, train in small_hands(rules):
        top, options = train[-1], table.view()["options"]
        most = most_points([*hand, top], options, rank_of(top)) if top != "3S" else None
        pickup = {"train_pickup": "top_card", "claim_wilds": True}
        listed = listed_under_each_minimum(table, [most], "take_train", **pickup)
        for minimum, moves in listed:
            assert bool(moves) == reaches(most, minimum), (hand, top, minimum)


@under_every_rule_for_melds
def test_a_side_that_has_opened_is_offered_a_wild_whenever_it_can_meld_all_three(rules):
    outcomes = set()
    for seed in seeds(60):
        rng = Random(f"{seed} {rules}")
        more = {
            "most_wilds": rng.choice([0, 1, 2]),
            "wilds_on_books": rng.choice(["any", "unnatural", "none"]),
        }
        melds = [
            f"{rank}H*{rng.randint(3, 6)} {rng.choice(['', '', '2S'])}"
            for rank in rng.sample(RANKS[:3], rng.randint(1, 2))
        ]
        melds += rng.choice([[], ["AH*7"], [f"2S*{rng.randint(3, 7)}"] * rules["wild_books"]])
        spare = rng.choices(["4C", "8C", "9C", "AC", "JOKER"], k=rng.randint(0, 7))
        table = hand_and_foot(
            " ".join(["2C 2D", *spare]),
            melds="|".join(melds),
            train="2H",
            phase="draw",
            train_pickup="top_card",
            claim_wilds=True,
            **rules,
            **more,
        )
        laid = [
            (meld["rank"], tuple(map(rank_of, meld["cards"])))
            for meld in table["sides"][0]["melds"]
        ]
        possible = can_lay_three(
            list(map(rank_of, spare)), laid, table.view()["options"], ["2"] * 3
        )
        pickups = table.legal_moves[1:]
        assert bool(pickups) == possible, (spare, melds, more)
        assert all(table.refusal(move) is None for move in pickups)
        outcomes.add(possible)
    assert True in outcomes


@pytest.mark.parametrize(
    ("hand", "rules", "most"),
    [
        ("KH KS 3H", {}, None),
        ("KH KS KD 5C 5D 5H 5S", {}, 50),
        ("KH KS 4C 4D 2C JOKER 2D", {}, 100),
        ("KH*9", {"closed_books": True}, 70),
        ("KH*9 2C", {"closed_books": True}, 110),
        ("2C 2D JOKER", {"wild_books": 1}, 90),
    ],
)
def test_the_brute_force_agrees_with_sums_worked_out_from_the_rules(hand, rules, most):
    assert most_points(cards(hand), hand_and_foot("", **rules).view()["options"]) == most


def test_a_listed_opening_keeps_the_wilds_and_melds_that_it_does_not_need():
    assert hand_and_foot("AC*3 4C*3 9C*2 JOKER").legal_moves[0] == lay("AC*3")
